"""Changes the speeds of bodies that touch.

Each impulse by itself takes energy away: it gives back at most a part of an approach, or slows a
slide without reversing it. So no order or number of them can add any.
"""

from simulation.kernel import kernel
from simulation.portable_math import clamp
from simulation.records import Record
from simulation.soccer.state import WALL, Table

# The share of an approach that comes back, and the friction.
BALL_ON_WALL = 0.6, 0.2
BALL_ON_ROBOT = 0.4, 0.4
ROBOT_ON_ANY = 0.0, 0.25
LEAST_BOUNCE_M_S = 0.1  # a slower ball stays on the robot, which is what dribbling needs
SETTLED_M_S = 0.002
MOST_PASSES = 40


@kernel
def collide(table: Table, count: int) -> None:
    for number in range(MOST_PASSES):
        fastest = 0.0
        for index in range(count):
            fastest = max(fastest, _resolve(table, table.contacts[index], number == 0))
        if fastest < SETTLED_M_S:
            break


@kernel
def _resolve(table: Table, contact: Record, may_bounce: bool) -> float:
    """Gives the speed at which they approached."""
    bodies, nx, ny = table.bodies, contact.nx, contact.ny
    if contact.first != WALL:
        bodies[contact.first].touching |= 1 << contact.second
        bodies[contact.second].touching |= 1 << contact.first
    parting, give = _along(table, contact, nx, ny)
    if parting >= 0:
        return 0.0
    bounce, friction = ROBOT_ON_ANY
    if contact.second == len(bodies) - 1:
        bounce, friction = BALL_ON_WALL if contact.first == WALL else BALL_ON_ROBOT
    if not may_bounce or -parting < LEAST_BOUNCE_M_S:
        bounce = 0.0
    push = -(1 + bounce) * parting / give
    _apply(table, contact, nx * push, ny * push)
    sliding, give = _along(table, contact, -ny, nx)
    drag = clamp(-sliding / give, -friction * push, friction * push)
    _apply(table, contact, -ny * drag, nx * drag)
    return -parting


@kernel
def _along(table: Table, contact: Record, ux: float, uy: float) -> tuple[float, float]:
    """The second body's speed past the first in a direction, and what a unit impulse adds to it."""
    speed, give = _point_along(table.bodies[contact.second], contact, ux, uy)
    if contact.first == WALL:
        return speed, give
    other_speed, other_give = _point_along(table.bodies[contact.first], contact, ux, uy)
    return speed - other_speed, give + other_give


@kernel
def _point_along(body: Record, point: Record, ux: float, uy: float) -> tuple[float, float]:
    arm = (point.x - body.x) * uy - (point.y - body.y) * ux
    return body.vx * ux + body.vy * uy + body.spin * arm, body.per_kg + body.per_kg_m2 * arm * arm


@kernel
def _apply(table: Table, contact: Record, jx: float, jy: float) -> None:
    _strike(table.bodies[contact.second], contact, jx, jy)
    if contact.first != WALL:
        _strike(table.bodies[contact.first], contact, -jx, -jy)


@kernel
def _strike(body: Record, point: Record, jx: float, jy: float) -> None:
    body.vx += jx * body.per_kg
    body.vy += jy * body.per_kg
    body.spin += ((point.x - body.x) * jy - (point.y - body.y) * jx) * body.per_kg_m2
