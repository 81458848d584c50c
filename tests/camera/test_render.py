import hashlib

import numpy as np
import pytest

from simulation.camera.model import Lens, Light, Mesh, box, joined, pyramid
from simulation.camera.render import render
from simulation.camera.view import new_view
from tests.camera.ray_caster import cast

LIGHT = Light((0.3, -0.5, 0.8), ambient=0.45, diffuse=0.7, sky=(9, 99, 199), ground=(0, 60, 0))
LEVEL = (0.0, 0.0, 0.0)
WHITE = (250, 250, 250)
POSE = ("x", "y", "z", "yaw", "pitch", "roll")


def picture(placed, lens, eye, facing, hidden=()):
    view = new_view([mesh for mesh, _, _ in placed], lens, LIGHT)
    for index, (_, position, angles) in enumerate(placed):
        for name, value in zip(POSE, (*position, *angles), strict=True):
            view.things[name][index] = value
    view.things["shown"][list(hidden)] = False
    pixels = np.full(lens.height * lens.width * 3 + 8, 77, np.uint8)
    render(view, tuple(map(float, eye)), tuple(map(float, facing)), pixels)
    assert (pixels[-8:] == 77).all()
    return pixels[:-8].reshape(lens.height, lens.width, 3)


def clutter(random):
    placed = []
    for _ in range(8):
        colour, size = random.integers(0, 256, 3), random.uniform(0.3, 5, 3)
        mesh = joined([box(*size, colour, 0.7), pyramid(*size[:2], colour[::-1]).moved(1, 1, 1)])
        placed.append((mesh, random.uniform(-5, 5, 3), random.uniform(-3, 3, 3)))
    return placed


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_a_ray_caster(seed):
    random = np.random.default_rng(seed)
    width, height = random.integers(5, 50, 2)
    lens = Lens(width, height, random.uniform(40, 140), near_m=random.uniform(0.05, 2), far_m=7)
    placed, eye, facing = clutter(random), random.uniform(-2, 2, 3), random.uniform(-3, 3, 3)
    expected = cast(placed, lens, LIGHT, eye, facing)
    assert np.abs(picture(placed, lens, eye, facing) - expected).max() <= 1


@pytest.mark.parametrize("size", [(32, 24), (33, 25), (1, 1)])
def test_no_crack_opens_between_faces_even_where_edges_cross_pixels_centres(size):
    side = 13
    vertices = [(x - 6, y - 6, 0) for y in range(side) for x in range(side)]
    starts = [y * side + x for y in range(side - 1) for x in range(side - 1)]
    squares = [(at, at + 1, at + side + 1, at + side) for at in starts]
    faces = squares[::2] + [
        half for a, b, c, d in squares[1::2] for half in ((a, b, c, c), (a, c, d, d))
    ]
    floor = [(Mesh(vertices, faces, WHITE), LEVEL, LEVEL)]
    random = np.random.default_rng(0)
    poses = [((0, 0, 2), (eighth * np.pi / 4, -np.pi / 2, 0)) for eighth in range(8)]
    poses += [((*random.uniform(-1, 1, 2), 0.3), (yaw, -1.2, 0.1)) for yaw in range(20)]
    for eye, facing in poses:
        assert (picture(floor, Lens(*size, 90, 0.01, 50), eye, facing)[..., 0] > 200).all()


def test_left_is_left_up_is_up_and_a_hidden_thing_is_not_drawn():
    placed, lens = [(box(1, 1, 1, WHITE), (4, 2, 1), LEVEL)], Lens(32, 24, 90, 0.1, 50)
    rows, columns = np.nonzero(picture(placed, lens, LEVEL, LEVEL)[..., 0] > 50)
    assert rows.max() < 12
    assert columns.max() < 16
    empty = picture(placed, lens, LEVEL, LEVEL, hidden=[0])
    assert (empty[:12] == LIGHT.sky).all()
    assert (empty[12:] == LIGHT.ground).all()


@pytest.mark.parametrize("wild", [np.nan, np.inf, 1e300])
def test_a_wild_pose_writes_nothing_outside_the_picture(wild):
    placed, lens = clutter(np.random.default_rng(0)), Lens(16, 16, 90, 0.1, 50)
    picture(placed, lens, (wild, 0, 0), LEVEL)
    picture(placed, lens, LEVEL, (0, wild, 0))


def test_a_face_may_name_only_vertices_that_exist():
    with pytest.raises(ValueError, match="vertex"):
        Mesh(np.zeros((3, 3)), [(0, 1, 2, 3)], WHITE)


def test_the_bits_are_the_same_on_every_processor():
    image = picture(clutter(np.random.default_rng(3)), Lens(64, 48, 100, 0.1, 50), LEVEL, (1, 0, 2))
    assert hashlib.sha256(image).hexdigest()[:16] == "39ca642873dc4bc4"
