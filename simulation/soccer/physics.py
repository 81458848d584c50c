"""Moves any number of robots and a ball."""

import math

from simulation.kernel import kernel
from simulation.portable_math import sin_cos
from simulation.records import Record
from simulation.soccer.impulses import collide
from simulation.soccer.overlaps import HALF_M, REACH_M, separate
from simulation.soccer.state import (
    FULL_POWER,
    MOTOR_LAG_S,
    ROBOT_KG,
    TICK_S,
    TOP_SPEED_M_S,
    Table,
)

GRAVITY_M_S2 = 9.81
STEPS = 4
STEP_S = TICK_S / STEPS
# Between two looks for contact. Two bodies then close in by less than half a robot.
MOST_TRAVEL_M = 0.014
BALL_SPIN_LIFE_S = 0.5


@kernel
def place(body: Record, x: float, y: float, heading: float) -> None:
    """At rest."""
    body.x, body.y, body.heading = x, y, heading
    body.sin, body.cos = sin_cos(heading)
    body.vx = body.vy = body.spin = body.left = body.right = 0.0


@kernel
def advance(table: Table) -> None:
    """One tick, with each robot's wheels asked for its `left` and `right`."""
    pitch, bodies = table.pitch[0], table.bodies
    for index in range(len(bodies)):
        bodies[index].touching = 0
    steps, left_s = 0, 0.0
    while True:
        contacts = separate(table)
        if left_s <= 0:
            if steps == STEPS:
                break
            steps, left_s = steps + 1, STEP_S
            for index in range(len(bodies) - 1):
                _drive(bodies[index], pitch.grip)
            _roll(bodies[len(bodies) - 1], pitch.rolling_friction)
        collide(table, contacts)
        left_s -= _move(table, left_s)


@kernel
def _drive(robot: Record, grip: float) -> None:
    """A motor pulls by how far its wheel is from the speed asked for, and a tyre does not slide
    sideways, as far as the grip allows both. Each wheel moves half of the robot's mass."""
    ahead = robot.vx * robot.cos + robot.vy * robot.sin
    sideways = robot.vy * robot.cos - robot.vx * robot.sin
    turning, gain = robot.spin * HALF_M, STEP_S / MOTOR_LAG_S
    left = (robot.left * (TOP_SPEED_M_S / FULL_POWER) - (ahead - turning)) * gain
    right = (robot.right * (TOP_SPEED_M_S / FULL_POWER) - (ahead + turning)) * gain
    most = grip * GRAVITY_M_S2 * STEP_S
    left_held, right_held = _held(left, sideways, most), _held(right, sideways, most)
    left, right = left * left_held, right * right_held
    forwards, across = (left + right) / 2, -sideways * (left_held + right_held) / 2
    robot.vx += forwards * robot.cos - across * robot.sin
    robot.vy += forwards * robot.sin + across * robot.cos
    robot.spin += (right - left) * (ROBOT_KG / 2 * HALF_M) * robot.per_kg_m2


@kernel
def _held(along: float, across: float, most: float) -> float:
    """The share of a change of speed that friction can give."""
    squared = along * along + across * across
    return most / math.sqrt(squared) if squared > most * most else 1.0


@kernel
def _roll(ball: Record, friction: float) -> None:
    kept = 1 - _held(ball.vx, ball.vy, friction * GRAVITY_M_S2 * STEP_S)
    ball.vx *= kept
    ball.vy *= kept
    ball.spin *= 1 - STEP_S / BALL_SPIN_LIFE_S


@kernel
def _move(table: Table, most_s: float) -> float:
    """For as much of the time as is safe at these speeds, which it gives."""
    bodies = table.bodies
    ball = len(bodies) - 1
    squared = 0.0
    for index in range(ball + 1):
        body = bodies[index]
        rim = body.spin * REACH_M if index < ball else 0.0
        squared = max(squared, body.vx * body.vx + body.vy * body.vy + rim * rim)
    seconds = most_s * _held(math.sqrt(squared) * most_s, 0.0, MOST_TRAVEL_M)
    for index in range(ball + 1):
        body = bodies[index]
        body.x += body.vx * seconds
        body.y += body.vy * seconds
        body.heading += body.spin * seconds
        if index < ball:
            body.sin, body.cos = sin_cos(body.heading)
    return seconds
