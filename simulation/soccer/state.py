"""The arrays that hold a match. Kernels read and write nothing else."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Channel, Control, Sensor
from simulation.records import Records, record_of

if TYPE_CHECKING:
    from simulation.soccer.pitch import Pitch

TICKS_PER_S = 33
TICK_S = 1 / TICKS_PER_S
TEAM = 3
ROBOTS = 2 * TEAM
KEEPER, DEFENDER, STRIKER = range(TEAM)  # where restarts put each robot of a team

ROBOT_M, ROBOT_KG = 0.075, 0.4  # a wheel is in the middle of each side
WHEEL_RADIUS_M, WHEEL_RPM = 0.026, 440
TOP_SPEED_M_S = WHEEL_RPM / 60 * math.tau * WHEEL_RADIUS_M
MOTOR_LAG_S = 0.1
FULL_POWER = 127
BALL_RADIUS_M, BALL_KG = 0.0215, 0.046

CONTROLS = (Control("wheels", -FULL_POWER, FULL_POWER, shape=(TEAM, 2)),)
SENSORS = (
    Sensor("ball", (4,)),  # x, y, vx, vy
    Sensor("team", (TEAM, 6)),  # x, y, heading, vx, vy, spin
    Sensor("opponents", (TEAM, 6)),
    Sensor("score", (2,)),  # ours, theirs
    Sensor("time"),
)
OBSERVATION = record_of(SENSORS)

PERIODS = ("First half", "Second half", "Golden goal", "Shoot-out")
FIRST_HALF, SECOND_HALF, GOLDEN_GOAL, SHOOT_OUT = range(len(PERIODS))
CALLS = ("Kick-off", "Goal", "Free ball", "Penalty", "Interval", "Missed", "Full time")
KICK_OFF, GOAL, FREE_BALL, PENALTY, INTERVAL, MISSED, FULL_TIME = range(len(CALLS))
NOBODY = -1

# A frame has a row for each of seat 0's robots, then seat 1's, then the ball.
MILLI = 1000
CHANNELS: tuple[Channel, ...] = (
    Channel("x", MILLI, smooth=True),
    Channel("y", MILLI, smooth=True),
    Channel("heading", MILLI, smooth=True),  # not wrapped
    # On the ball's row alone:
    Channel("goals_0"),
    Channel("goals_1"),
    Channel("shootout_0"),
    Channel("shootout_1"),
    Channel("held_0"),  # ticks of possession
    Channel("held_1"),
    Channel("clock"),  # ticks
    Channel("period"),
    Channel("call"),  # the latest
    Channel("awarded"),  # the seat that it favours
    Channel("stopped"),  # ticks until play restarts
    Channel("placed"),  # how often the referee has moved everything
    Channel("last_touch"),  # a robot's row
    Channel("left_seat"),  # it defends the goal at -x
    Channel("forfeited"),  # a bit for each seat
)

PITCH = np.dtype(
    [
        (name, "f8")
        for name in (
            "half_length",
            "half_width",
            "half_goal",
            "goal_depth",
            "corner",
            "half_area",
            "area_depth",
            "grip",
            "rolling_friction",
        )
    ]
)

BODY = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "heading", "vx", "vy", "spin")),
        ("left", "f8"),  # what each wheel is asked for, up to FULL_POWER
        ("right", "f8"),
        ("sin", "f8"),  # of a robot's heading
        ("cos", "f8"),
        ("per_kg", "f8"),
        ("per_kg_m2", "f8"),
        ("touching", "i8"),  # a bit for each body that it has touched in this tick
    ]
)

WALL = -1
CONTACT = np.dtype(
    [
        ("first", "i8"),  # a body, or WALL
        ("second", "i8"),
        *((name, "f8") for name in ("x", "y", "nx", "ny")),  # the normal points at the second
        ("bounce", "f8"),
        ("friction", "f8"),
        # Of a push along the normal, and a drag across it:
        *((name, "f8") for name in ("push_kg", "drag_kg")),  # the mass that each meets
        *((name, "f8", (2,)) for name in ("push_arms", "drag_arms")),  # its lever on each body
        ("coupling", "f8"),  # the slide that a unit push adds
    ]
)


class Table(NamedTuple):
    """All that the physics needs."""

    pitch: Records  # one PITCH
    bodies: Records  # the robots, then the ball
    contacts: Records  # room to work in


def new_table(pitch: "Pitch", robots: int) -> Table:
    """Everything is on the centre spot, until it is placed."""
    bodies = np.zeros(robots + 1, BODY)
    bodies["cos"] = 1
    bodies["per_kg"] = [1 / ROBOT_KG] * robots + [1 / BALL_KG]
    square, sphere = ROBOT_KG * ROBOT_M * ROBOT_M / 6, 0.4 * BALL_KG * BALL_RADIUS_M * BALL_RADIUS_M
    bodies["per_kg_m2"] = [1 / square] * robots + [1 / sphere]
    # Two points for each pair of bodies, and for each body on each of four walls.
    contacts = np.zeros(len(bodies) * (robots + 8), CONTACT)
    return Table(np.array([pitch.record()], PITCH), bodies, contacts)


# The referee thinks in ends: the team at end 0 attacks +x with robots 0 to 2. Only `home` ties an
# end to a seat, and a toss sets that, so nothing in a match can depend on the order of the seats.
SESSION = np.dtype(
    [
        *((name, "i8") for name in ("tick", "tick_limit", "half_ticks", "stuck_ticks", "decider")),
        ("toss", "i8"),  # the seat that won it
        ("home", "i8"),  # the seat at end 0
        ("period", "i8"),
        ("period_ends", "i8"),  # the tick; in a shoot-out, that of this kick
        ("kicks", "i8"),  # taken in the shoot-out
        ("call", "i8"),
        ("awarded", "i8"),  # a seat
        ("stopped", "i8"),
        ("placed", "i8"),
        ("last_touch", "i8"),  # a robot
        ("holder", "i8"),  # the end that touched the ball last, unless both did
        ("rest_x", "f8"),  # the ball has stayed near here
        ("rest_y", "f8"),
        ("rest_tick", "i8"),  # since then
        ("crowded_ticks", "i8", (2,)),  # by end: two robots in the goal area by choice
        ("filled_ticks", "i8", (2,)),  # and for any reason
        ("pushed_tick", "i8", (ROBOTS,)),  # when an opponent last pressed on each robot
        ("pushed_in", "i8", (ROBOTS,)),  # so it is in its goal area through no fault of its own
        ("random", "u8", (1,)),
    ]
)

TALLY = np.dtype([(name, "i8") for name in ("goals", "shootout", "held", "penalties", "forfeited")])


class Match(NamedTuple):
    table: Table
    session: Records  # one SESSION
    tallies: Records  # of both teams, by seat
    observations: Records  # by seat
    active: NDArray[np.bool_]
