"""Simulates a replay again, with no controller present, and compares."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray

from simulation.actions import control_table
from simulation.discipline import Discipline, Json
from simulation.errors import BadInput
from simulation.match import check_seat_count, present
from simulation.recording import CHUNK_TICKS, Recording
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import Failure, Presentation
from simulation.schooling.lessons import Lessons, lessons_for
from simulation.schooling.rules import mode_of


class Mismatch(Exception):
    """The replay does not hold what its own actions give. The message says where."""


def verify(replay: Replay, progress: Callable[[int, int], None] | None = None) -> None:
    """Raises `Mismatch` unless the frames, results and digest all follow from the actions.
    `progress` is told how many chunks are done, and how many there are."""
    record = replay.record
    spec, claimed = record.spec, record.result
    discipline = get_discipline(spec.discipline)
    if replay.presentation.ghosts:
        raise BadInput("This race was merged from solo runs. Verify their own replays instead.")
    if record.engine_version != discipline.engine_version:
        raise BadInput(
            f"This replay was made by {discipline.name} engine {record.engine_version}, and this "
            f"is engine {discipline.engine_version}. It can be watched here, but not verified."
        )
    discipline = discipline.at(spec.venue)
    check_seat_count(discipline, len(spec.names), spec.rules)
    if tuple(r.name for r in claimed.results) != spec.names or len(record.setups) != len(
        spec.names
    ):
        raise Mismatch("its results do not name its seats")
    setups = [discipline.seat_setup(setup) for setup in record.setups]
    rules = discipline.rules(spec.rules)
    world = discipline.world(spec.venue, rules, spec.seed, setups)
    if _undecorated(present(discipline, spec, world)) != _undecorated(replay.presentation):
        raise Mismatch("what it shows is not the match that it records")

    lessons, lessons_digest = None, ""
    if mode_of(rules):
        lessons = lessons_for(discipline, replace(spec, rules=rules))
        lessons_digest = _take_again(lessons, replay, setups[0])
    network = lessons.network if lessons else None

    chunks = count()

    def compare(_: NDArray[np.int16], frames: NDArray[np.int32]) -> None:
        chunk = next(chunks)
        if progress:
            progress(chunk, replay.chunk_count)
        stored = replay.frames(chunk)
        differing = np.flatnonzero((stored[: len(frames)] != frames).any(axis=(1, 2)))
        if differing.size:
            tick = chunk * CHUNK_TICKS + differing[0]
            raise Mismatch(f"its frames do not follow from its actions at tick {tick}")

    recording = Recording(discipline, world, on_chunk=compare, on_batch=None)
    failures = _failures_by_tick(replay)
    stored = (legal_actions(replay, discipline, chunk) for chunk in range(replay.chunk_count))
    for actions in islice(chain.from_iterable(stored), 1, None):
        if recording.is_over:
            raise Mismatch(f"the match ends at tick {recording.ticks}, not {claimed.ticks}")
        for failure in failures.pop(recording.ticks, ()):
            recording.fail(failure)
        if network and world.active[0]:
            network.decide(world.observations[0].data)
            if not np.array_equal(network.rounded, actions):
                raise Mismatch(f"its action at tick {recording.ticks} is not its network's")
        recording.next_actions[:] = actions
        recording.step()
    digest = recording.finish(lessons_digest)

    if claimed.was_stopped == recording.is_over:
        raise Mismatch(f"it is wrong about whether the match was over at tick {claimed.ticks}")
    if failures:
        raise Mismatch("it lists a failure outside the match")
    if claimed.sim_seconds != recording.sim_seconds:
        raise Mismatch("its length in seconds does not fit its ticks")
    for result, outcome in zip(claimed.results, world.outcomes(), strict=True):
        if result.outcome != (lessons.added_to(outcome) if lessons else outcome):
            raise Mismatch(f"the result of {result.name} is not what its actions give")
    if digest != claimed.digest:
        raise Mismatch(f"its actions give the digest {digest}, not {claimed.digest}")


def _take_again(lessons: Lessons, replay: Replay, setup: Json) -> str:
    """Gives their digest."""
    recording, table = Recording(lessons, lessons, None, None), control_table(lessons.controls)
    failure = replay.record.result.results[0].failure
    if replay.record.lesson_steps:
        lessons.begin(setup)
    for chunk, stored in enumerate(replay.lessons(len(table))):
        for actions in _within_range(stored, table, chunk)[int(chunk == 0) :]:
            if recording.is_over:
                raise Mismatch("its lessons go on after the budget was spent")
            recording.next_actions[:] = actions
            recording.step()
    if not recording.is_over and (not failure or failure.tick):
        raise Mismatch("its lessons end before the budget was spent")
    return recording.finish()


def _failures_by_tick(replay: Replay) -> dict[int, list[Failure]]:
    failures = defaultdict(list)
    for seat, result in enumerate(replay.record.result.results):
        if result.failure:
            if result.failure.seat != seat:
                raise Mismatch(f"the failure of {result.name} names another seat")
            failures[result.failure.tick].append(result.failure)
    return failures


def legal_actions(replay: Replay, discipline: Discipline, chunk: int) -> NDArray[np.int32]:
    """A chunk's actions. A forged replay could otherwise press a pedal through the floor."""
    table = control_table(discipline.controls)
    if replay.record.action_width != len(table):
        raise Mismatch("its actions are not those of its discipline")
    return _within_range(replay.actions(chunk), table, chunk)


def _within_range(
    actions: NDArray[np.int32], table: NDArray[np.float64], chunk: int
) -> NDArray[np.int32]:
    low, high, steps, neutral = table.T
    values = actions[int(chunk == 0) :] / steps
    if not (((low <= values) & (values <= high)) | (values == neutral)).all():
        raise Mismatch("it holds an action out of range")
    return actions


def _undecorated(presentation: Presentation) -> Presentation:
    """A scene's `decor` bears on no result, and may change while the engine stays the same."""
    return replace(presentation, scene=presentation.scene | {"decor": None})
