"""How the car behaves. The figures in the tables are those measured on the SCR car."""

import math

import pytest

from tests.simulation.rig import Rig, plain, stadium, steady_cornering


def on_plain(surface="asphalt", **placing):
    return Rig(plain(surface)).place(along_m=0, **placing)


def stopped(obs):
    return obs["speedX"] < 1


def test_full_throttle_reaches_the_speeds_of_the_scr_car():
    rig = on_plain()
    for km_h, seconds in [(50, 2.04), (100, 3.53), (200, 8.81), (280, 22.15)]:
        rig.until(lambda obs, km_h=km_h: obs["speedX"] >= km_h, accel=1)
        assert rig.seconds == pytest.approx(seconds, rel=0.05)
    rig.hold(90 - rig.seconds, accel=1)
    assert rig.obs["speedX"] == pytest.approx(301.8, rel=0.01)
    assert rig.obs["gear"] == 6
    assert 94 - rig.obs["fuel"] == pytest.approx(4.1, rel=0.05)


@pytest.mark.parametrize(
    ("km_h", "brake", "metres"),
    [(100.6, 1, 15.8), (200, 0.5, 78.8), (280, 1, 90.1), (280, 0.3, 236)],
)
def test_stopping_distance(km_h, brake, metres):
    assert on_plain(km_h=km_h).until(stopped, brake=brake, gear=0)[1] == pytest.approx(
        metres, rel=0.05
    )


def test_full_brake_locks_the_wheels_and_half_does_not():
    locked = on_plain(km_h=100).hold(0.4, brake=1, gear=0)
    rolling = on_plain(km_h=100).hold(0.4, brake=0.5, gear=0)
    assert list(locked.obs["wheelSpinVel"]) == [0, 0, 0, 0]
    assert min(rolling.obs["wheelSpinVel"]) * 0.3276 * 3.6 > 0.8 * rolling.obs["speedX"]


def test_the_rear_wheels_spin_on_grass():
    front_right, _, rear_right, _ = on_plain("grass").hold(3, accel=1).obs["wheelSpinVel"]
    assert rear_right > 1.5 * front_right


@pytest.mark.parametrize(
    ("surface", "to_100_s", "stop_m"),
    [("dirt", 3.93, 21.5), ("grass", 8.46, 50.1), ("sand", 6.85, 29), ("gravel", 7.47, 29.8)],
)
def test_loose_surfaces_cost_what_they_cost_the_scr_car(surface, to_100_s, stop_m):
    seconds, _ = on_plain(surface).until(lambda obs: obs["speedX"] >= 100, accel=1)
    _, metres = on_plain(surface, km_h=100).until(stopped, brake=1, gear=0)
    assert (seconds, metres) == pytest.approx((to_100_s, stop_m), rel=0.06)


@pytest.mark.parametrize(
    ("km_h", "steer", "gear", "lateral_g"),
    [(40, 1, 1, 1.503), (100, 0.1, 2, 1.008), (100, 0.7, 2, 2.283), (200, 0.2, 5, 2.709)],
)
def test_cornering_saturates_and_downforce_raises_the_limit(km_h, steer, gear, lateral_g):
    turn = steady_cornering(km_h, steer, gear)
    assert turn["yaw_rate"] * turn["km_h"] / 3.6 / 9.81 == pytest.approx(lateral_g, rel=0.05)


def test_braking_moves_grip_to_the_front_and_turning_to_the_outside():
    cruising = on_plain(km_h=100).hold(0.4, gear=0).car["grip_n"]
    braking = on_plain(km_h=100).hold(0.4, brake=0.4, gear=0).car["grip_n"]
    turning_left = on_plain(km_h=100).hold(0.4, steer=0.2, gear=0).car["grip_n"]
    assert braking[0] > cruising[0]
    assert braking[2] < cruising[2]
    assert turning_left[0] > 1.3 * turning_left[1]


def test_left_and_right_are_mirror_images():
    left = on_plain(km_h=120, gear=3).hold(2, steer=0.4, accel=0.6)
    right = on_plain(km_h=120, gear=3).hold(2, steer=-0.4, accel=0.6)
    assert left.car["y"] > 10
    assert (left.car["x"], left.car["y"]) == pytest.approx((right.car["x"], -right.car["y"]))


def test_reverse_gear_drives_backwards():
    rig = on_plain().hold(3, accel=0.5, gear=-1)
    assert rig.obs["speedX"] < -20
    assert rig.obs["gear"] == -1


def test_the_engine_revs_to_its_limiter_in_neutral_or_with_the_clutch_down():
    for action in ({"gear": 0}, {"gear": 1, "clutch": 1}):
        rig = on_plain()
        assert rig.obs["rpm"] == pytest.approx(942.478)
        rig.hold(1, accel=1, **action)
        assert rig.obs["rpm"] == pytest.approx(9584, abs=1)
        assert rig.obs["speedX"] == 0


def test_a_shift_cuts_the_drive_unless_the_driver_works_the_clutch():
    cut = on_plain(km_h=80, gear=1).hold(0.14, accel=1, gear=2)
    worked = on_plain(km_h=80, gear=1).hold(0.14, accel=1, gear=2, clutch=0.1)
    assert cut.obs["gear"] == 2
    assert cut.obs["speedX"] < 80 < worked.obs["speedX"] - 3


def test_an_empty_tank_retires_the_car_unless_fuel_is_off():
    for fuel, retired in ((True, "Out of fuel"), (False, "")):
        rig = Rig(plain(), fuel=fuel).place(along_m=0)
        rig.cars["fuel_l"] = 0.05
        rig.hold(10, accel=1)
        assert rig.world.outcomes()[0].retired == retired


def test_a_parked_car_stays_put_on_a_bank():
    rig = Rig(stadium(bank=15)).hold(20)
    assert rig.obs["distRaced"] == 0
    assert rig.obs["trackPos"] == pytest.approx(1 / 3)


def test_banking_helps_to_turn_the_car():
    def heading_after(bank):
        rig = Rig(stadium(width=100, bank=bank)).place(along_m=0, km_h=100)
        return rig.hold(1, steer=0.5, gear=0).car["heading"]

    assert heading_after(15) > 1.1 * heading_after(0) > heading_after(-15)


def test_a_slipstream_cuts_drag():
    rig = Rig(plain(), cars=3)
    rig.place(0, along_m=10, km_h=250).place(1, along_m=0, km_h=250)
    rig.place(2, along_m=0, left_m=20, km_h=250)
    for _ in range(50):
        rig.tick(*[{"gear": 0}] * 3)
    leader, follower, alone = rig.race.observations["speedX"]
    assert leader == pytest.approx(alone)
    assert 250 - follower < 0.7 * (250 - alone)


def test_a_spinning_car_comes_to_rest():
    rig = on_plain(km_h=200, turned_deg=0)
    rig.cars["yaw_rate"] = 8
    rig.hold(15, brake=1, gear=0)
    assert math.hypot(rig.car["vx"], rig.car["vy"]) == 0
