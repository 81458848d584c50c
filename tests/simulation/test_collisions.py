import itertools
import math

import numpy as np
import pytest

from simulation.circuit.discipline import DISCIPLINE
from tests.simulation.rig import Rig, shipped, stadium


def towards_the_wall(km_h, angle_deg, **rules):
    reach_m = 2.26 * math.sin(math.radians(angle_deg)) + 0.97 * math.cos(math.radians(angle_deg))
    rig = Rig(stadium(width=20), **rules)
    return rig.place(along_m=0, left_m=9.95 - reach_m, turned_deg=angle_deg, km_h=km_h)


@pytest.mark.parametrize(
    ("km_h", "angle_deg", "damage"),
    [(30.1, 90, 349), (149, 90, 8570), (99.4, 45, 848), (99.4, 30, 211)],
)
def test_a_barrier_does_the_damage_that_it_does_to_the_scr_car(km_h, angle_deg, damage):
    rig = towards_the_wall(km_h, angle_deg).hold(0.5, gear=0)
    assert rig.obs["damage"] == pytest.approx(damage, rel=0.05)


def test_a_glancing_car_turns_parallel_and_slides_on():
    rig = towards_the_wall(99.4, 20).hold(0.5, gear=0)
    assert abs(rig.obs["angle"]) < 0.05
    assert 85 < rig.obs["speedX"] < 94


def test_a_hard_enough_crash_wrecks_the_car_unless_damage_is_off():
    wrecked = towards_the_wall(170, 90)
    assert wrecked.tick() is False
    assert wrecked.world.outcomes()[0].retired == "Wrecked"
    assert not wrecked.world.outcomes()[0].finished

    spared = towards_the_wall(170, 90, damage=False)
    assert spared.tick() is True
    assert spared.obs["damage"] > 10_000


def test_running_into_a_parked_car_shares_the_speed_and_hurts_the_nose_more():
    rig = Rig(stadium(), cars=2).place(0, along_m=0, km_h=59).place(1, along_m=4.6)
    rig.hold(0.1, gear=0)
    assert rig.cars["damage"] == pytest.approx([1142, 761], rel=0.05)
    assert rig.cars["vx"] * 3.6 == pytest.approx([29.5, 29.5], abs=1)


@pytest.mark.parametrize("gap_m", np.linspace(20, 23.4, 8))
def test_cars_do_not_pass_through_each_other_head_on_at_top_speed(gap_m):
    rig = Rig(stadium(), cars=2, damage=False)
    rig.place(0, along_m=0, km_h=300).place(1, along_m=gap_m, turned_deg=180, km_h=300)
    rig.hold(0.5)
    assert rig.cars["x"][0] < rig.cars["x"][1]


def test_cars_on_a_bridge_do_not_touch_those_beneath():
    track = shipped("crossover")
    along_m = np.arange(0, track.length_m, 0.5)
    x, y = (np.interp(along_m, track.gates["distance_m"], track.gates[axis]) for axis in "xy")
    half = len(along_m) // 2
    apart_m = np.hypot(x[:half, None] - x[half:], y[:half, None] - y[half:])
    apart_m[along_m[half:] - along_m[:half, None] < 200] = np.inf
    apart_m[along_m[half:] - along_m[:half, None] > track.length_m - 200] = np.inf
    upper, lower = np.unravel_index(apart_m.argmin(), apart_m.shape)
    assert apart_m.min() < 1

    rig = Rig(track, cars=2)
    rig.place(0, along_m=along_m[upper] - 10, km_h=72).place(
        1, along_m=along_m[half + lower] - 10, km_h=72
    )
    rig.hold(1, gear=0)
    assert list(rig.cars["damage"]) == [0, 0]
    assert rig.cars["raced_m"].min() > 15


def test_a_retired_car_is_no_obstacle_and_is_not_sensed():
    rig = Rig(stadium(), cars=2).place(0, along_m=0, km_h=100).place(1, along_m=20)
    rig.world.retire(1)
    rig.hold(2, gear=0)
    assert rig.obs["damage"] == 0
    assert min(rig.obs["opponents"]) == 200


@pytest.mark.parametrize("name", DISCIPLINE.venue_names())
def test_twenty_wild_cars_stay_inside_the_barriers_and_out_of_each_other(name):
    random = np.random.default_rng(3)
    rig = Rig(shipped(name), cars=20, damage=False)
    gates, cars = rig.track.gates, rig.cars
    for index in range(20):
        rig.place(index, along_m=400 + 12 * index, km_h=random.uniform(50, 300))
    for tick in range(1200):
        if tick % 40 == 0:
            actions = [
                {"accel": 1, "steer": random.uniform(-1, 1), "gear": random.choice([-1, 1, 2, 3])}
                for _ in cars
            ]
        rig.tick(*actions)
        barriers = [
            np.interp(cars["from_line_m"], gates["distance_m"], gates["barrier_m"][:, side])
            for side in (0, 1)
        ]
        assert (cars["offset_m"] < barriers[0]).all()
        assert (-cars["offset_m"] < barriers[1]).all()
        assert np.hypot(cars["vx"], cars["vy"]).max() < 90
        if tick % 20 == 0:
            places = zip(cars["x"], cars["y"], strict=True)
            assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 1.5
    assert np.median(cars["damage"]) > 500
