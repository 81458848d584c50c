"""Watches the goal areas, where a team may keep one robot while the ball is in its half."""

from simulation.kernel import kernel
from simulation.soccer.restarts import side_of
from simulation.soccer.state import NOBODY, ROBOTS, TEAM, TICKS_PER_S, Match

CROWDED_TICKS = TICKS_PER_S // 2
FILLED_TICKS = 3 * TICKS_PER_S
SHOVE_TICKS = TICKS_PER_S // 2  # a push excuses a robot for this long


@kernel
def watch_area(match: Match, end: int) -> None:
    session, pitch, bodies = match.session[0], match.table.pitch[0], match.table.bodies
    side, pushed = side_of(end), _pushed_by_opponents(match, end)
    inside = by_choice = 0
    for robot in range(end * TEAM, (end + 1) * TEAM):
        if pushed >> robot & 1:
            session.pushed_tick[robot] = session.tick
        is_pushed = session.tick - session.pushed_tick[robot] <= SHOVE_TICKS
        from_goal = side * bodies[robot].x + pitch.half_length
        if from_goal < pitch.area_depth and abs(bodies[robot].y) < pitch.half_area:
            inside += 1
            by_choice += not (is_pushed or session.pushed_in[robot])
        else:
            session.pushed_in[robot] = is_pushed
    # The counts fall no faster than they rise, so darting out and in again does not clear them.
    is_defending = side * bodies[ROBOTS].x < 0
    session.crowded_ticks[end] = _count(session.crowded_ticks[end], is_defending and by_choice > 1)
    session.filled_ticks[end] = _count(session.filled_ticks[end], is_defending and inside > 1)


@kernel
def offender(match: Match) -> int:
    """The end that has crowded its area for too long."""
    crowded = match.session[0].crowded_ticks
    return 0 if crowded[0] >= CROWDED_TICKS else 1 if crowded[1] >= CROWDED_TICKS else NOBODY


@kernel
def needs_clearing(match: Match) -> bool:
    """Robots that were pushed in are not punished, but they may not stay."""
    filled = match.session[0].filled_ticks
    return max(filled[0], filled[1]) >= FILLED_TICKS


@kernel
def _count(ticks: int, rises: bool) -> int:
    return ticks + 1 if rises else max(ticks - 1, 0)


@kernel
def _pushed_by_opponents(match: Match, end: int) -> int:
    """A bit for each body that an opponent touches, itself or through the ball or other robots."""
    bodies = match.table.bodies
    reached, before = ((1 << TEAM) - 1) << (1 - end) * TEAM, 0
    while reached != before:
        before = reached
        for index in range(ROBOTS + 1):
            if before >> index & 1:
                reached |= bodies[index].touching
    return reached
