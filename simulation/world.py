"""A match in progress, as the match loop sees it, and what each seat achieved there."""

from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Outcome:
    """What one seat achieved."""

    score: float
    position: int  # from 1; shared only in a draw
    finished: bool  # it did the whole task: all the laps, or all the time without retiring
    retired: str = ""  # why the rules, rather than its controller, took it out
    measures: dict[str, Any] = field(default_factory=dict)


class Stepped(Protocol):
    """What a `Recording` needs of a world."""

    active: NDArray[np.bool_]  # which seats still act, updated in place
    frame_rows: int

    def step(self, actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
        """Advance a tick by a row of rounded actions per seat, and fill `frame` with the result.
        False when that tick was the last."""

    def draw(self, frame: NDArray[np.int32]) -> None:
        """Fill `frame` with the present state."""

    def retire(self, seat: int) -> None:
        """Take out a seat whose controller failed. It keeps what it has achieved."""

    def state_bytes(self) -> bytes:
        """The exact state, for the digest."""


class World(Stepped, Protocol):
    """One match in progress."""

    observations: NDArray[Any]  # a row of bytes per seat, updated in place by `step`

    @property
    def episode(self) -> int:
        """From 0. When a step raises it, the active seats are reset before the next."""

    def outcomes(self) -> list[Outcome]: ...
