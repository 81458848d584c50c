"""A match, tick by tick: actions in, and observations and frames out."""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.soccer import referee
from simulation.soccer.physics import advance
from simulation.soccer.restarts import side_of
from simulation.soccer.state import FULL_TIME, NOBODY, ROBOTS, TEAM, TICKS_PER_S, Match
from simulation.soccer.views import draw_body, sense_ball, sense_robot


@kernel
def start(match: Match) -> None:
    referee.resume(match)
    observe(match)


@kernel
def step(match: Match, actions: NDArray[np.int16]) -> bool:
    """`actions` has a row of six wheels for each seat. False when that tick was the last."""
    session = match.session[0]
    for robot in range(ROBOTS):
        body = match.table.bodies[robot]
        seat, role = divmod(_row_of(robot, session.home), TEAM)
        body.left = body.right = 0.0
        if seat < len(match.active) and match.active[seat] and referee.may_drive(session, robot):
            body.left, body.right = actions[seat, 2 * role], actions[seat, 2 * role + 1]
    advance(match.table)
    referee.judge(match)
    observe(match)
    return session.call != FULL_TIME


@kernel
def step_and_draw(
    pinned: tuple[Match], actions: NDArray[np.int16], frame: NDArray[np.int32]
) -> bool:
    going = step(pinned[0], actions)
    draw(pinned[0], frame)
    return going


@kernel
def observe(match: Match) -> None:
    session, bodies = match.session[0], match.table.bodies
    for seat in range(len(match.observations)):
        seen, end = match.observations[seat], seat ^ session.home
        side = side_of(end)
        sense_ball(seen.ball, bodies[ROBOTS], side)
        for role in range(TEAM):
            sense_robot(seen.team[role], bodies[end * TEAM + role], side)
            sense_robot(seen.opponents[role], bodies[(1 - end) * TEAM + role], side)
        seen.score[0], seen.score[1] = match.tallies[seat].goals, match.tallies[1 - seat].goals
        seen.time = session.tick / TICKS_PER_S


@kernel
def draw(match: Match, frame: NDArray[np.int32]) -> None:
    """From the side of the pitch that has seat 0 begin on the left."""
    session, bodies = match.session[0], match.table.bodies
    first, second = match.tallies[0], match.tallies[1]
    for index in range(ROBOTS + 1):
        row = _row_of(index, session.home) if index < ROBOTS else ROBOTS
        draw_body(frame[row], bodies[index], side_of(session.toss))
    touch = session.last_touch
    channels = (
        first.goals,
        second.goals,
        first.shootout,
        second.shootout,
        first.held,
        second.held,
        session.tick,
        session.period,
        session.call,
        session.awarded,
        session.stopped,
        session.placed,
        NOBODY if touch == NOBODY else _row_of(touch, session.home),
        session.home ^ session.toss,
        first.forfeited + 2 * second.forfeited,
    )
    for column in range(len(channels)):
        frame[ROBOTS, frame.shape[1] - len(channels) + column] = channels[column]


@kernel
def possession(match: Match, seat: int) -> float:
    """Its share of the ticks in which one team had touched the ball last."""
    held = match.tallies[0].held + match.tallies[1].held
    return match.tallies[seat].held / held if held else 0.5


@kernel
def _row_of(robot: int, home: int) -> int:
    """Robots are kept by end, and shown by seat."""
    return (robot + home * TEAM) % ROBOTS
