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
SETTLED_M_S = 0.004
MOST_PASSES = 12  # what is left over meets the next step's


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
    normal = tangent = contact.coupling = 0.0
    for which, index in enumerate((contact.first, contact.second)):
        if index != WALL:
            body = bodies[index]
            dx, dy = contact.x - body.x, contact.y - body.y
            push_arm = contact.push_arms[which] = dx * contact.ny - dy * contact.nx
            drag_arm = contact.drag_arms[which] = dx * contact.nx + dy * contact.ny
            normal += body.per_kg + body.per_kg_m2 * push_arm * push_arm
            tangent += body.per_kg + body.per_kg_m2 * drag_arm * drag_arm
            contact.coupling += body.per_kg_m2 * push_arm * drag_arm
    contact.push_kg, contact.drag_kg = 1 / normal, 1 / tangent


@kernel
def _resolve(bodies: Records, contact: Record) -> float:
    """A push along the normal, then a drag across it. Gives the speed at which they approached."""
    parting, sliding = _speeds(bodies[contact.second], contact, 1)
    if contact.first != WALL:
        along, across = _speeds(bodies[contact.first], contact, 0)
        parting, sliding = parting - along, sliding - across
    bounce, contact.bounce = contact.bounce, 0.0  # only on the first pass
    if -parting < SETTLED_M_S:
        return 0.0
    push = -parting * contact.push_kg
    if bounce and -parting > LEAST_BOUNCE_M_S:
        push *= 1 + bounce
    most = contact.friction * push
    drag = clamp(-(sliding + push * contact.coupling) * contact.drag_kg, -most, most)
    _strike(bodies[contact.second], contact, 1, push, drag)
    if contact.first != WALL:
        _strike(bodies[contact.first], contact, 0, -push, -drag)
    return -parting


@kernel
def _speeds(body: Record, contact: Record, which: int) -> tuple[float, float]:
    """Of its point at the contact: along the normal, and across it."""
    return (
        body.vx * contact.nx + body.vy * contact.ny + body.spin * contact.push_arms[which],
        body.vy * contact.nx - body.vx * contact.ny + body.spin * contact.drag_arms[which],
    )


@kernel
def _strike(body: Record, contact: Record, which: int, push: float, drag: float) -> None:
    torque = push * contact.push_arms[which] + drag * contact.drag_arms[which]
    body.vx += (push * contact.nx - drag * contact.ny) * body.per_kg
    body.vy += (push * contact.ny + drag * contact.nx) * body.per_kg
    body.spin += torque * body.per_kg_m2
