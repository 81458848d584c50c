"""Merges solo runs of one venue into a replay of one race, in which nobody touches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput
from simulation.names import numbered
from simulation.recording import CHUNK_TICKS
from simulation.registry import task_of
from simulation.replay import Replay, ReplayWriter, fitting_together
from simulation.results import MatchResult, SeatResult

MOST_TICKS = 2_000_000  # of all the runs together; a longer race is cut short


@fitting_together()
def merge(replays: Sequence[Replay], names: Sequence[str] | None = None) -> bytes:
    """A replay's file. A run that ends early stands still from then on."""
    _check(replays)
    record, shown = replays[0].record, replays[0].presentation
    names = numbered(names or [replay.presentation.names[0] for replay in replays])
    longest = max(replay.frame_count for replay in replays)
    count = min(longest, MOST_TICKS // len(replays))
    frames = np.concatenate([_held(each, each.frames, count) for each in replays], axis=1)
    actions = np.concatenate([_held(each, each.actions, count) for each in replays], axis=1)
    contest = task_of(record.spec).analyst().contest(replays, frames)

    results = []
    for seat, (replay, outcome) in enumerate(zip(replays, contest.outcomes, strict=True)):
        failure = replay.record.result.results[0].failure
        results.append(SeatResult(names[seat], outcome, failure and replace(failure, seat=seat)))
    ghosts = contest.progress | {"is_cut_short": count < longest}
    shown = replace(
        shown, rules=contest.rules, names=names, frame_rows=frames.shape[1], ghosts=ghosts
    )
    file = BytesIO()
    with ReplayWriter(file, shown) as writer:
        for first in range(0, count, CHUNK_TICKS):
            chunk = slice(first, first + CHUNK_TICKS)
            writer.add_chunk(actions[chunk].astype(np.int16), contest.frames[chunk])
        seconds = round((count - 1) * shown.tick_seconds, 6)
        writer.finish(
            replace(record.spec, rules=contest.rules, seed=0, names=names),
            record.engine_version,
            [replay.record.setups[0] for replay in replays],
            MatchResult(count - 1, seconds, 0.0, "", tuple(results)),
        )
    return file.getvalue()


def _check(replays: Sequence[Replay]) -> None:
    if not replays:
        raise BadInput("Choose at least one run.")
    first = replays[0]
    discipline = task_of(first.record.spec)
    if not discipline.has_ghosts:
        raise BadInput(f"{discipline.title} has no ghost races. Watch its replays one at a time.")
    most = discipline.analyst().most_ghosts
    if len(replays) > most:
        raise BadInput(f"Up to {most} runs can be laid over each other, not {len(replays)}.")
    for number, replay in enumerate(replays, 1):
        record, shown = replay.record, replay.presentation
        seats = {len(shown.names), len(record.spec.names), len(record.setups)}
        if seats | {len(record.result.results)} != {1}:
            raise BadInput(f"Only solo runs can be laid over each other. Run {number} is not one.")
        if record.spec.venue.document != first.record.spec.venue.document:
            raise BadInput(
                f"The runs must share a venue, but run 1 is on {first.presentation.venue_name} "
                f"and run {number} is on another, {shown.venue_name}."
            )
        if _layout(replay) != _layout(first):
            raise BadInput(f"Runs 1 and {number} were made by engines that are too different.")


def _layout(replay: Replay) -> object:
    shown = replay.presentation
    frames = shown.tick_seconds, shown.frame_rows, shown.channels
    return shown.discipline, frames, replay.record.action_width


def _held(
    replay: Replay, read: Callable[[int], NDArray[np.int32]], count: int
) -> NDArray[np.int32]:
    chunks = range(min(replay.chunk_count, -(-count // CHUNK_TICKS)))
    values = np.concatenate([read(chunk) for chunk in chunks])[:count]
    return np.pad(values, [(0, count - len(values)), (0, 0), (0, 0)], "edge")
