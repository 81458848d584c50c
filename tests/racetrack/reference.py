"""The rules again, by exact geometry and plain Python, sharing nothing with the kernels."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import floor

import numpy as np

ACCELERATIONS = [(ax, ay) for ay, ax in product((-1, 0, 1), repeat=2)]
COAST = ACCELERATIONS.index((0, 0))


@cache
def path(vx, vy):
    """The cells whose interior the segment meets: one between each two grid lines it crosses."""
    crossings = {Fraction(2 * n + 1, 2 * abs(v)) for v in (vx, vy) for n in range(abs(v))}
    middles = [(a + b) / 2 for a, b in pairwise(sorted(crossings | {1}))]
    return [(floor(t * vx + Fraction(1, 2)), floor(t * vy + Fraction(1, 2))) for t in middles]


def after(grid, state, acceleration, restart_at=None):
    """The next x, y, vx and vy, or None at the finish."""
    x, y, *velocity = state
    vx, vy = (min(max(v + a, -5), 5) for v, a in zip(velocity, acceleration, strict=True))
    last = x, y
    for dx, dy in path(vx, vy):
        is_inside = 0 <= y + dy < len(grid) and 0 <= x + dx < len(grid[0])
        cell = grid[y + dy][x + dx] if is_inside else "#"
        if cell == "F":
            return None
        if cell == "#":
            return (*(restart_at or last), 0, 0)
        last = x + dx, y + dy
    return (*last, vx, vy)


def starts_of(grid):
    return [(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell == "S"]


def model(grid, starts, restart_at=None):
    """The reachable states, the finish and the starts first, and each action's successor."""
    states = [None, *((x, y, 0, 0) for x, y in starts)]
    numbers, successors = {state: n for n, state in enumerate(states)}, []
    for state in states:
        row = [state and after(grid, state, each, restart_at) for each in ACCELERATIONS]
        for following in row:
            if following not in numbers:
                numbers[following] = len(states)
                states.append(following)
        successors.append([numbers[following] for following in row])
    return states, np.array(successors)


def optimal_values(grid, start, failure, crash):
    """By state, for a race from `start`."""
    states, successors = model(grid, [start], start if crash == "restart" else None)
    values, change = np.zeros(len(states)), 1
    while change > 1e-11:
        next_values = values[successors]
        new = 1 + failure * next_values[:, COAST] + (1 - failure) * next_values.min(axis=1)
        new[0] = 0
        values, change = new, abs(new - values).max()
    return dict(zip(states[1:], values[1:], strict=True))
