"""The arrays that hold a race. `x` is the column and `y` the row, from 0 at the top left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Channel, Control, Sensor
from simulation.records import Records, record_of

TICK_S = 0.2  # a move takes no time; this is the pace at which it is shown
MAX_CARS = 20
MAX_SPEED = 5
SPEEDS = 2 * MAX_SPEED + 1

WALL, ROAD, START, FINISH = range(4)
SYMBOLS = "#.SF"

SENSORS = tuple(Sensor(name, dtype="int64") for name in ("x", "y", "vx", "vy"))
OBSERVATION = record_of(SENSORS)

CONTROLS = (Control("ax", -1, 1), Control("ay", -1, 1))
AX, AY = range(len(CONTROLS))
ACTIONS = 9  # where they are numbered: 3 * (ay + 1) + (ax + 1)
COAST = 4

# A car that has finished or run out of moves waits for the next episode. The last two are for good.
RACING, FINISHED, FAILED, OUT_OF_MOVES, GAVE_UP = range(5)

CHANNELS = (
    *(Channel(name) for name in ("x", "y", "vx", "vy", "ax", "ay", "failed", "crashed")),
    *(Channel(name) for name in ("hit_x", "hit_y", "state", "moves", "episode", "position")),
    *(Channel(name) for name in ("crashes", "done", "total")),  # episodes ended, and their moves
)

CAR = np.dtype(
    [
        ("x", "i8"),
        ("y", "i8"),
        ("vx", "i8"),
        ("vy", "i8"),
        # This tick's move:
        ("ax", "i8"),
        ("ay", "i8"),
        ("failed", "i8"),  # it asked for an acceleration and got none
        ("crashed", "i8"),
        ("hit_x", "i8"),
        ("hit_y", "i8"),
        # This episode:
        ("state", "i8"),
        ("moves", "i8"),
        # The match:
        ("crashes", "i8"),
        ("finishes", "i8"),
        ("finishing_moves", "i8"),  # of the episodes that it finished
        ("position", "i8"),
    ]
)

SESSION = np.dtype(
    [
        ("seed", "u8"),
        ("episode", "i8"),
        ("episodes", "i8"),
        ("move_limit", "i8"),  # of each episode
        ("failure", "f8"),
        ("restart", "i8"),
        # Set by `start`:
        ("start", "i8"),  # a row of `starts`
        ("draws", "u8", (1,)),
    ]
)


class Race(NamedTuple):
    cells: NDArray[np.int8]  # these three are the `Track`'s
    starts: NDArray[np.int64]
    distances: NDArray[np.int32]
    session: Records  # one SESSION
    cars: Records
    observations: Records
    active: NDArray[np.bool_]
