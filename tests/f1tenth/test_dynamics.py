import math

import pytest

from simulation.f1tenth.state import PARAMS
from tests.f1tenth.rig import WHEELBASE_M, Rig

GRIP_M_S2 = PARAMS["mu"] * 9.81


def test_steering_answers_two_ticks_late_and_at_full_rate():
    rig, angles = Rig(), []
    for _ in range(4):
        rig.drive(0, 0.3)
        angles.append(rig.car["steer_rad"])
    assert angles == pytest.approx([0, 0, 0.032, 0.064])


@pytest.mark.parametrize("grip_limit", [False, True])
@pytest.mark.parametrize(("speed", "steer"), [(-0.3, 0.32), (-2, 0.128), (-5, -0.064)])
def test_in_reverse_the_car_rolls_where_its_wheels_point(speed, steer, grip_limit):
    rig = Rig(grip_limit=grip_limit)
    rig.drive(speed, steer, ticks=400)
    heading = rig.car["heading"]
    rig.drive(speed, steer, ticks=100)
    rolling_rad_s = speed * math.tan(steer) / WHEELBASE_M
    assert rig.car["speed_m_s"] == pytest.approx(speed, rel=0.01)
    assert rig.car["yaw_rate"] == pytest.approx(rolling_rad_s, rel=0.01)
    assert rig.car["heading"] - heading == pytest.approx(rolling_rad_s, rel=0.01)


@pytest.mark.parametrize(("euler", "tick_s"), [(True, 0.01), (True, 0.05), (False, 0.05)])
def test_a_slow_car_is_stable_under_any_integrator_and_time_step(euler, tick_s):
    rig = Rig()
    rig.race.session["euler"], rig.race.session["tick_s"] = euler, tick_s
    rig.drive(0.55, 0.16, ticks=500)
    assert rig.car["yaw_rate"] == pytest.approx(0.55 * 0.16 / WHEELBASE_M, rel=0.05)


@pytest.mark.parametrize(("grip_limit", "peak_m_s2"), [(False, 57), (True, GRIP_M_S2)])
def test_only_the_grip_limit_bounds_cornering(grip_limit, peak_m_s2):
    rig, peak = Rig(grip_limit=grip_limit, speeds=8), 0
    for _ in range(200):
        rig.drive(8, 0.4)
        peak = max(peak, rig.car["speed_m_s"] * rig.car["yaw_rate"])
    assert peak == pytest.approx(peak_m_s2, rel=0.01)


def test_a_spin_under_braking_is_bounded_and_ends():
    rig, peak = Rig(speeds=20), 0
    for _ in range(300):
        rig.drive(0, 0.1)
        peak = max(peak, abs(rig.car["yaw_rate"]))
    assert peak == 25
    assert abs(rig.car["yaw_rate"]) < 0.5


def test_the_grip_limit_changes_nothing_within_grip():
    rigs = [Rig(grip_limit=limit) for limit in (False, True)]
    for rig in rigs:
        for steer in (0, 0.1, -0.1, 0.05):
            rig.drive(4, steer, ticks=80)
    assert rigs[0].world.state_bytes() == rigs[1].world.state_bytes()
