"""Bodies as controllers and the viewer get them. A `side` of -1 turns the pitch half round."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.portable_math import nearest, wrap_angle
from simulation.records import Record
from simulation.soccer.state import MILLI

_HALF_TURN = round(math.pi * MILLI)


@kernel
def sense_ball(row: NDArray[np.float64], ball: Record, side: int) -> None:
    row[0], row[1], row[2], row[3] = side * ball.x, side * ball.y, side * ball.vx, side * ball.vy


@kernel
def sense_robot(row: NDArray[np.float64], robot: Record, side: int) -> None:
    row[0], row[1] = side * robot.x, side * robot.y
    row[2] = wrap_angle(robot.heading if side > 0 else robot.heading - math.pi)
    row[3], row[4], row[5] = side * robot.vx, side * robot.vy, robot.spin


@kernel
def draw_body(row: NDArray[np.int32], body: Record, side: int) -> None:
    row[0], row[1] = side * nearest(body.x * MILLI), side * nearest(body.y * MILLI)
    row[2] = nearest(body.heading * MILLI) + (0 if side > 0 else _HALF_TURN)
