"""What a circuit car sees, and what it is told beside."""

import hashlib
import math

import numpy as np
import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.gates import locate
from simulation.circuit.presets import EYE_HEIGHT_M, FOV_DEG
from simulation.circuit.rules import Rules, Setup
from simulation.circuit.samples.sighted import Controller, colour_number
from simulation.circuit.timing import place_on_track
from simulation.circuit.vision.scenery import UNDERSIDE
from simulation.circuit.vision.sight import DAYLIGHT, Windscreens, look
from simulation.circuit.world import new_race
from simulation.errors import BadInput
from simulation.match import info_for
from simulation.results import MatchSpec
from tests.learning.rig import make
from tests.simulation.rig import shipped, stadium

BLIND = {"vision": True, "range_finders": False}
FOCAL = 32 / math.tan(math.radians(FOV_DEG / 2))


class Tour:
    """Cars put anywhere on a track."""

    def __init__(self, track, cars=1):
        rules = Rules(vision=True)
        self.gates, self.race = track.gates, new_race(track, rules, 0, [Setup()] * cars)
        self.sight = Windscreens(track, rules, cars).sight(self.race)

    def put(self, index, distance_m, left_m=0.0, turned=0.0):
        car, distances_m = self.race.cars[index], self.gates["distance_m"]
        x, y, heading = (
            np.interp(distance_m, distances_m, self.gates[name]) for name in ("x", "y", "heading")
        )
        car["x"], car["y"] = x - left_m * math.sin(heading), y + left_m * math.cos(heading)
        car["heading"], car["cell"] = heading + turned, distances_m[1:].searchsorted(distance_m)
        car["sin"], car["cos"] = math.sin(heading + turned), math.cos(heading + turned)
        place_on_track(self.race, car)
        return self

    def image(self):
        look(self.sight)
        return self.sight.observations[0, -64 * 64 * 3 :].reshape(64, 64, 3).astype(int)


@pytest.fixture(scope="module")
def is_road():
    driver = Controller()
    spec = MatchSpec("circuit", None, DISCIPLINE.rules(BLIND), 0, ("a",))
    driver.reset(info_for(DISCIPLINE, spec, 0, {}))
    return lambda image: driver.is_road[colour_number(image)]


def is_car(image):
    return (image[..., 0] > 170) & (image[..., 2] == 0)


@pytest.mark.parametrize("place", [(100, 2, 0.3), (490, -4, 0), (600, 0, -0.5), (700, 9, 3)])
def test_the_road_is_where_the_physics_has_it_even_amid_a_run_off_of_asphalt(is_road, place):
    tour = Tour(stadium(width=12, side=30, verge={"side_surface": "asphalt"})).put(0, *place)
    seen, car, checked = is_road(tour.image()), tour.race.cars[0], []
    for row, column in np.ndindex(30, 64):
        ahead = EYE_HEIGHT_M * FOCAL / (row + 2.5)
        left = ahead * (31.5 - column) / FOCAL
        x, y = car["x"] + ahead * car["cos"] - left * car["sin"], car["y"] + ahead * car["sin"]
        offset_m = abs(locate(tour.gates, int(car["cell"]), x, y + left * car["cos"])[2])
        if abs(offset_m - 5.75) > 0.1:  # the white line's inner edge
            checked.append(offset_m < 5.75)
            assert seen[34 + row, column] == checked[-1]
    assert set(checked) == {True, False}


@pytest.mark.parametrize("name", ["highlands", "speedway", "crossover", "quarry", "generated:3"])
def test_the_camera_rides_the_hills_and_banking_with_no_hole_in_the_road(is_road, name):
    tour = Tour(shipped(name))
    for distance_m in np.arange(0, tour.gates["distance_m"][-1], 17):
        image = tour.put(0, distance_m).image()
        assert is_road(image[48:]).all()
        assert not is_road(image[:20, 28:36]).all()


def test_banking_tilts_the_horizon():
    sky = (Tour(stadium(bank=15)).put(0, 100).image() == DAYLIGHT.sky).all(axis=2).sum(axis=0)
    assert math.degrees(math.atan((sky[28] - sky[0]) / 28)) == pytest.approx(15, abs=2)


def test_a_bridge_is_overhead_and_hides_a_car_on_it():
    tour = Tour(shipped("crossover"), cars=2)
    gates = tour.gates
    along_m = np.arange(0, gates["distance_m"][-1], 4)
    x, y, z = (np.interp(along_m, gates["distance_m"], gates[n]) for n in ("x", "y", "height_m"))
    apart = np.hypot(x - x[:, None], y - y[:, None]) + 1e3 * (z - z[:, None] < 4)
    under_m, over_m = along_m[list(np.unravel_index(apart.argmin(), apart.shape))]
    image = tour.put(0, under_m - 12).put(1, over_m).image()
    assert np.abs(image[3, 32] - np.multiply(UNDERSIDE, DAYLIGHT.ambient)).max() <= 1
    assert not is_car(image).any()
    assert is_car(tour.put(0, over_m - 12).image()).any()


def test_other_cars_show_on_their_side_until_they_retire():
    tour = Tour(stadium(), cars=2).put(0, 100)
    assert not is_car(tour.put(1, 90).image()).any()
    assert is_car(tour.put(1, 112, left_m=3).image()).nonzero()[1].max() < 30
    tour.race.active[1] = False
    assert not is_car(tour.image()).any()


def test_the_bits_are_the_same_on_every_processor():
    env = make("Circuit", venue="highlands", vision=True, agents=3, action_repeat=300)
    env.reset(seed=0)
    images = env.step(np.full((3, 2), [0, 0.5], np.float32))[0]
    assert hashlib.sha256(images).hexdigest()[:16] == "a3c4cf28bd17f98a"


@pytest.mark.parametrize("preset", ["scr", "2008"])
def test_vision_only_adds_the_image_and_without_range_finders_nothing_tells_of_the_road(preset):
    sensed = []
    for rules in {}, {"vision": True}, BLIND:
        env = make("Circuit", preset=preset, action_repeat=99, noise=True, **rules).unwrapped
        env.reset(seed=1)
        env.step({"accel": 0.5})
        sensed.append(env.sensors())
    plain, both, blind = sensed
    np.testing.assert_equal(both, plain | {"image": blind["image"]})
    np.testing.assert_equal(blind, {name: both[name] for name in blind})
    own = "curLapTime damage fuel gear lastLapTime racePos rpm speedX speedY wheelSpinVel image"
    assert set(blind) - {"speedZ", "z"} == set(own.split())


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"range_finders": "off"}, "range_finders off and vision off"),
        ({"image_width": 96}, "need the rule vision"),
        ({"vision": "on", "image_height": 257}, "image_height: .* 256"),
        ({"vision": "on", "image_width": 15}, "image_width: .* 16"),
    ],
)
def test_impossible_rules_are_named(rules, message):
    with pytest.raises(BadInput, match=message):
        DISCIPLINE.rules(rules)


@pytest.mark.parametrize("name", ["quarry", "highlands"])
def test_the_sample_laps_by_sight_nearly_as_fast_as_the_simple_one(name):
    sighted, simple = (
        racecraft.run("circuit", name, f"sample:{sample}", laps=1, trusted=True, **rules).results[0]
        for sample, rules in (("sighted", BLIND), ("simple", {}))
    )
    assert sighted.outcome.finished
    assert (
        sighted.outcome.measures["finish_time_s"] < 1.2 * simple.outcome.measures["finish_time_s"]
    )
