import itertools
import math

import pytest
import shapely

from simulation.errors import BadInput
from simulation.f1tenth.analysis import ANALYST
from simulation.f1tenth.maps.model import map_of
from simulation.f1tenth.rules import Rules
from simulation.f1tenth.world import new_race
from tests.f1tenth.rig import Rig, outline, stadium


@pytest.mark.parametrize("way", [1, -1])
def test_a_lap_is_once_round_the_way_that_the_car_started(way):
    rig = Rig(stadium(), [(0, 0, 0 if way > 0 else math.pi)], speeds=4, laps=2)
    rig.follow([*rig.map.centreline[::way]] * 3)
    (outcome,) = rig.world.outcomes()
    assert outcome.finished
    assert outcome.score == pytest.approx(2 * rig.map.length_m, abs=0.001)
    assert outcome.measures["lap_times_s"] == pytest.approx([rig.map.length_m / 4] * 2, rel=0.01)
    assert abs(rig.car["x"]) < 0.05


def test_circling_and_shuttling_at_the_line_earn_nothing():
    rig = Rig(stadium(), [(0, -0.75, 0)])
    for speed in [0.45, -0.45] * 3:
        rig.drive(speed, ticks=200)
    assert rig.drive(0.45, 0.42, ticks=2500)
    assert rig.car["heading"] > 4 * math.pi
    assert rig.car["laps"] == 0
    assert rig.car["raced_m"] == pytest.approx(rig.car["x"], abs=0.01)


def test_turning_round_and_lapping_backwards_earns_less_than_nothing():
    rig = Rig(stadium(walled=False))
    rig.follow([*rig.map.centreline[::-1][5:], *rig.map.centreline[::-1][:20], (5, 0)])
    assert rig.car["laps"] == 0
    assert rig.car["raced_m"] < 10 - rig.map.length_m


def test_hopping_to_the_stretch_alongside_earns_no_lap():
    rig = Rig(stadium(straight_m=40, radius_m=1.3, walled=False))
    rig.follow([(3, 0), (3, 2.6), (-3, 2.6), (-3, 0)] * 4, speed=2)
    assert abs(rig.car["raced_m"]) < 5


def test_a_short_cut_earns_no_more_than_its_length():
    rig = Rig(stadium(straight_m=1, radius_m=8, walled=False), [(0, 7, 0)], speeds=2)
    rig.drive(2, 0.25, ticks=1000)
    assert rig.car["laps"] == 0
    assert rig.car["raced_m"] <= 20.01


def test_a_race_ends_for_a_car_that_gets_nowhere():
    rig = Rig(stadium(), laps=1)
    assert rig.drive(0, ticks=1000)
    assert not rig.drive(0)
    assert rig.world.outcomes()[0].retired == "Made no progress"


def test_starting_again_forgets_all_but_the_noise():
    fresh, used = (Rig(stadium(), [(0, 0, 0), (1, 0, 0)], laps=1, noise=False) for _ in range(2))
    used.drive([6, 1], 0.1, ticks=300)
    used.start_again()
    used.cars["noise"] = fresh.cars["noise"]
    for one, other in zip(ANALYST.state_of(fresh.world), ANALYST.state_of(used.world), strict=True):
        assert one.tobytes() == other.tobytes()


@pytest.mark.parametrize(("room_m", "abreast"), [(1.1, 2), (0.75, 2), (0.4, 1)])
def test_eight_cars_start_clear_of_the_walls_and_of_each_other(room_m, abreast):
    track = map_of(stadium(straight_m=4, radius_m=2, room_m=room_m))
    cars = new_race(track, Rules(), 0, 8).cars
    bodies = [outline(car) for car in cars]
    walls = shapely.multilinestrings(track.walls.reshape(-1, 2, 2))
    assert min(walls.distance(body) for body in bodies) > 0.1
    assert min(a.distance(b) for a, b in itertools.combinations(bodies, 2)) > 0.2
    assert list(cars["grid_m"]) == [1.5 * (slot // abreast) for slot in range(8)]
    assert list(cars["position"]) == list(range(1, 9))


def test_a_map_too_short_for_the_field_says_how_many_it_takes():
    with pytest.raises(BadInput, match="room to start 5 of the 8 cars"):
        new_race(map_of(stadium(straight_m=1, radius_m=1, room_m=0.4)), Rules(), 0, 8)
