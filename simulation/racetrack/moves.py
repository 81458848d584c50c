"""One move of one car: the only physics, for matches, value iteration and learning alike."""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.racetrack.state import FINISH, MAX_SPEED, WALL

ARRIVES, CRASHES, FINISHES = range(3)


@kernel
def accelerated(speed: int, acceleration: int) -> int:
    return min(max(speed + acceleration, -MAX_SPEED), MAX_SPEED)


@kernel
def move(
    cells: NDArray[np.int8], x: int, y: int, vx: int, vy: int, ax: int, ay: int
) -> tuple[int, int, int, int, int, int, int]:
    """Gives what happens, the new x, y, vx and vy, and the last cell met: a crash's wall.

    The caller passes no acceleration where it failed, and takes a crashed car from beside the wall
    to its start cell where the rules say so.
    """
    vx, vy = accelerated(vx, ax), accelerated(vy, ay)
    across, down = abs(vx), abs(vy)
    step_x, step_y = (1 if vx > 0 else -1), (1 if vy > 0 else -1)
    end_x, end_y = x + vx, y + vy
    # The line leaves a cell by a side below 0, by the top or bottom above 0, and by a corner at 0.
    lean = down - across
    while x != end_x or y != end_y:
        next_x = x + step_x if lean <= 0 else x
        next_y = y + step_y if lean >= 0 else y
        lean += 2 * (down * (next_x != x) - across * (next_y != y))
        is_inside = 0 <= next_x < cells.shape[1] and 0 <= next_y < cells.shape[0]
        if not is_inside or cells[next_y, next_x] == WALL:
            return CRASHES, x, y, 0, 0, next_x, next_y
        x, y = next_x, next_y
        if cells[y, x] == FINISH:
            return FINISHES, x, y, vx, vy, x, y
    return ARRIVES, x, y, vx, vy, x, y
