"""The scan against testing every beam with every wall."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import stats

from simulation.f1tenth.lidar.scan import scan
from simulation.f1tenth.lidar.walls import index_walls, rows_near, segments_near

ANGLES = np.linspace(-2.35, 2.35, 1080)
NO_WALLS = np.zeros((0, 4))


def ring(points):
    points = np.array(points, float)
    return np.hstack([points, np.roll(points, -1, axis=0)])


def room(half_m):
    return ring(half_m * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))


def blob(centre, radii):
    turn = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return ring(centre + radii[:, None] * np.c_[np.cos(turn), np.sin(turn)])


def scanned(segments, pose, others=(), ahead_m=0.0, noise_m=0.0, random=None):
    bodies = np.array([(*pose, 0.58, 0.31), *others], float)
    random = np.zeros(1, np.uint64) if random is None else random
    ranges = np.empty(1080)
    scan(index_walls(segments), bodies, 0, ahead_m, noise_m, random, ranges)
    return ranges


def brute_force(segments, pose):
    a, b = (segments.reshape(-1, 2, 2) - pose[:2]).view(complex)[..., 0].T[..., None]
    beams = np.exp(1j * (pose[2] + ANGLES))
    after_a, before_b = (a.conj() * beams).imag, (beams.conj() * b).imag
    area = (a.conj() * b).imag
    hit = (after_a >= 0) & (before_b >= 0) & (area > 0)
    ranges = np.divide(area, after_a + before_b, out=np.full(hit.shape, 30.0), where=hit)
    return ranges.min(axis=0, initial=30)


def clutter(random, count, spread_m, size_m):
    starts = random.uniform(-spread_m, spread_m, (count, 2))
    return np.hstack([starts, starts + random.normal(0, size_m, (count, 2))])


SCENES = {
    "specks": lambda random: clutter(random, 600, 32, 0.2),
    "thicket": lambda random: clutter(random, 600, 3, 0.05),
    "long walls": lambda random: clutter(random, 30, 40, 60),
    "along the grid": lambda random: clutter(random, 200, 20, 1).round(),
    "ragged room": lambda random: blob((0, 0), random.uniform(24, 33, 500)),
    "larger cells": lambda random: np.vstack([clutter(random, 300, 30, 1), room(3000)]),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_scan_is_that_of_testing_every_wall(scene):
    random = np.random.default_rng(0)
    for spread_m in (1, 3, 3, 10, 10, 40):
        segments = SCENES[scene](random)
        pose = np.append(random.uniform(-spread_m, spread_m, 2), random.uniform(-20, 20))
        assert scanned(segments, pose) == pytest.approx(brute_force(segments, pose), abs=1e-7)


def test_no_beam_slips_through_a_corner_that_it_points_at():
    for yaw in np.linspace(0, 7, 20):
        turn = yaw + np.append(ANGLES, np.pi)
        segments = ring((3.3, -7.1) + 5 * np.c_[np.cos(turn), np.sin(turn)])
        assert scanned(segments, (3.3, -7.1, yaw)) == pytest.approx(5)


def test_a_wall_close_behind_is_seen_at_both_ends_of_the_scan():
    segments = np.array([[0.0, 0.9, 0.0, 0.1]])
    ranges = scanned(segments, (0.1, 0.5, 0))
    assert ranges[[0, -1]] == pytest.approx(0.1 / -np.cos(2.35))
    assert ranges == pytest.approx(brute_force(segments, np.array([0.1, 0.5, 0])))


def test_open_ground_reads_thirty_metres():
    assert (scanned(NO_WALLS, (0, 0, 0)) == 30).all()
    assert (scanned(room(31), (0, 0, 0)) == 30).all()


@pytest.mark.parametrize("wild", [np.nan, np.inf, -1e300, 1e18, 1e15])
def test_a_wild_pose_reads_no_stray_memory(wild):
    assert (scanned(room(5), (wild, 0, 0)) == 30).all()
    assert (scanned(room(5), (0, wild, 0)) == 30).all()
    assert (scanned(room(5), (0, 0, wild)) >= 5).all()


def test_other_cars_are_seen_unless_hidden():
    pose, ahead, behind_wall = np.array([0, 0, 0.3]), (2, 1, 0.7, 0.6, 0.3), (7, 0, 0, 0.6, 0.3)
    corners = (2 + 1j) + np.exp(0.7j) * np.array(
        [0.3 + 0.15j, 0.3 - 0.15j, -0.3 - 0.15j, -0.3 + 0.15j]
    )
    body = ring(np.c_[corners.real, corners.imag])
    ranges = scanned(room(5), pose, [ahead, behind_wall, (1, -1, 0, 0, 0.3)])
    assert ranges == pytest.approx(brute_force(np.vstack([room(5), body]), pose))
    assert (ranges < 3).sum() > 20


def test_the_lidar_can_sit_ahead_of_the_centre():
    moved = scanned(room(5), (0, 0.25, np.pi / 2))
    assert scanned(room(5), (0, 0, np.pi / 2), ahead_m=0.25) == pytest.approx(moved)


def test_noise_is_gaussian_and_never_repeats():
    random = np.array([7], np.uint64)
    noise = np.array(
        [scanned(NO_WALLS, (0, 0, 0), noise_m=0.01, random=random) for _ in range(200)]
    )
    noise = (noise - 30) / 0.01
    assert stats.kstest(noise.ravel(), "norm").pvalue > 0.01
    assert noise.std() == pytest.approx(1, abs=0.005)
    assert noise.min() < -4 < 4 < noise.max()
    correlations = np.fft.irfft(np.abs(np.fft.rfft(noise.ravel())) ** 2) / noise.size
    assert np.abs(correlations[1:]).max() < 0.012


def test_threads_share_a_map():
    segments = SCENES["specks"](np.random.default_rng(1))
    poses = np.random.default_rng(2).uniform(-9, 9, (50, 3))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda pose: scanned(segments, pose), poses))
    assert np.array_equal(together, [scanned(segments, pose) for pose in poses])


def test_every_wall_near_a_point_is_visited():
    random = np.random.default_rng(3)
    segments = clutter(random, 200, 10, 3)
    walls = index_walls(segments)
    for wall in segments:
        on_wall = wall[:2] + random.uniform() * (wall[2:] - wall[:2])
        x, y = on_wall + random.uniform(-0.3, 0.3, 2)
        spans = [segments_near(walls, row, x, 0.3) for row in range(*rows_near(walls, y, 0.3))]
        near = np.vstack([walls.segments[first:last] for first, last in spans])
        a, b = (near.reshape(-1, 2, 2) - on_wall).view(complex)[..., 0].T
        assert (abs(a) + abs(b) - abs(a - b)).min() < 1e-9
        assert len(near) < 60


def test_the_index_of_a_vast_map_stays_small():
    walls = index_walls(room(100_000))
    assert walls.starts.nbytes + walls.segments.nbytes < 20e6
