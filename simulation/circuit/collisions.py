"""Contact with barriers and between cars, and the damage that it does."""

import math

from simulation.circuit.chassis import LENGTH_M, STEP_S, WIDTH_M, YAW_INERTIA_KG_M2, mass_kg
from simulation.circuit.gates import LEFT, RIGHT, between, locate
from simulation.circuit.state import CONTACT, RACING, TICK_S
from simulation.kernel import kernel
from simulation.portable_math import clamp, sin_cos
from simulation.records import Record, Records

HALF_LENGTH_M, HALF_WIDTH_M = LENGTH_M / 2, WIDTH_M / 2
CORNERS_M = (
    (HALF_LENGTH_M, HALF_WIDTH_M),
    (HALF_LENGTH_M, -HALF_WIDTH_M),
    (-HALF_LENGTH_M, HALF_WIDTH_M),
    (-HALF_LENGTH_M, -HALF_WIDTH_M),
)
# The tip of a barrier inside a hairpin can pass between the corners.
PROBES_M = (*CORNERS_M, (0.0, HALF_WIDTH_M), (0.0, -HALF_WIDTH_M))
DIAGONAL_M = math.sqrt(LENGTH_M * LENGTH_M + WIDTH_M * WIDTH_M)

# The SCR car does not bounce off a barrier: it turns parallel and slides on. Treating it as
# harder to spin than it is gives that.
BARRIER_INERTIA_KG_M2 = 5 * YAW_INERTIA_KG_M2
BARRIER_FRICTION = 0.05
IMPACT_DAMAGE = 0.4
SCRAPE_DAMAGE_PER_M = 1.8
SCRAPE_FROM_M_S = 25.0

DAMAGE_PER_N_S = 0.075
NOSE_DAMAGE = 1.5
HARMLESS_M_S = 0.5  # so that leaning on a car is not a crash in every step
CAR_FRICTION = 0.1

Arms = tuple[float, float, float, float]  # from each car's centre to where they touch


@kernel
def could_reach_barrier(car: Record, gates: Records) -> bool:
    """Whether any corner of the car might touch a barrier within the next tick."""
    gate = gates[car.cell]
    sin, cos = sin_cos(car.track_angle)
    across_m_s = car.vy * gate.along_x - car.vx * gate.along_y
    sweep_m = (abs(across_m_s) + abs(car.yaw_rate) * DIAGONAL_M) * TICK_S
    # The extra metre is for the road's own curve.
    reach_m = abs(sin) * HALF_LENGTH_M + abs(cos) * HALF_WIDTH_M + sweep_m + 1
    return (
        car.offset_m + reach_m > gate.nearest_barrier_m[LEFT]
        or reach_m - car.offset_m > gate.nearest_barrier_m[RIGHT]
    )


@kernel
def _harm(car: Record, damage: float) -> None:
    car.flags |= CONTACT
    if car.state == RACING:
        car.damage += damage


@kernel
def _push(
    car: Record, arm_x: float, arm_y: float, x_n_s: float, y_n_s: float, inertia: float
) -> None:
    car.vx += x_n_s / mass_kg(car)
    car.vy += y_n_s / mass_kg(car)
    car.yaw_rate += (arm_x * y_n_s - arm_y * x_n_s) / inertia


@kernel
def _speed_along(car: Record, arm_x: float, arm_y: float, x: float, y: float) -> float:
    """The speed in the direction (x, y) of the point at the end of the arm."""
    return (car.vx - car.yaw_rate * arm_y) * x + (car.vy + car.yaw_rate * arm_x) * y


@kernel
def _give(car: Record, arm_x: float, arm_y: float, x: float, y: float, inertia: float) -> float:
    """The speed that a unit impulse in the direction (x, y) gives that point."""
    lever_m = arm_x * y - arm_y * x
    return 1 / mass_kg(car) + lever_m * lever_m / inertia


