import math

import numpy as np
import pytest

from simulation.portable_math import atan2, exp_of_minus, sin_cos, wrap_angle
from simulation.portable_random import normal

RANDOM = np.random.default_rng(1)


def test_sine_and_cosine_hold_over_a_thousand_laps_of_heading():
    for angle in [0.0, *RANDOM.uniform(-7000, 7000, 2000)]:
        assert sin_cos(angle) == pytest.approx((math.sin(angle), math.cos(angle)), abs=1e-11)


def test_atan2_is_right_in_every_quadrant():
    axes = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (2.0, 2.0)]
    for y, x in [*axes, *RANDOM.normal(size=(2000, 2))]:
        assert atan2(y, x) == pytest.approx(math.atan2(y, x), abs=1e-13)


def test_exponential_decay():
    for x in [0.0, 1e3, *RANDOM.uniform(0, 20, 2000)]:
        assert exp_of_minus(x) == pytest.approx(math.exp(-x), abs=1e-7)


def test_angles_wrap_to_the_same_direction():
    for angle in RANDOM.uniform(-100, 100, 200):
        assert wrap_angle(angle) == pytest.approx(math.remainder(angle, math.tau))


def test_normal_draws_have_mean_zero_and_deviation_one():
    state = np.array([5], np.uint64)
    draws = np.array([normal(state) for _ in range(20_000)])
    assert draws.mean() == pytest.approx(0, abs=0.03)
    assert draws.std() == pytest.approx(1, abs=0.02)
    assert np.mean(abs(draws) < 1) == pytest.approx(0.683, abs=0.015)
