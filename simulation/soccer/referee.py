"""Runs the clock and makes the calls. Each call stops play for a second, on a running clock."""

from simulation.kernel import kernel
from simulation.records import Record
from simulation.soccer import crowding
from simulation.soccer.restarts import restart
from simulation.soccer.state import (
    BALL_RADIUS_M,
    FIRST_HALF,
    FREE_BALL,
    FULL_TIME,
    GOAL,
    GOLDEN_GOAL,
    INTERVAL,
    KEEPER,
    KICK_OFF,
    MISSED,
    NOBODY,
    PENALTY,
    ROBOTS,
    SHOOT_OUT,
    STRIKER,
    TEAM,
    TICKS_PER_S,
    Match,
)

STOPPAGE_TICKS = TICKS_PER_S
STUCK_WITHIN_M = 0.1
RUN_UP_TICKS = TICKS_PER_S  # the longest that the others wait for a penalty to be taken
KICK_TICKS = 4 * TICKS_PER_S
KICKS_EACH, MOST_KICKS_EACH = 3, 10


@kernel
def may_drive(session: Record, robot: int) -> bool:
    if session.stopped:
        return False
    if session.call != PENALTY or robot == (session.awarded ^ session.home) * TEAM + STRIKER:
        return True
    # A keeper that could rush out at once would smother every penalty.
    is_taken = session.last_touch != NOBODY or session.tick - session.rest_tick >= RUN_UP_TICKS
    return is_taken and (session.period != SHOOT_OUT or robot == TEAM + KEEPER)


@kernel
def judge(match: Match) -> None:
    """After each tick of physics."""
    session = match.session[0]
    session.tick += 1
    if not session.stopped:
        _note_touches(match)
        if session.period == SHOOT_OUT:
            _judge_kick(match)
        else:
            _judge_play(match)
    elif session.stopped > 1:
        session.stopped -= 1
    else:
        resume(match)
    if session.call != FULL_TIME:
        _keep_time(match)


@kernel
def resume(match: Match) -> None:
    """Restart play as the last call has it."""
    session = match.session[0]
    if session.period == SHOOT_OUT:
        # All kicks go at one goal. The order is ABBA, so that neither team always chases.
        session.home = session.toss ^ ((session.kicks + 1) // 2 % 2)
        session.period_ends = session.tick + KICK_TICKS
        session.call, session.awarded = PENALTY, session.home
    elif session.call == INTERVAL:
        session.home ^= 1
        session.call, session.awarded = KICK_OFF, session.home
    elif session.call == GOAL:
        session.call, session.awarded = KICK_OFF, 1 - session.awarded
    session.stopped = 0
    restart(match, session.call, session.awarded ^ session.home)


@kernel
def winner(match: Match) -> int:
    """The seat that wins if the match ends now."""
    session, first, second = match.session[0], match.tallies[0], match.tallies[1]
    if first.forfeited and second.forfeited:
        return NOBODY
    lead = second.forfeited - first.forfeited or first.goals - second.goals
    if session.decider:
        # Lots go to the loser of the toss, which the winner has had the good of.
        lead = lead or first.shootout - second.shootout or first.held - second.held
        lead = lead or 2 * session.toss - 1
    return 0 if lead > 0 else 1 if lead < 0 else NOBODY


@kernel
def _stop(session: Record, call: int, seat: int) -> None:
    session.call, session.awarded, session.stopped = call, seat, STOPPAGE_TICKS


@kernel
def _end(match: Match) -> None:
    session = match.session[0]
    session.call, session.awarded, session.stopped = FULL_TIME, winner(match), 0


@kernel
def _note_touches(match: Match) -> None:
    session, touching = match.session[0], match.table.bodies[ROBOTS].touching
    if touching:
        by_home, by_away = touching % (1 << TEAM), touching >> TEAM
        session.holder = NOBODY if by_home and by_away else 0 if by_home else 1
        if session.last_touch == NOBODY or not touching >> session.last_touch & 1:
            for robot in range(ROBOTS):
                if touching >> robot & 1:
                    session.last_touch = robot


@kernel
def _scorer(match: Match) -> int:
    """The end that has put the whole ball over the line."""
    x, line = match.table.bodies[ROBOTS].x, match.table.pitch[0].half_length + BALL_RADIUS_M
    return 0 if x > line else 1 if x < -line else NOBODY


@kernel
def _judge_play(match: Match) -> None:
    session, ball = match.session[0], match.table.bodies[ROBOTS]
    if session.holder != NOBODY:
        match.tallies[session.holder ^ session.home].held += 1
    dx, dy = ball.x - session.rest_x, ball.y - session.rest_y
    if dx * dx + dy * dy > STUCK_WITHIN_M * STUCK_WITHIN_M:
        session.rest_x, session.rest_y, session.rest_tick = ball.x, ball.y, session.tick
    for end in range(2):
        crowding.watch_area(match, end)

    scorer, offender = _scorer(match), crowding.offender(match)
    if scorer != NOBODY:
        seat = scorer ^ session.home
        # Or an early crash would hand its opponent a goal difference that decides the league.
        match.tallies[seat].goals += not (match.tallies[0].forfeited or match.tallies[1].forfeited)
        _stop(session, GOAL, seat)
    elif offender != NOBODY:
        match.tallies[offender ^ session.home].penalties += 1
        _stop(session, PENALTY, 1 - (offender ^ session.home))
    elif session.tick - session.rest_tick >= session.stuck_ticks or crowding.needs_clearing(match):
        _stop(session, FREE_BALL, NOBODY)


@kernel
def _judge_kick(match: Match) -> None:
    session, scorer = match.session[0], _scorer(match)
    if scorer != NOBODY or session.tick >= session.period_ends:
        session.kicks += 1
        match.tallies[session.home].shootout += scorer == 0
        _stop(session, GOAL if scorer == 0 else MISSED, session.home if scorer == 0 else NOBODY)


@kernel
def _is_shoot_out_over(match: Match) -> bool:
    """Judged after each pair of kicks."""
    taken, odd = divmod(match.session[0].kicks, 2)
    lead = abs(match.tallies[0].shootout - match.tallies[1].shootout)
    return not odd and (lead > max(KICKS_EACH - taken, 0) or taken == MOST_KICKS_EACH)


@kernel
def _keep_time(match: Match) -> None:
    session, first, second = match.session[0], match.tallies[0], match.tallies[1]
    is_settled = first.goals != second.goals or first.forfeited or second.forfeited
    is_time_up = session.period != SHOOT_OUT and session.tick >= session.period_ends
    is_over = session.tick >= session.tick_limit or not match.active.any()
    if session.period >= GOLDEN_GOAL:
        is_over = is_over or is_settled or _is_shoot_out_over(match)
    elif session.period != FIRST_HALF and is_time_up:
        is_over = is_over or is_settled or not session.decider
    if is_over:
        _end(match)
    elif is_time_up:
        session.period += 1
        session.period_ends += session.half_ticks
        # A whole stoppage would come out of the next period's time.
        session.call, session.awarded, session.stopped = INTERVAL, NOBODY, 1