@kernel
def hit_barriers(car: Record, gates: Records, surfaces: Records) -> None:
    touching, deepest_m, barrier = 0, 0.0, 0
    arm_x = arm_y = out_x = out_y = 0.0
    for ahead_m, left_m in PROBES_M:
        corner_x = ahead_m * car.cos - left_m * car.sin
        corner_y = ahead_m * car.sin + left_m * car.cos
        cell, fraction, offset_m = locate(gates, car.cell, car.x + corner_x, car.y + corner_y)
        gate, following = gates[cell], gates[cell + 1]
        side = LEFT if offset_m > 0 else RIGHT
        depth_m = abs(offset_m) - between(gate.barrier_m[side], following.barrier_m[side], fraction)
        if depth_m <= 0:
            continue
        touching += 1
        arm_x, arm_y = arm_x + corner_x, arm_y + corner_y
        if depth_m > deepest_m:
            deepest_m, barrier = depth_m, gate.barrier[side]
            out_x, out_y = _barrier_normal(gate, following, side)
    if not touching:
        return

    # Corners that touch together act as one point, so that a square hit does not spin the car.
    arm_x, arm_y = arm_x / touching, arm_y / touching
    gate = gates[car.cell]
    slant = abs(out_y * gate.along_x - out_x * gate.along_y)
    car.x -= out_x * deepest_m * slant
    car.y -= out_y * deepest_m * slant
    closing_m_s = _speed_along(car, arm_x, arm_y, out_x, out_y)
    if closing_m_s <= 0:
        return

    surface = surfaces[barrier]
    speed_m_s = math.sqrt(car.vx * car.vx + car.vy * car.vy)
    into_m_s = clamp(car.vx * out_x + car.vy * out_y, 0.0, closing_m_s)
    squareness = into_m_s / max(speed_m_s, 1e-9)
    blow_m_s = into_m_s * squareness
    impact = IMPACT_DAMAGE * blow_m_s * blow_m_s * (1.05 + 0.2 * squareness * squareness)
    scrape = SCRAPE_DAMAGE_PER_M * speed_m_s * STEP_S if speed_m_s > SCRAPE_FROM_M_S else 0.0
    _harm(car, math.floor(surface.damage * (impact + scrape)))

    give = _give(car, arm_x, arm_y, out_x, out_y, BARRIER_INERTIA_KG_M2)
    impulse_n_s = (1 + surface.bounce) * closing_m_s / give
    _push(car, arm_x, arm_y, -out_x * impulse_n_s, -out_y * impulse_n_s, BARRIER_INERTIA_KG_M2)
    most_n_s = BARRIER_FRICTION * impulse_n_s
    drag_n_s = clamp((car.vy * out_x - car.vx * out_y) * mass_kg(car), -most_n_s, most_n_s)
    _push(car, 0.0, 0.0, out_y * drag_n_s, -out_x * drag_n_s, BARRIER_INERTIA_KG_M2)


@kernel
def _barrier_normal(gate: Record, following: Record, side: int) -> tuple[float, float]:
    """The unit vector that points through a cell's barrier, away from the road."""
    sign = 1.0 if side == LEFT else -1.0
    start_m, end_m = sign * gate.barrier_m[side], sign * following.barrier_m[side]
    along_x = (following.x - following.along_y * end_m) - (gate.x - gate.along_y * start_m)
    along_y = (following.y + following.along_x * end_m) - (gate.y + gate.along_x * start_m)
    scale = sign / math.sqrt(along_x * along_x + along_y * along_y)
    return -along_y * scale, along_x * scale


@kernel
def _half_extent_m(car: Record, x: float, y: float) -> float:
    return (
        abs(car.cos * x + car.sin * y) * HALF_LENGTH_M
        + abs(car.cos * y - car.sin * x) * HALF_WIDTH_M
    )


