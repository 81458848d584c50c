import itertools
import math

import numpy as np
import pytest
import shapely

from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.maps.model import map_of
from simulation.f1tenth.state import CRASHED, HIT_CAR, HIT_WALL, PARAMS, RAMMED
from simulation.timing.state import RACING
from tests.f1tenth.rig import WHEELBASE_M, Rig, outline, stadium, venue

# 1 mm thick, across the x axis at 3 m.
SHEET = venue([(3, -99), (3, 99), (3.001, 99), (3.001, -99)])


def test_a_wall_ends_the_run_of_a_car_that_hits_it_and_keeps_its_heading():
    rig = Rig(SHEET, [(0, 0, 0.5)])
    assert not rig.drive(3, ticks=300)
    (outcome,) = rig.world.outcomes()
    assert (outcome.retired, outcome.finished, outcome.measures["damage"]) == ("Crashed", False, 1)
    assert (rig.car["heading"], rig.car["speed_m_s"]) == (0.5, 0)


def test_against_walls_a_car_is_as_long_as_its_wheelbase_and_can_back_away():
    rig = Rig(SHEET, crash="continue")
    assert rig.drive(3, ticks=1000)
    assert rig.car["x"] == pytest.approx(3 - WHEELBASE_M / 2, abs=0.002)
    assert rig.car["damage"] == 1
    rig.drive(-1, ticks=200)
    assert rig.car["x"] < 2


@pytest.mark.parametrize(("gap_m", "state"), [(0.003, RACING), (-0.003, CRASHED)])
def test_a_post_is_cleared_by_millimetres(gap_m, state):
    y = PARAMS["width"] / 2 + gap_m
    rig = Rig(venue([(3, y), (2.99, y + 0.01), (3.01, y + 0.01)]), speeds=20)
    rig.drive(20, ticks=40)
    assert rig.car["state"] == state


@pytest.mark.parametrize("tick_s", [0.01, 0.1])
def test_no_speed_or_angle_takes_a_car_through_a_thin_wall(tick_s):
    random = np.random.default_rng(0)
    for _ in range(40):
        rig = Rig(SHEET, [(*random.uniform(0, 2, 2), random.uniform(-1.4, 1.4))], crash="continue")
        rig.race.session["tick_s"], rig.car["speed_m_s"] = tick_s, random.uniform(10, 20)
        rig.drive(20, ticks=150)
        assert rig.car["damage"]
        assert outline(rig.car, WHEELBASE_M).bounds[2] <= 3 or abs(rig.car["y"]) > 99


def test_a_car_slides_over_the_joints_of_a_wall():
    rig = Rig(SHEET, [(2.7, 0, math.pi / 2 - 0.05)], speeds=5, crash="continue")
    rig.drive(5, ticks=300)
    assert rig.car["damage"]
    assert rig.car["y"] > 13


def test_a_brawl_leaves_nothing_overlapping_and_nobody_outside():
    random = np.random.default_rng(1)
    poses = [(x, y, random.uniform(0, 7)) for x in (-1.2, -0.4, 0.4, 1.2) for y in (-0.4, 0.4)]
    room = shapely.Polygon([(-2, -1), (2, -1), (3, 0), (2, 1), (0, 0.8), (-2, 1)])
    rig = Rig(venue(room.exterior.coords), poses, crash="continue")
    for _ in range(40):
        speeds, steers = random.uniform(-5, 20, 8), random.uniform(-0.5, 0.5, 8)
        for _ in range(6):
            rig.drive(speeds, steers, ticks=7)
            assert all(room.contains(outline(car, WHEELBASE_M)) for car in rig.cars)
            bodies = [outline(car) for car in rig.cars]
            assert not any(a.overlaps(b) for a, b in itertools.combinations(bodies, 2))
    assert rig.cars["damage"].sum() > 40


def test_contact_adds_no_energy():
    random, hits = np.random.default_rng(2), 0
    for _ in range(300):
        poses = [(x, random.uniform(-0.3, 0.3), random.uniform(0, 7)) for x in (2.05, 2.72)]
        speeds = random.uniform(-5, 19, 2).round(3)
        rig = Rig(SHEET, poses, speeds, crash="continue")
        rig.drive(speeds)
        hits += (rig.cars["flags"] & (HIT_CAR | HIT_WALL)).any()
        assert (rig.cars["speed_m_s"] ** 2).sum() <= (speeds**2).sum() + 1e-9
        assert not rig.cars["yaw_rate"].any()
    assert hits > 50


def test_cars_that_meet_head_on_at_top_speed_stop_nose_to_nose():
    for start_m in np.linspace(3, 3.4, 9):
        rig = Rig(poses=[(0, 0, 0), (start_m, 0, math.pi)], speeds=20, crash="continue")
        rig.drive(20, ticks=30)
        assert np.diff(rig.cars["x"])[0] == pytest.approx(PARAMS["length"], abs=0.005)
        assert rig.cars["y"] == pytest.approx(0, abs=1e-6)


def test_a_nudge_pushes_a_parked_car_along_and_puts_nobody_out():
    rig = Rig(poses=[(0, 0, 0), (2, 0, 0)])
    rig.drive([1.5, 0], ticks=400)
    assert rig.race.active.all()
    assert rig.cars["x"][1] > 2.1
    assert np.diff(rig.cars["x"])[0] >= PARAMS["length"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_car_that_rams_is_out_and_at_once_out_of_the_way(order):
    rig = Rig(stadium(), [(-8, 0, 0), (-5, 0, 0), (-3, 0, 0)][::order], [2, 8, 2][::order])
    rig.drive([2, 8, 2][::order], ticks=300)
    assert list(rig.cars["state"]) == [RACING, RAMMED, RACING]
    behind, wreck, _ = rig.cars[::order]
    assert behind["x"] > wreck["x"]
    assert behind["damage"] == 0


def test_a_car_that_comes_the_wrong_way_is_at_fault_however_slow():
    rig = Rig(stadium(), [(0, 0, 0), (5, 0, 0)])
    rig.drive([6, -1], ticks=150)
    assert list(rig.cars["state"]) == [RACING, RAMMED]


def test_a_car_that_is_pushed_into_a_wall_drives_on():
    rig = Rig(stadium(), [(-8, 0.9, 0), (-8.2, 0, 0.5)], speeds=[3, 4])
    flags = 0
    for _ in range(80):
        rig.drive([3, 4])
        flags |= rig.car["flags"]
    assert flags & HIT_WALL
    assert rig.car["state"] == RACING


def test_cars_pass_over_and_under_each_other_at_a_bridge_between_railings():
    place = DISCIPLINE.load_venue("crossover")
    track = map_of(place)
    (crossing,) = track.bridges
    before = track.centreline[np.subtract(crossing, 6)]
    poses = np.column_stack([before, np.angle((track.centreline[[*crossing]] - before) @ [1, 1j])])
    rig = Rig(place, poses, speeds=3, noise=False)
    rig.drive(3, ticks=75)
    assert outline(rig.cars[0]).overlaps(outline(rig.cars[1]))
    assert not rig.cars["damage"].any()
    scans = rig.race.observations["scan"]
    assert scans[:, [179, 900]] == pytest.approx(np.full((2, 2), 1.1), abs=0.03)
    assert scans.min() > 1
