"""Changes the speeds of bodies that touch.

Each impulse by itself takes energy away: it gives back at most a part of an approach, or slows a
slide without reversing it. So no order or number of them can add any.
"""

from simulation.kernel import kernel
from simulation.portable_math import clamp
from simulation.records import Record, Records
from simulation.soccer.state import WALL, Table

# The share of an approach that comes back, and the friction.
BALL_ON_WALL = 0.6, 0.2
BALL_ON_ROBOT = 0.4, 0.4
ROBOT_ON_ANY = 0.0, 0.25
LEAST_BOUNCE_M_S = 0.1  # a slower ball stays on the robot, which is what dribbling needs
SETTLED_M_S = 0.002
MOST_PASSES = 12  # what is left over meets the next step's
NORMAL, TANGENT = range(2)


@kernel
def collide(table: Table, count: int) -> None:
    for index in range(count):
        _prepare(table.bodies, table.contacts[index])
    for _ in range(MOST_PASSES):
        fastest = 0.0
        for index in range(count):
            fastest = max(fastest, _resolve(table.bodies, table.contacts[index]))
        if fastest < SETTLED_M_S:
            break


@kernel
def _prepare(bodies: Records, contact: Record) -> None:
    """Work out what stays the same from pass to pass."""
    contact.bounce, contact.friction = ROBOT_ON_ANY
    if contact.second == len(bodies) - 1:
        contact.bounce, contact.friction = BALL_ON_WALL if contact.first == WALL else BALL_ON_ROBOT
    if contact.first != WALL:
        bodies[contact.first].touching |= 1 << contact.second
        bodies[contact.second].touching |= 1 << contact.first
    for axis, ux, uy in ((NORMAL, contact.nx, contact.ny), (TANGENT, -contact.ny, contact.nx)):
        give = 0.0
        for which, index in enumerate((contact.first, contact.second)):
            if index != WALL:
                body = bodies[index]
                arm = (contact.x - body.x) * uy - (contact.y - body.y) * ux
                contact.arms[axis, which] = arm
                give += body.per_kg + body.per_kg_m2 * arm * arm
        contact.kg[axis] = 1 / give


@kernel
def _resolve(bodies: Records, contact: Record) -> float:
    """Gives the speed at which they approached."""
    nx, ny = contact.nx, contact.ny
    approach = -_speed(bodies, contact, NORMAL, nx, ny)
    bounce, contact.bounce = contact.bounce * (approach > LEAST_BOUNCE_M_S), 0.0  # only once
    if approach < SETTLED_M_S:
        return 0.0
    push = (1 + bounce) * approach * contact.kg[NORMAL]
    _strike(bodies, contact, NORMAL, nx, ny, push)
    drag = -_speed(bodies, contact, TANGENT, -ny, nx) * contact.kg[TANGENT]
    most = contact.friction * push
    _strike(bodies, contact, TANGENT, -ny, nx, clamp(drag, -most, most))
    return approach


@kernel
def _speed(bodies: Records, contact: Record, axis: int, ux: float, uy: float) -> float:
    """Of the second body past the first, where they touch."""
    body = bodies[contact.second]
    speed = body.vx * ux + body.vy * uy + body.spin * contact.arms[axis, 1]
    if contact.first != WALL:
        body = bodies[contact.first]
        speed -= body.vx * ux + body.vy * uy + body.spin * contact.arms[axis, 0]
    return speed


@kernel
def _strike(
    bodies: Records, contact: Record, axis: int, ux: float, uy: float, impulse: float
) -> None:
    _push(bodies[contact.second], ux, uy, contact.arms[axis, 1], impulse)
    if contact.first != WALL:
        _push(bodies[contact.first], ux, uy, contact.arms[axis, 0], -impulse)


@kernel
def _push(body: Record, ux: float, uy: float, arm: float, impulse: float) -> None:
    body.vx += impulse * (ux * body.per_kg)
    body.vy += impulse * (uy * body.per_kg)
    body.spin += impulse * (arm * body.per_kg_m2)
