"""The arrays that hold a match. Lengths are in metres, and times in ticks."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Channel, Control, Sensor
from simulation.records import Records

if TYPE_CHECKING:
    from simulation.camera.view import View

TICKS_PER_S = 10
TICK_S = 1 / TICKS_PER_S
MAX_ROBOTS = 8
MAX_ITEMS = 60  # of each kind

ROBOT_RADIUS_M = 0.3
REACH_M = 0.7  # between the centres of a robot and of an item that it touches
SPACING_M = 1.0  # nothing appears nearer than this to anything else
STEP_AHEAD_M, STEP_BACK_M = 0.075, 0.05
HEADINGS = 48  # a turn goes from one to the next

LEFT, AHEAD, RIGHT, BACK, STAND = range(5)
CONTROLS = (Control("move", LEFT, BACK, neutral=STAND, choices=("left", "ahead", "right", "back")),)

LIFE_BYTES = 8


def sensors(width: int, height: int) -> tuple[Sensor, ...]:
    return Sensor("life"), Sensor("image", (height, width, 3), "uint8")


ROBOT, PYRAMID, CUBE = range(3)
ALIVE, DEAD, FAILED = range(3)  # an item is DEAD while it is away

# A frame has a row for each robot, then each pyramid, then each cube.
FINE_STEPS = 100_000
CHANNELS = (
    Channel("kind"),
    Channel("state"),
    *(Channel(name, FINE_STEPS, smooth=True) for name in ("x", "y", "heading")),
    *(Channel(name, TICKS_PER_S, smooth=True) for name in ("life", "lived")),
    *(Channel(name) for name in ("position", "pyramids", "cubes", "move")),
)

BODY = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "dx", "dy")),  # the last two are this tick's step
        ("facing", "i8"),  # of HEADINGS, counter-clockwise from east
        *((name, "i8") for name in ("state", "move", "life", "lived", "pyramids", "cubes")),
    ]
)
ITEM = np.dtype([("x", "f8"), ("y", "f8"), ("kind", "i8"), ("away", "i8")])  # ticks to its return
SESSION = np.dtype(
    [(name, "i8") for name in ("tick", "tick_limit", "life", "reward", "penalty", "respawn")]
)


class Arena(NamedTuple):
    boxes: NDArray[np.float64]  # these two are the `Floor`'s
    spots: NDArray[np.float64]
    session: Records  # one SESSION
    draws: NDArray[np.uint64]  # the state of its random numbers
    robots: Records  # of BODY
    items: Records
    active: NDArray[np.bool_]
    camera: "View"  # with a thing for each robot, then each item, then the venue
    observations: NDArray[np.uint8]  # a row per seat: its sensors, padded to whole words
    words: NDArray[np.float64]  # the same memory, in which a row begins with the life