@kernel
def _corners_within(car: Record, other: Record) -> tuple[int, float, float]:
    """How many of a car's corners lie in or against the other, and the sum of their places."""
    count, sum_x, sum_y = 0, 0.0, 0.0
    for ahead_m, left_m in CORNERS_M:
        x = car.x + ahead_m * car.cos - left_m * car.sin
        y = car.y + ahead_m * car.sin + left_m * car.cos
        dx, dy = x - other.x, y - other.y
        if (
            abs(dx * other.cos + dy * other.sin) < HALF_LENGTH_M + 0.1
            and abs(dy * other.cos - dx * other.sin) < HALF_WIDTH_M + 0.1
        ):
            count, sum_x, sum_y = count + 1, sum_x + x, sum_y + y
    return count, sum_x, sum_y


@kernel
def hit_cars(a: Record, b: Record) -> None:
    """Part two cars along the axis on which they overlap least, with no bounce."""
    dx, dy = b.x - a.x, b.y - a.y
    depth_m, to_x, to_y = math.inf, 0.0, 0.0
    for x, y in ((a.cos, a.sin), (-a.sin, a.cos), (b.cos, b.sin), (-b.sin, b.cos)):
        apart_m = dx * x + dy * y
        overlap_m = _half_extent_m(a, x, y) + _half_extent_m(b, x, y) - abs(apart_m)
        if overlap_m <= 0:
            return
        if overlap_m < depth_m:
            depth_m = overlap_m
            to_x, to_y = (x, y) if apart_m >= 0 else (-x, -y)

    a_count, a_sum_x, a_sum_y = _corners_within(a, b)
    b_count, b_sum_x, b_sum_y = _corners_within(b, a)
    count = a_count + b_count
    a_arm_x = (a_sum_x + b_sum_x) / count - a.x if count else dx / 2
    a_arm_y = (a_sum_y + b_sum_y) / count - a.y if count else dy / 2
    a.x, a.y = a.x - to_x * depth_m / 2, a.y - to_y * depth_m / 2
    b.x, b.y = b.x + to_x * depth_m / 2, b.y + to_y * depth_m / 2
    a.near_barrier = b.near_barrier = True

    arms = (a_arm_x, a_arm_y, a_arm_x - dx, a_arm_y - dy)
    closing_m_s = _closing_m_s(a, b, arms, to_x, to_y)
    if closing_m_s <= 0:
        return
    blow_n_s = _even_out(a, b, arms, to_x, to_y, math.inf)
    _even_out(a, b, arms, -to_y, to_x, CAR_FRICTION * blow_n_s)
    damage = DAMAGE_PER_N_S * blow_n_s if closing_m_s > HARMLESS_M_S else 0.0
    _harm(a, _damage_taken(a, to_x, to_y, damage))
    _harm(b, _damage_taken(b, -to_x, -to_y, damage))


@kernel
def _closing_m_s(a: Record, b: Record, arms: Arms, x: float, y: float) -> float:
    return _speed_along(a, arms[0], arms[1], x, y) - _speed_along(b, arms[2], arms[3], x, y)


@kernel
def _even_out(a: Record, b: Record, arms: Arms, x: float, y: float, most_n_s: float) -> float:
    """Bring the touching points to one speed in the direction (x, y), and give the impulse."""
    give = _give(a, arms[0], arms[1], x, y, YAW_INERTIA_KG_M2)
    give += _give(b, arms[2], arms[3], x, y, YAW_INERTIA_KG_M2)
    impulse_n_s = clamp(_closing_m_s(a, b, arms, x, y) / give, -most_n_s, most_n_s)
    _push(a, arms[0], arms[1], -x * impulse_n_s, -y * impulse_n_s, YAW_INERTIA_KG_M2)
    _push(b, arms[2], arms[3], x * impulse_n_s, y * impulse_n_s, YAW_INERTIA_KG_M2)
    return impulse_n_s


@kernel
def _damage_taken(car: Record, from_x: float, from_y: float, damage: float) -> int:
    on_the_nose = from_x * car.cos + from_y * car.sin > 0.5
    return math.floor(damage * NOSE_DAMAGE if on_the_nose else damage)
