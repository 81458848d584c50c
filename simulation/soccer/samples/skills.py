"""What one robot can do. Each skill gives its left and right wheel, for a team that attacks +x.

Places and velocities are complex numbers, x + yj: `abs` is a length and `phase` a direction.
"""

from cmath import phase, rect
from math import asin, copysign, cos, pi, remainder, tau

FULL = 127
TURN_GAIN = 54  # of the wheels, for each radian off course
BRAKING_M = 0.2  # from full speed
ORBIT_M = 0.077  # how wide a robot goes round the ball
REACH_M = 0.078  # a spinning robot's corner hits a ball this near
BERTH_M = 0.11  # between two robots that pass
JAM_TICKS, ESCAPE_TICKS = 6, 4
CLEARANCE_M = 0.045  # from a robot's centre to a wall

Wheels = tuple[float, float]


class Ball:
    def __init__(self, row: list[float]) -> None:
        self.at, self.velocity = complex(row[0], row[1]), complex(row[2], row[3])


class Robot:
    def __init__(self, row: list[float]) -> None:
        self.at, self.heading = complex(row[0], row[1]), row[2]
        self.speed = abs(complex(row[3], row[4]))


class Pitch:
    def __init__(self, figures: dict) -> None:
        self.end, self.side = figures["length_m"] / 2, figures["width_m"] / 2
        self.post = figures["goal_width_m"] / 2
        self.area_x = figures["area_depth_m"] - self.end
        self.area_y = figures["area_width_m"] / 2

    def inside(self, place: complex, margin: float = CLEARANCE_M) -> complex:
        return complex(clamp(place.real, self.end - margin), clamp(place.imag, self.side - margin))

    def in_our_area(self, place: complex) -> bool:
        return place.real < self.area_x + 0.01 and abs(place.imag) < self.area_y + 0.01

    def by_a_wall(self, place: complex) -> bool:
        is_at_an_end = abs(place.real) > self.end - 0.08 and abs(place.imag) > self.post
        return is_at_an_end or abs(place.imag) > self.side - 0.08


def clamp(value: float, most: float) -> float:
    return most if value > most else -most if value < -most else value


def drive(robot: Robot, direction: float, power: float) -> Wheels:
    """Forwards or backwards, whichever needs less turning."""
    error = remainder(direction - robot.heading, pi)
    turn = TURN_GAIN * error
    ahead = min(power * cos(error) ** 3, FULL - abs(turn))
    ahead = copysign(ahead, cos(direction - robot.heading))
    return ahead - turn, ahead + turn


def go_to(robot: Robot, place: complex) -> Wheels:
    way = place - robot.at
    if abs(way) < 0.015:
        return 0, 0
    return drive(robot, phase(way), FULL * abs(way) / BRAKING_M)


def follow(robot: Robot, ball: Ball) -> Wheels:
    """Get to the ball and stay by it, without knocking it away."""
    way = ball.at + 0.15 * ball.velocity - robot.at
    return go_to(robot, robot.at + way - rect(0.03, phase(way)))


def spin_kick(ball: Ball) -> Wheels:
    """The way round that sweeps a ball along the walls, from our goal to theirs."""
    power = copysign(FULL, ball.at.imag)
    return power, -power


def dodge(robot: Robot, direction: float, distance: float, others: list[Robot]) -> float:
    """The direction, bent round the nearest robot that is in the way within that distance."""
    turn = rect(1, -direction)
    ways = [(other.at - robot.at) * turn for other in others]
    blocking = [way for way in ways if 0 < way.real < distance and abs(way.imag) < BERTH_M]
    if not blocking:
        return direction
    way = min(blocking, key=abs)
    return direction + phase(way) - copysign(asin(BERTH_M / max(abs(way), BERTH_M)), way.imag)


def strike(robot: Robot, ball: Ball, pitch: Pitch, others: list[Robot]) -> Wheels:
    """Curve round behind the ball, and drive through it at their goal."""
    gap = abs(ball.at - robot.at)
    if gap < REACH_M and pitch.by_a_wall(ball.at):
        return spin_kick(ball)
    meeting = pitch.inside(ball.at + ball.velocity * min(0.83 * gap, 0.6), 0.02)
    way = meeting - robot.at
    off_line = remainder(phase(way) - phase(pitch.end + 0.03 - meeting), tau)
    widest = asin(ORBIT_M / max(abs(way), ORBIT_M))
    direction = phase(way) + clamp(0.6 * off_line, widest)
    # A wall turns the robot along it, and a ball that lies there is met head on.
    ahead = robot.at + rect(0.08, direction)
    if pitch.by_a_wall(meeting) and abs(off_line) < 1.8:
        direction = phase(way)
    elif abs(ahead.imag) > pitch.post or abs(meeting.imag) > pitch.post:
        direction = phase(pitch.inside(ahead) - robot.at)
    return drive(robot, dodge(robot, direction, min(gap - 0.05, 0.3), others), FULL)


def patrol(robot: Robot, ball: Ball, x: float, reach: float) -> Wheels:
    """Run up and down the line at `x`, to where the ball will cross it."""
    seconds = (x - ball.at.real) / ball.velocity.real if ball.velocity.real < -0.1 else 0
    y = clamp(ball.at.imag + ball.velocity.imag * max(0.1, min(seconds, 0.42)), reach)
    way = complex(x, y) - robot.at
    if abs(way.real) > 0.04:
        return go_to(robot, complex(x, y))
    # Side on to the ball, leaning towards the line as it goes.
    direction = phase(complex(way.real, copysign(0.15, way.imag)))
    return drive(robot, direction, 520 * abs(way.imag))


def keep_goal(robot: Robot, ball: Ball, pitch: Pitch) -> Wheels:
    way = ball.at - robot.at
    if abs(way) < 0.064 and way.real > 0.02 and abs(ball.velocity) < 0.2:
        return spin_kick(ball)
    return patrol(robot, ball, 0.042 - pitch.end, pitch.post + 0.01)


class Unjammer:
    """Frees a robot that pushes and does not move."""

    def __init__(self) -> None:
        self.jammed = self.escaping = 0
        self.escape: Wheels = (0, 0)

    def __call__(self, robot: Robot, ball: Ball, wheels: Wheels) -> Wheels:
        if self.escaping:
            self.escaping -= 1
            return self.escape
        is_stalled = abs(sum(wheels)) > 60 and robot.speed < 0.13
        self.jammed = self.jammed + 1 if is_stalled else 0
        if self.jammed >= JAM_TICKS:
            back = -copysign(FULL, sum(wheels))
            is_on_the_ball = abs(ball.at - robot.at) < REACH_M + 0.01
            self.escape = spin_kick(ball) if is_on_the_ball else (back, 0.65 * back)
            self.jammed, self.escaping = 0, ESCAPE_TICKS
        return wheels


def keep_out(robot: Robot, ball: Ball, pitch: Pitch, wheels: Wheels) -> Wheels:
    """These wheels, unless they risk a penalty: only the keeper may be in our goal area."""
    if pitch.in_our_area(robot.at):
        return drive(robot, 0, 80)
    ahead = robot.at + rect(0.15 * sum(wheels) / (2 * FULL), robot.heading)
    if pitch.in_our_area(ahead):
        return go_to(robot, complex(pitch.area_x + 0.06, ball.at.imag))
    return wheels
