"""Real matches of samples, for the studio."""

from functools import cache
from io import BytesIO

from competitions.matches.live import playback, wire
from simulation.match import play
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat
from tests.viewer.studio import Film


@cache
def replay_of(discipline, venue, *samples, seed=0, **rules):
    chosen = get_discipline(discipline)
    names = tuple(f"Team {sample} {seat}" for seat, sample in enumerate(samples))
    spec = MatchSpec(discipline, chosen.load_venue(venue), rules, seed, names)
    file = BytesIO()
    play(spec, [TrustedSeat(chosen.sample(sample)) for sample in samples], replay=file)
    return Replay(file)


def film_of(replay):
    return Film(
        replay.frame_count,
        wire.presentation_message(replay.presentation),
        [playback.chunk_message(replay, chunk) for chunk in range(replay.chunk_count)],
        list(playback.event_messages(replay)),
    )
