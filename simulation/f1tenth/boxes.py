"""Whether two moving rectangles have met. A piece of wall is a rectangle of no width."""

import math

from simulation.kernel import kernel

# The centre, the unit vector along it, half its length and half its width.
Box = tuple[float, float, float, float, float, float]


@kernel
def wall_box(x0: float, y0: float, x1: float, y1: float) -> Box:
    dx, dy = x1 - x0, y1 - y0
    length_m = math.sqrt(dx * dx + dy * dy)
    if length_m == 0:
        return x0, y0, 1.0, 0.0, 0.0, 0.0
    return x0 + dx / 2, y0 + dy / 2, dx / length_m, dy / length_m, length_m / 2, 0.0


@kernel
def _axis(a: Box, b: Box, number: int) -> tuple[float, float]:
    """One of the four directions in which two rectangles can be apart."""
    x, y = (a[2], a[3]) if number < 2 else (b[2], b[3])
    return (-y, x) if number & 1 else (x, y)


@kernel
def _extent_m(box: Box, x: float, y: float) -> float:
    return abs(box[2] * x + box[3] * y) * box[4] + abs(box[2] * y - box[3] * x) * box[5]


@kernel
def _apart_m(a: Box, b: Box, x: float, y: float) -> tuple[float, float]:
    """How far `a` is from `b` in a direction, and how far it must be for them not to touch."""
    return (a[0] - b[0]) * x + (a[1] - b[1]) * y, _extent_m(a, x, y) + _extent_m(b, x, y)


@kernel
def _met_on_the_way(a: Box, was_a: Box, b: Box, was_b: Box) -> bool:
    """Looks along the path at places so close that nothing can pass through `a` between them."""
    dx, dy = a[0] - was_a[0] - b[0] + was_b[0], a[1] - was_a[1] - b[1] + was_b[1]
    places = 1 + int(math.sqrt(dx * dx + dy * dy) / min(a[4], a[5]))
    for place in range(places):
        back = place / places
        then = (a[0] - dx * back, a[1] - dy * back, a[2], a[3], a[4], a[5])
        overlaps = True
        for number in range(4):
            x, y = _axis(then, b, number)
            apart_m, touching_m = _apart_m(then, b, x, y)
            overlaps &= abs(apart_m) < touching_m
        if overlaps:
            return True
    return False


@kernel
def way_out(a: Box, was_a: Box, b: Box, was_b: Box) -> tuple[float, float, float]:
    """How far, and in which direction, `a` must move to be clear of `b`; 0 if they did not meet.

    The way leads back to a side on which `a` was, however deep it has gone. Of those it is the
    shortest, so that a car slides over the joints of a wall.
    """
    depth_m, out_x, out_y, was_clear = math.inf, 0.0, 0.0, False
    for number in range(4):
        x, y = _axis(was_a, was_b, number)
        apart_m, touching_m = _apart_m(was_a, was_b, x, y)
        if apart_m < 0:
            x, y = -x, -y
        is_side = abs(apart_m) >= touching_m
        apart_m, touching_m = _apart_m(a, b, x, y)
        if is_side > was_clear or (is_side == was_clear and touching_m - apart_m < depth_m):
            depth_m, out_x, out_y, was_clear = touching_m - apart_m, x, y, is_side
    if depth_m > 0 and _met_on_the_way(a, was_a, b, was_b):
        return depth_m, out_x, out_y
    return 0.0, 0.0, 0.0
