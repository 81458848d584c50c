"""Draws a smooth closed curve through points that may be dense, sparse or slightly noisy.

A curve is a row for each point, with the columns named below. Only elementwise arithmetic and
running sums are used, which every processor rounds alike.
"""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.blueprint import MIN_WIDTH_M
from simulation.circuit.track import inside_reach_m
from simulation.portable_math import atan2

X, Y, Z, WIDTH, LINE = range(5)
SPACING_M = 2.0
CLUSTER_M = 2.0
MAX_SHIFT_M = 1.5  # how far smoothing may move the road
LEAST_WIDTH_SHARE = 0.8  # how far a hairpin may be narrowed
# Each is tried while it still takes this share of the turning out, which is then noise.
_SMOOTHING_PASSES = (2, 5, 12, 30, 75)
_NOISE_SHARE = 0.04

Floats = NDArray[np.float64]


def legs(curve: Floats) -> tuple[Floats, Floats]:
    """The step in the plane from each point to the next, and its length."""
    steps = np.roll(curve[:, :Z], -1, axis=0) - curve[:, :Z]
    return steps, norms(steps)


def norms(vectors: Floats) -> Floats:
    return np.sqrt(vectors[:, X] * vectors[:, X] + vectors[:, Y] * vectors[:, Y])


def cross(a: Floats, b: Floats) -> Floats:
    return a[:, X] * b[:, Y] - a[:, Y] * b[:, X]


def directions(curve: Floats) -> Floats:
    """Unit tangents. The longer leg has more say, so a straight of two points stays straight."""
    spans = np.roll(curve[:, :Z], -1, axis=0) - np.roll(curve[:, :Z], 1, axis=0)
    return spans / np.maximum(norms(spans), 1e-9)[:, None]


def turns(curve: Floats) -> Floats:
    """The angle between the legs that meet at each point."""
    after = legs(curve)[0]
    before = np.roll(after, 1, axis=0)
    ahead = before[:, X] * after[:, X] + before[:, Y] * after[:, Y]
    return np.array(list(map(atan2, cross(before, after).tolist(), ahead.tolist())))


def thinned(points: Floats) -> Floats:
    """Averages points that crowd together, since the direction between those is mostly noise."""
    firsts = [0]
    places = points[:, :Z].tolist()
    for index, (x, y) in enumerate(places):
        dx, dy = x - places[firsts[-1]][X], y - places[firsts[-1]][Y]
        if dx * dx + dy * dy >= CLUSTER_M * CLUSTER_M:
            firsts.append(index)
    totals = np.vstack([np.zeros(points.shape[1]), points.cumsum(axis=0)])[[*firsts, len(points)]]
    return np.diff(totals, axis=0) / np.diff([*firsts, len(points)])[:, None]


def through(points: Floats) -> Floats:
    """Evenly spaced points on cubics through these. The first point lies between last and first."""
    steps, lengths_m = legs(points)
    starts_m = np.concatenate([[0], lengths_m.cumsum()])
    count = round(starts_m[-1] / SPACING_M)
    along_m = (np.arange(count) + 0.5) * (starts_m[-1] / count)
    leg = np.searchsorted(starts_m, along_m, side="right") - 1
    following = (leg + 1) % len(points)
    t = ((along_m - starts_m[leg]) / lengths_m[leg])[:, None]
    curve = points[leg] + (points[following] - points[leg]) * t
    curve[:, LINE] = points[np.where(t[:, 0] < 0.5, leg, following), LINE]
    tangents, length_m = directions(points), lengths_m[leg, None]
    leaving, arriving = (tangents[end] * length_m - steps[leg] for end in (leg, following))
    curve[:, :Z] += t * (1 - t) * (leaving * (1 - t) - arriving * t)
    return curve


def smoothed(curve: Floats) -> Floats:
    """With no more smoothing than its noise and its tightest bend call for."""
    first = best = _smooth(curve, _SMOOTHING_PASSES[0])
    best_turns = np.abs(turns(best))
    for passes in _SMOOTHING_PASSES[1:]:
        smoother = _smooth(curve, passes)
        smoother_turns = np.abs(turns(smoother))
        is_noisy = math.fsum(smoother_turns) < (1 - _NOISE_SHARE) * math.fsum(best_turns)
        is_tight = (_widest_m(best, best_turns) < LEAST_WIDTH_SHARE * best[:, WIDTH]).any()
        shift_m = np.abs(cross(directions(smoother), smoother - first)).max()
        if not (is_noisy or is_tight) or shift_m > MAX_SHIFT_M:
            break
        best, best_turns = smoother, smoother_turns
    # Smoothing bunches points up in bends. Starting between two of them keeps the line in place.
    halfway = (best + np.roll(best, 1, axis=0)) / 2
    halfway[:, LINE] = best[:, LINE]
    return through(halfway)


def narrowed(curve: Floats) -> Floats:
    """Widths that leave a hairpin an inside edge, where a survey brings that edge to a point."""
    widest_m = _widest_m(curve, np.abs(turns(curve)))
    widest_m = np.minimum.reduce([np.roll(widest_m, shift) for shift in range(-2, 3)])
    least_m = np.maximum(0.95 * LEAST_WIDTH_SHARE * curve[:, WIDTH], MIN_WIDTH_M)
    fitted_m = np.maximum(np.minimum(curve[:, WIDTH], widest_m), least_m)
    # A bend beyond help keeps its width, so that its refusal quotes the file's.
    return np.where(widest_m < 0.75 * least_m, curve[:, WIDTH], fitted_m)


def _widest_m(curve: Floats, sharpness: Floats) -> Floats:
    return 2 * 0.97 * inside_reach_m(legs(curve)[1] / np.maximum(sharpness, 1e-9))


def _smooth(curve: Floats, passes: int) -> Floats:
    blurred = _blur(curve, passes)
    # Blurring cuts corners, so put back what is smooth in that which it took away.
    blurred[:, :Z] += _blur(curve[:, :Z] - blurred[:, :Z], passes)
    blurred[:, LINE] = curve[:, LINE]
    return blurred


def _blur(values: Floats, passes: int) -> Floats:
    for _ in range(passes):
        values = (np.roll(values, 1, axis=0) + np.roll(values, -1, axis=0) + 2 * values) / 4
    return values
