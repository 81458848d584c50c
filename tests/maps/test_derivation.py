"""The centreline, start and direction of a map that has no centreline file."""

import math

import numpy as np
import pytest

from simulation.errors import BadInput
from simulation.f1tenth.maps.model import area_m2
from tests.maps.drawing import LAP_M, RADIUS, YAML, X, Y, box, read, ring

ELSEWHERE = YAML.replace("-7.0", "93.0")  # so that the origin gives nothing away


def painted(greys, *strokes):
    for where, grey in strokes:
        greys[where] = grey
    return greys


def _speckled():
    dice = np.random.default_rng(2)
    greys = ring(beyond=205)
    return painted(greys, *((dice.random(greys.shape) < 0.004, grey) for grey in (0, 205)))


def _cones():
    on_edge = abs(abs(RADIUS - 4) - 1.05) < 0.06
    is_cone = on_edge & (np.arctan2(Y + 4, X) * RADIUS % 0.7 < 0.15)
    return painted(ring(wall=255), (is_cone, 0))


MAPS = {
    "thin walls": ring(),
    "solid": ring(beyond=0),
    "unknown beyond": ring(beyond=205),
    "no walls but the unknown": ring(wall=205, beyond=205),
    "grey floor": ring(floor=200, beyond=200),
    "in a frame": painted(ring(), (~box(-5.9, -9.9, 5.9, 1.9), 0)),
    "speckle": _speckled(),
    "cones": _cones(),
    "a room and a dead end": painted(
        ring(beyond=0),
        (box(4, -4.5, 6, -3.5) | box(5.4, -8, 6.8, 0) | box(-0.5, -7.5, 0.5, -4), 255),
    ),
    "gaps in both walls": painted(ring(), (box(-7, -4.3, 7, -3.7), 255)),
    "a ring in the infield": painted(ring(), (RADIUS < 1.2, 0)),
}


@pytest.mark.parametrize("kind", MAPS)
def test_the_line_follows_the_middle_of_the_track(kind):
    track = read(MAPS[kind], ELSEWHERE)
    radii_m = np.hypot(*(track.centreline - [100, -4]).T)
    assert radii_m == pytest.approx(4, abs=0.45)
    assert track.length_m == pytest.approx(LAP_M, rel=0.03)
    assert np.median(track.left_m + track.right_m) == pytest.approx(2, abs=0.25)
    assert area_m2(track.centreline) < 0


def test_the_line_passes_an_obstacle_and_the_start_avoids_a_speck():
    track = read(painted(ring(), (box(3.5, -4.3, 4.1, -3.7) | box(-0.1, -0.1, 0.1, 0.1), 0)))
    assert np.hypot(*(track.centreline - [3.8, -4]).T).min() > 0.55
    assert 0.4 < math.hypot(*track.start[:2]) < 1


def _moved(x, y):
    """With the world's origin at this point of the ordinary map."""
    return YAML.replace("-7.0, -11.0", f"{-7 - x}, {-11 - y}")


@pytest.mark.parametrize(
    ("yaml", "beyond", "start"),
    [
        (YAML, 255, (0, 0, 0)),
        (_moved(0, -8), 255, (0, 0, 0)),  # along the x axis
        (_moved(2.83, -6.83), 255, (0, 0, -0.75 * math.pi)),  # clockwise
        (_moved(2.83, -6.83), 205, (0, 0, 0.25 * math.pi)),  # as it was mapped
        (YAML + "direction: Anticlockwise", 205, (0, 0, math.pi)),
        (YAML + "start: [4.5, -4]", 255, (4, -4, -math.pi / 2)),
        (YAML + "start: [4, -4, 1.5]", 255, (4, -4, math.pi / 2)),
    ],
)
def test_the_start_and_the_direction(yaml, beyond, start):
    x, y, yaw = read(ring(beyond=beyond), yaml).start
    assert (x, y) == pytest.approx(start[:2], abs=0.25)
    assert math.cos(yaw - start[2]) > 0.98


def test_away_from_the_origin_the_start_is_on_a_straight():
    greys = painted(ring(beyond=0), (Y > -4, 0), (box(-5, -4, 5, 0), 255), (box(-3, -4, 3, -2), 0))
    x, y, yaw = read(greys, ELSEWHERE).start
    assert (y, yaw) == pytest.approx((-1, 0), abs=0.2)
    assert 98 < x < 103


@pytest.mark.parametrize(
    ("greys", "yaml"),
    [
        (painted(ring(), (box(2.9, -4.2, 5.1, -3.8), 0)), YAML),
        (painted(ring(), (RADIUS > 4, 255)), YAML),
        (painted(ring(beyond=0), (RADIUS < 4, 255), (RADIUS < 0.4, 0)), YAML),
        (ring(wall=255), YAML),
        (ring(floor=0, beyond=0), YAML),
        (ring(), YAML.replace("0.1\n", "0.01\n")),
        (ring(), YAML + "start: [0, -4]"),
    ],
    ids=[
        "blocked",
        "no outer wall",
        "pillar",
        "white",
        "black",
        "too small",
        "start in the infield",
    ],
)
def test_a_map_that_has_no_loop_says_so(greys, yaml):
    with pytest.raises(BadInput, match="no loop to race on"):
        read(greys, yaml)
