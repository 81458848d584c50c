"""Where the referee puts the robots and the ball. Each place is as its team sees the pitch."""

import math

from simulation.kernel import kernel
from simulation.portable_math import atan2
from simulation.portable_random import uniform
from simulation.records import Record
from simulation.soccer.physics import place
from simulation.soccer.pitch import CIRCLE_M, MARK_ACROSS, MARK_ALONG
from simulation.soccer.state import (
    DEFENDER,
    FREE_BALL,
    KEEPER,
    NOBODY,
    PENALTY,
    ROBOT_M,
    ROBOTS,
    TEAM,
    Match,
)

JITTER_M, JITTER_RAD = 0.012, 0.08
RUN_UP_M = 0.12
FREE_BALL_M = 0.18  # from the ball to the two robots that contest it
PENALTY_AIM = 0.65  # of the way from the goal's middle to a post
LONG_AGO = -1_000_000


@kernel
def side_of(end: int) -> int:
    return 1 - 2 * end


@kernel
def restart(match: Match, kind: int, taker: int) -> None:
    """A FREE_BALL, or a PENALTY or KICK_OFF that the end `taker` takes."""
    session, pitch, bodies = match.session[0], match.table.pitch[0], match.table.bodies
    ball = bodies[ROBOTS]
    x = y = aim = 0.0
    if kind == FREE_BALL:
        x = math.copysign(pitch.half_length * MARK_ALONG, ball.x or _either_way(session))
        y = math.copysign(pitch.half_width * MARK_ACROSS, ball.y or _either_way(session))
    elif kind == PENALTY:
        x = side_of(taker) * pitch.half_length * MARK_ALONG
        aim = math.copysign(pitch.half_goal * PENALTY_AIM, _either_way(session))
    place(ball, x, y, 0.0)

    for robot in range(ROBOTS):
        end, role = divmod(robot, TEAM)
        side = side_of(end)
        if role == KEEPER:
            at_x, at_y, heading = 0.8 * ROBOT_M - pitch.half_length, 0.0, 0.0
        elif kind == FREE_BALL:
            at_x, at_y, heading = _for_free_ball(pitch, role, side * x, side * y)
        elif kind == PENALTY:
            at_x, at_y, heading = _for_penalty(pitch, role, end == taker, aim)
        elif role == DEFENDER:
            at_x, at_y, heading = -0.55 * pitch.half_length, 0.35 * pitch.half_width, 0.0
        else:
            at_x, at_y, heading = -RUN_UP_M if end == taker else -CIRCLE_M - ROBOT_M, 0.0, 0.0
        at_x += JITTER_M * _either_way(session)
        at_y += JITTER_M * _either_way(session)
        heading += JITTER_RAD * _either_way(session) + end * math.pi
        place(bodies[robot], side * at_x, side * at_y, heading)
        session.pushed_tick[robot], session.pushed_in[robot] = LONG_AGO, 0

    session.placed += 1
    session.last_touch = session.holder = NOBODY
    session.rest_x, session.rest_y, session.rest_tick = x, y, session.tick
    for end in range(2):
        session.crowded_ticks[end] = session.filled_ticks[end] = 0


@kernel
def _either_way(session: Record) -> float:
    return 2 * uniform(session.random) - 1


@kernel
def _for_free_ball(pitch: Record, role: int, x: float, y: float) -> tuple[float, float, float]:
    if role == DEFENDER:
        return x / 2 - 0.3 * pitch.half_length, -y / 2, 0.0
    room = pitch.half_length - abs(x) - pitch.area_depth - 2 * JITTER_M
    return x - min(FREE_BALL_M, room), y, 0.0


@kernel
def _for_penalty(pitch: Record, role: int, takes: bool, aim: float) -> tuple[float, float, float]:
    """The taker faces one side of the goal. All but it and the keeper wait in the other half."""
    if not takes:
        return 0.3 * pitch.half_length, (0.5 if role == DEFENDER else -0.5) * pitch.half_width, 0.0
    if role == DEFENDER:
        return -0.3 * pitch.half_length, 0.0, 0.0
    to_goal = pitch.half_length * (1 - MARK_ALONG)
    x = pitch.half_length * MARK_ALONG - RUN_UP_M
    return x, -RUN_UP_M * aim / to_goal, atan2(aim, to_goal)
