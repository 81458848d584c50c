"""The fields that timing needs in a discipline's cars and session."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from simulation.records import Records

RACING, FINISHED, FAILED = range(3)  # a car's state; a discipline's retirements follow
BRAKING, CONTACT = 1, 4  # in a frame's flags; the other bits are a discipline's own
FINISHERS_STANDING = 1e9  # above any distance
TIMING_LOOPS = 1024  # gaps are taken, and progress is looked for, at loops along the way

CAR_FIELDS: list[Any] = [
    ("state", "i8"),
    ("grid_m", "f8"),  # how far behind the line it started
    ("raced_m", "f8"),
    ("laps", "i8"),
    ("lap_start_s", "f8"),
    ("last_lap_s", "f8"),
    ("best_lap_s", "f8"),
    ("standing", "f8"),  # the higher, the better placed
    ("position", "i8"),
    ("timing_loop", "i8"),
    ("timing_loop_s", "f8"),
    ("gap_s", "f8"),
]

SESSION_FIELDS: list[Any] = [
    ("tick", "i8"),
    ("tick_limit", "i8"),
    ("laps", "i8"),  # 0 in a timed run
    ("length_m", "f8"),
    ("loop_spacing_m", "f8"),
    ("leading_loop", "i8"),
    ("winner_s", "f8"),
    ("loop_times_s", "f8", TIMING_LOOPS),  # when the first car passed each, as a ring
]


class Timed(Protocol):
    """A discipline's race, as far as timing reads it."""

    @property
    def session(self) -> Records: ...

    @property
    def cars(self) -> Records: ...

    @property
    def lap_times_s(self) -> NDArray[np.float64]: ...

    @property
    def active(self) -> NDArray[np.bool_]: ...
