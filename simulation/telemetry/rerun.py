"""Simulates a replay again, from the nearest checkpoint, to find what its seats sensed."""

import threading
import time
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.recording import CHUNK_TICKS
from simulation.registry import task_of
from simulation.replay import Replay
from simulation.world import World

MOST_CHECKPOINTS = 256  # then every other one is dropped


class Unknowable(Exception):
    """What was sensed cannot be found. The message says why."""


class Unfinished(Exception):
    """The time ran out with this `share` of the way simulated. Ask again to go on."""

    def __init__(self, share: float) -> None:
        self.share = share


class Rerun:
    """It holds no file, so it can be kept between requests. Always give it the same replay."""

    def __init__(self, replay: Replay) -> None:
        self._record = replay.record
        self._discipline = task_of(replay.record.spec)
        self._lock = threading.Lock()
        self._tick = 0
        self._checkpoints: dict[int, bytes] = {}
        self._spacing = CHUNK_TICKS

    def observations(
        self, replay: Replay, seat: int, first: int, end: int, deadline: float
    ) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """For each tick from `first` until `end`, the bytes of the seat's observation, and whether
        it was asked to act. `deadline` is on `time.monotonic`, and limits the way to `first`."""
        with self._lock:
            self._go_near(first)
            world = self._world
            observation = world.observations[seat].view(np.uint8)
            seen = np.zeros((end - first, len(observation)), np.uint8)
            was_asked = np.zeros(end - first, np.bool_)
            began_at = self._tick
            for tick in self._play(replay, end):
                if tick >= first:
                    seen[tick - first], was_asked[tick - first] = observation, world.active[seat]
                elif tick % CHUNK_TICKS == 0 and tick > began_at and time.monotonic() > deadline:
                    raise Unfinished(tick / first)
        was_asked[self._record.result.ticks - first :] = False  # the last frame has no answer
        return seen, was_asked

    @cached_property
    def _world(self) -> World:
        record, discipline = self._record, self._discipline
        spec = record.spec
        if record.engine_version != discipline.engine_version:
            raise Unknowable(
                f"This match was played with engine {record.engine_version}, and this is engine "
                f"{discipline.engine_version}, so what it sensed cannot be simulated again."
            )
        seats = len(spec.names)
        if not len(record.setups) == len(record.result.results) == seats <= discipline.max_seats:
            raise Unknowable("The replay is damaged: its settings do not fit its seats.")
        setups = [discipline.seat_setup(setup) for setup in record.setups]
        return discipline.world(spec.venue, discipline.rules(spec.rules), spec.seed, setups)

    @cached_property
    def _state(self) -> list[NDArray[Any]]:
        arrays = self._discipline.analyst().state_of(self._world)
        return [array.view(np.uint8).reshape(-1) for array in arrays]

    def _go_near(self, tick: int) -> None:
        nearest = max((each for each in self._checkpoints if each <= tick), default=0)
        if nearest <= self._tick <= tick:
            return
        if self._state:
            saved = np.frombuffer(zlib.decompress(self._checkpoints[nearest]), np.uint8)
            for array in self._state:
                array[:], saved = saved[: len(array)], saved[len(array) :]
        else:
            del self._world
        self._tick = nearest

    def _save(self) -> None:
        if self._tick % self._spacing or self._tick in self._checkpoints or not self._state:
            return
        self._checkpoints[self._tick] = zlib.compress(np.concatenate(self._state).data, 1)
        if len(self._checkpoints) > MOST_CHECKPOINTS:
            self._spacing *= 2
            self._checkpoints = {
                tick: saved for tick, saved in self._checkpoints.items() if not tick % self._spacing
            }

    def _play(self, replay: Replay, end: int) -> Iterator[int]:
        """Yields each tick from the present one, with the world as its controllers met it."""
        # This loads Numba, which a web process should not wait for when it starts.
        from simulation.verification import Mismatch, legal_actions

        world, discipline = self._world, self._discipline
        failures = [
            (seat, result.failure) for seat, result in enumerate(self._record.result.results)
        ]
        failed_at = {seat: failure.tick for seat, failure in failures if failure}
        failing_ticks = set(failed_at.values())
        frame = np.zeros((world.frame_rows, len(discipline.channels)), np.int32)
        self._save()
        yield self._tick
        try:
            while self._tick + 1 < end:
                chunk, start = divmod(self._tick + 1, CHUNK_TICKS)
                stop = min(CHUNK_TICKS, end - chunk * CHUNK_TICKS)
                for actions in legal_actions(replay, discipline, chunk)[start:stop].astype(
                    np.int16
                ):
                    if self._tick in failing_ticks:
                        for seat, tick in failed_at.items():
                            if tick == self._tick:
                                world.retire(seat)
                    world.step(actions, frame)
                    self._tick += 1
                    self._save()
                    yield self._tick
            chunk, last = divmod(self._tick, CHUNK_TICKS)
            world.draw(frame)
            if not np.array_equal(frame, replay.frames(chunk)[last]):
                raise Mismatch("its frames do not follow from its actions")
        except Mismatch as mismatch:
            raise Unknowable(f"The replay is damaged: {mismatch}.") from mismatch
