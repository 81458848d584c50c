"""The racetrack's part in a learning match: how the standard network meets the car."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.pinning import pointer_to
from simulation.portable_math import clamp, nearest
from simulation.racetrack.state import AX, AY, FINISH, MAX_SPEED, WALL, Race
from simulation.racetrack.track import STRAIGHT, track_of
from simulation.schooling.syllabus import BaseSyllabus, Floats

SIGHT = 10  # cells
_RAYS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Ground(NamedTuple):
    cells: NDArray[np.int8]


@kernel
def _room(cells: NDArray[np.int8], x: int, y: int, dx: int, dy: int) -> int:
    """The free cells that way. Beyond the finish, all are free."""
    for free in range(SIGHT):
        x, y = x + dx, y + dy
        if not (0 <= x < cells.shape[1] and 0 <= y < cells.shape[0]) or cells[y, x] == WALL:
            return free
        if cells[y, x] == FINISH:
            break
    return SIGHT


@kernel
def sense(pinned: Any, observation: int, signals: Floats) -> bool:
    cells, seen = pinned[0].cells, pointer_to(observation, np.int64)
    x, y = seen[0], seen[1]
    signals[0], signals[1] = (2 * x + 1) / cells.shape[1] - 1, (2 * y + 1) / cells.shape[0] - 1
    signals[2], signals[3] = seen[2] / MAX_SPEED, seen[3] / MAX_SPEED
    for index in range(len(_RAYS)):
        dx, dy = _RAYS[index]
        signals[4 + index] = _room(cells, x, y, dx, dy) / SIGHT
    return True


@kernel
def _wanted_speed(output: float, room_behind: float, room_ahead: float) -> float:
    return clamp(output * MAX_SPEED, -room_behind * SIGHT, room_ahead * SIGHT)


@kernel
def _set_off(signals: Floats, wanted: Floats) -> None:
    """In the free direction that is nearest to the outputs'."""
    wanted[AX], wanted[AY], best = 0.0, 0.0, -np.inf
    for index in range(len(_RAYS)):
        dx, dy = _RAYS[index]
        along = (dx * signals[-2] + dy * signals[-1]) / math.sqrt(dx * dx + dy * dy)
        if signals[4 + index] and along > best:
            wanted[AX], wanted[AY], best = dx, dy, along


@kernel
def operate(_: Any, signals: Floats, wanted: Floats) -> bool:
    """The outputs are the velocity that it wants, cut to the room along each axis, and a car at
    rest always sets off. A network has no memory, so it would otherwise stay at a wall for good."""
    if not (signals[2] or signals[3]):
        _set_off(signals, wanted)
        return True
    rays = signals[4:]
    vx, vy = (
        _wanted_speed(signals[-2], rays[4], rays[0]),
        _wanted_speed(signals[-1], rays[6], rays[2]),
    )
    wanted[AX] = clamp(float(nearest(vx - signals[2] * MAX_SPEED)), -1.0, 1.0)
    wanted[AY] = clamp(float(nearest(vy - signals[3] * MAX_SPEED)), -1.0, 1.0)
    return True


class Syllabus(BaseSyllabus):
    sense = sense
    operate = operate

    def instruments(self) -> Ground:
        return Ground(track_of(self.task.venue).cells)

    def trial_score(self, state: Race, report: Floats) -> float:
        """Moves alone would tell nothing until some weights finished by chance."""
        car = state.cars[0]
        if car["finishes"]:
            return float(self.rules["ticks"] - car["moves"])
        return -int(state.distances[car["y"], car["x"]]) / STRAIGHT

    def has_finished(self, state: Race) -> bool:
        return bool(state.cars[0]["finishes"])

    def pace(self, ticks: int, reward: float, finishes: int) -> float:
        most = float(self.rules["ticks"])
        return min(ticks / finishes, most) if finishes else most
