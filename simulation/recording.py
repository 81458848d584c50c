"""Steps a world and keeps its record. Playing a match and verifying one both go through here."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Channel, Control
from simulation.results import Failure
from simulation.world import Stepped

CHUNK_TICKS = 1000
BATCH_TICKS = 50  # divides CHUNK_TICKS


ChunkSink = Callable[[NDArray[np.int16], NDArray[np.int32]], None]  # actions and frames
BatchSink = Callable[[NDArray[np.int32]], None]  # frames


class Layout(Protocol):
    """A discipline's, or that of a learner's lessons."""

    tick_seconds: float
    controls: tuple[Control, ...]
    channels: tuple[Channel, ...]


class Recording:
    """Frame n is the state after n ticks, and action n is what led to it; action 0 is zeros.

    The sinks get every frame once, in order: `on_batch` in small runs, `on_chunk` in whole chunks.
    The arrays that they get are reused afterwards.
    """

    def __init__(
        self,
        layout: Layout,
        world: Stepped,
        on_chunk: ChunkSink | None,
        on_batch: BatchSink | None,
        on_failure: Callable[[Failure], None] | None = None,
    ) -> None:
        self.ticks = 0
        self.is_over = False
        self.failures: list[Failure] = []
        self._tick_seconds = layout.tick_seconds
        self._world = world
        self._on_chunk = on_chunk
        self._on_batch = on_batch
        self._on_failure = on_failure
        self._hash = hashlib.sha256()
        width = sum(control.size for control in layout.controls)
        self.actions = np.zeros((CHUNK_TICKS, len(world.active), width), np.int16)
        self.frames = np.zeros((CHUNK_TICKS, world.frame_rows, len(layout.channels)), np.int32)
        # Slicing an array takes as long as a tick's physics, so each slice is made once.
        self._action_slots: Sequence[NDArray[np.int16]] = list(self.actions)
        self._frame_slots: Sequence[NDArray[np.int32]] = list(self.frames)
        world.draw(self.frames[0])
        self.filled, self.batch_end = 1, BATCH_TICKS
        self._batched = 0
        self.next_actions = self._action_slots[1]

    @property
    def sim_seconds(self) -> float:
        return round(self.ticks * self._tick_seconds, 6)

    def fail(self, failure: Failure) -> None:
        self.failures.append(failure)
        self._world.retire(failure.seat)
        if self._on_failure:
            self._on_failure(failure)

    def step(self) -> None:
        """Play `next_actions`."""
        going = self._world.step(self.next_actions, self._frame_slots[self.filled])
        self.count_in(1, not going)

    def count_in(self, ticks: int, is_over: bool) -> None:
        """They lie in `actions` and `frames`, from `filled` to `batch_end` at most."""
        self.is_over = is_over
        self.ticks += ticks
        self.filled += ticks
        if self.filled == self.batch_end:
            self._flush(whole_chunk=self.filled == CHUNK_TICKS)
            self.batch_end = self.filled + BATCH_TICKS
        self.next_actions = self._action_slots[self.filled]

    def finish(self, lessons_digest: str = "") -> str:
        """Flush what is left, and give the digest."""
        if self.filled:
            self._flush(whole_chunk=True)
        for failure in sorted(self.failures, key=lambda failure: failure.seat):
            self._hash.update(f"{failure.seat} {failure.tick} {failure.verdict.status};".encode())
        if not self.is_over:
            self._hash.update(b"stopped")
        self._hash.update(lessons_digest.encode())
        return self._hash.hexdigest()

    def _flush(self, *, whole_chunk: bool) -> None:
        actions, frames = self.actions[: self.filled], self.frames[: self.filled]
        if self._on_batch and self._batched < self.filled:
            self._on_batch(frames[self._batched :])
        self._batched = self.filled
        if whole_chunk:
            self._hash.update(actions.data)
            self._hash.update(frames.data)
            self._hash.update(self._world.state_bytes())
            if self._on_chunk:
                self._on_chunk(actions, frames)
            self.filled = self._batched = 0
