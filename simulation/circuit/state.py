"""The arrays that hold a race. Kernels read and write nothing else."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Channel, Control, Sensor
from simulation.records import Records, record_of
from simulation.timing import state as timing

TICK_S = 0.02
COUNTDOWN_TICKS, COUNTDOWN_S = 49, 0.962  # as SCR's clients know them
MAX_CARS = 20
RANGE_FINDERS = 19
FOCUS_RAYS = 5
OPPONENT_SECTORS = 36
AUTOMATIC = -2  # the gear, when the controller leaves it out
NO_FOCUS = 91  # likewise; the next reading is then saved for when it is asked for

SENSORS = (
    Sensor("angle"),
    Sensor("curLapTime"),
    Sensor("damage"),
    Sensor("distFromStart"),
    Sensor("distRaced"),
    Sensor("fuel"),
    Sensor("gear"),
    Sensor("lastLapTime"),
    Sensor("opponents", (OPPONENT_SECTORS,)),
    Sensor("racePos"),
    Sensor("rpm"),
    Sensor("speedX"),
    Sensor("speedY"),
    Sensor("speedZ"),
    Sensor("track", (RANGE_FINDERS,)),
    Sensor("trackPos"),
    Sensor("wheelSpinVel", (4,)),
    Sensor("z"),
    Sensor("focus", (FOCUS_RAYS,)),
)
OBSERVATION = record_of(SENSORS)

PEDAL_STEPS = 1000
STEER_STEPS = 1000
CLUTCH_STEPS = 100
CONTROLS = (
    Control("accel", 0, 1, PEDAL_STEPS),
    Control("brake", 0, 1, PEDAL_STEPS),
    Control("steer", -1, 1, STEER_STEPS),
    Control("clutch", 0, 1, CLUTCH_STEPS),
    Control("focus", -90, 90, neutral=NO_FOCUS),
    Control("gear", -1, 6, neutral=AUTOMATIC),
)
ACCEL, BRAKE, STEER, CLUTCH, FOCUS, GEAR = range(len(CONTROLS))

CHANNELS = (
    Channel("x", 100, smooth=True),
    Channel("y", 100, smooth=True),
    Channel("heading", 500, smooth=True),
    Channel("distance", 10, smooth=True),
    Channel("speed", 1),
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
RACING, FINISHED, FAILED = timing.RACING, timing.FINISHED, timing.FAILED
WRECKED, OUT_OF_FUEL, STALLED = range(FAILED + 1, FAILED + 4)
RETIREMENTS = {WRECKED: "Wrecked", OUT_OF_FUEL: "Out of fuel", STALLED: "Made no progress"}
BRAKING, SLIDING, CONTACT, OFF_ROAD = timing.BRAKING, 2, timing.CONTACT, 8

# Wheels go front right, front left, rear right, rear left.
CAR = np.dtype(
    [
        # The body, in the track's frame:
        ("x", "f8"),
        ("y", "f8"),
        ("heading", "f8"),  # not wrapped
        ("sin", "f8"),
        ("cos", "f8"),
        ("vx", "f8"),
        ("vy", "f8"),
        ("yaw_rate", "f8"),
        # Its own workings:
        ("accel", "f8"),
        ("brake", "f8"),
        ("clutch", "f8"),
        ("steer_rad", "f8"),
        ("gear", "i8"),
        ("shift_left_s", "f8"),
        ("engine_rad_s", "f8"),
        ("fuel_l", "f8"),
        ("damage", "f8"),
        ("lean_forward_m_s2", "f8"),  # the acceleration that the suspension has caught up with
        ("lean_left_m_s2", "f8"),
        ("spin_rad_s", "f8", 4),
        ("tyre_n_s_m", "f8", 4),  # force per unit of sliding speed, as last found
        ("grip_n", "f8", 4),
        ("wheel_sin", "f8", 4),
        ("wheel_cos", "f8", 4),
        ("rolling_drag_n", "f8"),
        ("drag_n_s2_m2", "f8"),
        ("slope_x_m_s2", "f8"),
        ("slope_y_m_s2", "f8"),
        ("body_drag_share", "f8"),  # below 1 in a slipstream
        ("neighbours", "i8"),  # a bit for each later car that it could touch in the next tick
        ("near_barrier", "i8"),
        ("flags", "i8"),
        # Its place on the track:
        ("cell", "i8"),
        ("fraction", "f8"),
        ("offset_m", "f8"),
        ("half_width_m", "f8"),
        ("track_angle", "f8"),
        ("from_line_m", "f8"),
        *timing.CAR_FIELDS,
        # Its sensors:
        ("focus_deg", "f8"),
        ("focus_tick", "i8"),
        ("noise", "u8", (1,)),
        ("rays", "f8", (RANGE_FINDERS, 2)),  # unit vectors: forward, left
    ]
)

SESSION = np.dtype(
    [
        *timing.SESSION_FIELDS,
        ("countdown", "i8"),  # ticks before the start signal
        ("range_m", "f8"),
        ("steer_lock_rad", "f8"),
        ("noise", "i8"),
        ("damage", "i8"),
        ("fuel", "i8"),
    ]
)


class Race(NamedTuple):
    gates: Records
    edges: NDArray[np.float64]
    surfaces: Records
    session: Records  # one SESSION
    cars: Records
    lap_times_s: NDArray[np.float64]
    observations: Records
    active: NDArray[np.bool_]
    scratch: NDArray[np.float64]  # for the range finders
