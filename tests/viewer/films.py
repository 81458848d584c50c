"""Real matches of samples, for the studio."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import numpy as np

from competitions.matches.live import playback, wire
from simulation.match import play
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat
from tests.sandbox.rig import entry_of
from tests.viewer.studio import Film

CRASHES_AT_TICK_100 = """\
class Controller:
    ticks = 0

    def act(self, obs):
        self.ticks += 1
        assert self.ticks < 100
        return {}
"""


@cache
def replay_of(discipline, venue, *samples, seed=0, **rules):
    chosen = get_discipline(discipline)
    names = tuple(f"Team {sample} {seat}" for seat, sample in enumerate(samples))
    spec = MatchSpec(discipline, chosen.load_venue(venue), rules, seed, names)
    file = BytesIO()
    play(spec, [TrustedSeat(_entry(chosen, sample)) for sample in samples], replay=file)
    return Replay(file)


def _entry(discipline, sample):
    return entry_of(CRASHES_AT_TICK_100) if sample == "failing" else discipline.sample(sample)


def roughened(replay, walls):
    """Its presentation with about so many walls, as jagged as a mapping tool leaves them."""
    scene, random = replay.presentation.scene, np.random.default_rng(0)
    rings = []
    for ring in scene["walls"]:
        points = np.reshape(ring, (-1, 2)).cumsum(axis=0) @ [1, 1j]
        points = np.append(points, points[0])
        along = np.append(0, abs(np.diff(points)).cumsum())
        wanted = np.linspace(0, along[-1], walls // len(scene["walls"]), endpoint=False)
        fine = np.interp(wanted, along, points)
        fine = np.rint(np.stack([fine.real, fine.imag]) + random.normal(0, 3, (2, len(fine)))).T
        rings.append(np.diff(fine, axis=0, prepend=0).astype(int).ravel().tolist())
    return replace(replay.presentation, scene=scene | {"walls": rings, "road": rings})


def film_of(replay, presentation=None):
    return Film(
        replay.frame_count,
        wire.presentation_message(presentation or replay.presentation),
        [playback.chunk_message(replay, chunk) for chunk in range(replay.chunk_count)],
        list(playback.event_messages(replay)),
    )


def events_of(replay):
    return [it for message in playback.event_messages(replay) for it in wire.read_events(message)]


def events_in_runs(replay, length):
    """As they are found live, a few frames at a time."""
    finder = get_discipline(replay.presentation.discipline).event_finder(replay.presentation)
    frames = np.concatenate([replay.frames(chunk) for chunk in range(replay.chunk_count)])
    runs = np.split(frames, range(length, len(frames), length))
    return [event.as_json() for run in runs for event in finder.find(run, {})]
