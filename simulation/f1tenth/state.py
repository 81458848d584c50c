"""The arrays that hold a race. Kernels read and write nothing else."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.f1tenth.lidar.beams import BEAMS
from simulation.layout import Channel, Control, Sensor
from simulation.records import Records, record_of
from simulation.timing.state import CAR_FIELDS, FAILED, SESSION_FIELDS

if TYPE_CHECKING:
    from simulation.f1tenth.lidar.walls import Walls

TICK_S = 0.01
MAX_CARS = 8

# Under f1tenth_gym's names, in SI units.
PARAMS = {
    "mu": 1.0489,  # friction
    "C_Sf": 4.718,  # cornering stiffness per unit of load, front and rear
    "C_Sr": 5.4562,
    "lf": 0.15875,  # from the centre of gravity to each axle
    "lr": 0.17145,
    "h": 0.074,  # its height
    "m": 3.74,
    "I": 0.04712,
    "s_min": -0.4189,  # steering angle
    "s_max": 0.4189,
    "sv_min": -3.2,  # steering rate
    "sv_max": 3.2,
    "v_switch": 7.319,  # above this speed, power limits acceleration
    "a_max": 9.51,
    "v_min": -5.0,
    "v_max": 20.0,
    "width": 0.31,
    "length": 0.58,
}
CHASSIS = np.dtype([(name, "f8") for name in PARAMS])

# The pose comes last, so that leaving it out only shortens an observation.
SENSORS = (Sensor("scan", (BEAMS,)), Sensor("speed"), Sensor("yaw_rate"), Sensor("pose", (3,)))
OBSERVATION = record_of(SENSORS)

SPEED_STEPS = 1000
# The servo turns at full rate or not at all, so a step must be well inside its dead band.
STEER_STEPS = 50_000
# Both reach past what the car can do, since asking for more keeps the motor or servo at full.
CONTROLS = (Control("speed", -30, 30, SPEED_STEPS), Control("steer", -0.65, 0.65, STEER_STEPS))
SPEED, STEER = range(len(CONTROLS))

CHANNELS = (
    Channel("x", 1000, smooth=True),
    Channel("y", 1000, smooth=True),
    Channel("heading", 1000, smooth=True),
    Channel("distance", 100, smooth=True),  # from the start line
    Channel("speed", 100),
    Channel("steer", 1000),
    Channel("position"),
    Channel("laps"),
    Channel("gap", 100),
    Channel("laps_down"),
    Channel("last_lap", 1000),
    Channel("best_lap", 1000),
    Channel("damage"),
    Channel("state"),
    Channel("flags"),
)
CRASHED, STALLED, RAMMED = range(FAILED + 1, FAILED + 4)
RETIREMENTS = {CRASHED: "Crashed", STALLED: "Made no progress", RAMMED: "Rammed another car"}
HIT_WALL, HIT_CAR, AT_FAULT = 16, 32, 64  # flags, of one tick

CAR = np.dtype(
    [
        # The single-track model's state:
        ("x", "f8"),
        ("y", "f8"),
        ("steer_rad", "f8"),
        ("speed_m_s", "f8"),
        ("heading", "f8"),  # not wrapped
        ("yaw_rate", "f8"),
        ("slip_rad", "f8"),
        # What it is asked for:
        ("wanted_m_s", "f8"),
        ("wanted_rad", "f8"),
        ("delayed_rad", "f8", 2),  # the last two steering commands, the older first
        # Contact:
        ("sin", "f8"),
        ("cos", "f8"),
        *((f"was_{name}", "f8") for name in ("x", "y", "heading", "sin", "cos")),  # a tick ago
        ("flags", "i8"),
        ("damage", "i8"),  # how many collisions it has had
        ("touched_s", "f8"),  # when it last touched anything
        ("shoved_s", "f8"),  # when another car last sent it off its course
        # Its place on the map:
        ("leg", "i8"),
        ("is_upper", "i8"),  # these two are its leg's
        ("at_bridge", "i8"),
        ("from_line_m", "f8"),
        ("direction", "f8"),  # -1 if it started facing against the centreline
        *CAR_FIELDS,
        ("drove", "i8"),  # it was active when this tick began
        ("noise", "u8", (1,)),
    ]
)

# A straight piece of the centreline.
LEG = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "along_x", "along_y", "length_m", "distance_m")),
        ("left_m", "f8"),
        ("right_m", "f8"),
        ("is_upper", "i8"),  # the deck on which it takes the nearest bridge
        ("at_bridge", "i8"),
    ]
)

SESSION = np.dtype(
    [
        *SESSION_FIELDS,
        ("tick_s", "f8"),
        ("euler", "i8"),  # otherwise RK4
        ("grip_limit", "i8"),
        ("crash_retires", "i8"),
        ("noise_m", "f8"),
        ("lidar_ahead_m", "f8"),
    ]
)


class Race(NamedTuple):
    walls: "Walls"
    upper_walls: "Walls"  # the same, unless the map has a bridge
    legs: Records
    grid: NDArray[np.float64]  # for each car: x, y, yaw, and how far that is behind its line
    session: Records  # one SESSION
    chassis: Records  # one for each car
    cars: Records
    lap_times_s: NDArray[np.float64]
    observations: Records
    active: NDArray[np.bool_]  # the others are off the track: nothing sees or hits them
    bodies: NDArray[np.float64]  # for the lidar


def sensors(*, pose: bool) -> tuple[Sensor, ...]:
    return SENSORS if pose else SENSORS[:-1]
