import math

import numpy as np
import pytest

from simulation.circuit.discipline import DISCIPLINE
from tests.simulation.rig import Rig, shipped, stadium


def test_signs_and_units_are_those_of_scr():
    rig = Rig(stadium(width=20)).place(along_m=50, left_m=5, turned_deg=-10, km_h=90, gear=2)
    obs = rig.obs
    assert obs["trackPos"] == pytest.approx(0.5)
    assert obs["angle"] == pytest.approx(math.radians(10))  # the nose points right
    assert obs["distFromStart"] == pytest.approx(50)
    assert obs["speedX"] == pytest.approx(90)
    assert obs["track"][0] == pytest.approx(5 / math.cos(math.radians(10)))  # -90 is left
    assert obs["track"][9] == pytest.approx(15 / math.sin(math.radians(10)))
    assert obs["track"][8] == 200
    assert obs["rpm"] == pytest.approx(25 / 0.3276 * 1.9 * 4.5 * 10)
    assert (obs["fuel"], obs["gear"], obs["racePos"]) == (94, 2, 1)

    rig.hold(0.1, steer=1)
    assert rig.car["yaw_rate"] > 0
    assert obs["curLapTime"] == pytest.approx(0.1)


def test_the_grid_is_two_staggered_columns_with_pole_on_the_inside():
    rig = Rig(stadium(), cars=4)
    observations = rig.race.observations
    assert rig.track.length_m - observations["distFromStart"] == pytest.approx([25, 35, 45, 55])
    assert observations["trackPos"] == pytest.approx([1 / 3, -1 / 3, 1 / 3, -1 / 3])
    assert list(observations["racePos"]) == [1, 2, 3, 4]
    assert list(observations["distRaced"]) == [0, 0, 0, 0]


def test_off_the_road_the_range_finders_read_minus_one():
    obs = Rig(stadium(width=10, side=10)).place(along_m=0, left_m=-7).obs
    assert obs["trackPos"] == pytest.approx(-1.4)
    assert set(obs["track"]) == set(obs["focus"]) == {-1}


def nearest_edge(edges, x, y, direction):
    """The plain way: every ray against every piece of both edges."""
    starts = np.vstack([edges[:-1, :2], edges[:-1, 2:]]) - (x, y)
    spans = np.vstack([edges[1:, :2], edges[1:, 2:]]) - (x, y) - starts
    dx, dy = math.cos(direction), math.sin(direction)
    with np.errstate(all="ignore"):
        across = dx * spans[:, 1] - dy * spans[:, 0]
        along_ray = (starts[:, 0] * spans[:, 1] - starts[:, 1] * spans[:, 0]) / across
        along_piece = (starts[:, 0] * dy - starts[:, 1] * dx) / across
    return along_ray[(along_ray >= 0) & (along_piece >= 0) & (along_piece <= 1)].min(initial=200)


@pytest.mark.parametrize(
    "name", [n for n in DISCIPLINE.venue_names() if n != "crossover"] + ["generated:4"]
)
def test_range_finders_at_any_angles_agree_with_plain_geometry(name):
    random = np.random.default_rng(7)
    angles = random.uniform(-180, 180, 19).tolist()
    rig = Rig(shipped(name), angles=angles)
    for along_m in [0.1, -0.1, *random.uniform(0, rig.track.length_m, 60)]:
        rig.place(
            along_m=along_m, left_m=random.uniform(-4.9, 4.9), turned_deg=random.uniform(0, 360)
        )
        car = rig.car
        expected = [
            nearest_edge(rig.track.edges, car["x"], car["y"], car["heading"] - math.radians(angle))
            for angle in angles
        ]
        assert rig.obs["track"] == pytest.approx(expected, abs=1e-6)


def test_range_finders_follow_a_true_arc_to_a_centimetre():
    rig = Rig(stadium(radius_m=30, width=10))
    for along_m in np.linspace(520, 550, 20):
        obs = rig.place(along_m=along_m).obs
        assert obs["track"][[0, 18]] == pytest.approx([5, 5], abs=0.01)
        assert obs["track"][9] == pytest.approx(math.sqrt(35**2 - 30**2), abs=0.03)


@pytest.mark.parametrize("sector", range(36))
def test_opponent_sectors_run_clockwise_from_behind(sector):
    right_of_nose = math.radians(-175 + 10 * sector)
    rig = Rig(stadium(width=100), cars=3).place(0, along_m=0, turned_deg=30)
    for index, distance_m in ((1, 40), (2, 25)):
        bearing = math.radians(30) - right_of_nose
        rig.place(
            index, along_m=distance_m * math.cos(bearing), left_m=distance_m * math.sin(bearing)
        )
    assert rig.obs["opponents"] == pytest.approx([25 if s == sector else 200 for s in range(36)])


def test_focus_gives_one_reading_a_second_around_the_angle_asked_for():
    rig = Rig(stadium(width=20)).place(along_m=0, left_m=4)
    readings = {}
    for tick in range(1, 102):
        rig.tick(focus=-60)
        if rig.obs["focus"][0] != -1:
            readings[tick] = list(rig.obs["focus"])
    assert list(readings) == [1, 51, 101]
    assert readings[51] == pytest.approx([6 / math.sin(math.radians(a)) for a in range(62, 57, -1)])


def test_noise_has_the_scr_deviations_and_spares_the_other_sensors():
    rig = Rig(stadium(width=20), noise=True).place(along_m=0)
    samples = np.array([(rig.tick(), rig.obs.copy())[1] for _ in range(1000)])
    assert (samples["track"][:, 0] / 10).std() == pytest.approx(0.1, rel=0.1)
    assert (samples["track"][:, 0] / 10).mean() == pytest.approx(1, abs=0.015)
    assert (samples["opponents"] / 200).std() == pytest.approx(0.02, rel=0.05)
    assert samples["trackPos"].std() == 0
