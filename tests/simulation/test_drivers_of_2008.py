"""The samples `cultural`, `hacked` and `longest-ray`, against their paper's descriptions."""

import numpy as np
import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.training.source import joined
from tests.simulation.rig import Rig, shipped, stadium

THREE = ["cultural", "hacked", "longest-ray"]


def driver(name, preset="2008", **parameters):
    module = {}
    exec(joined(DISCIPLINE.sample(name)), module)
    module["PARAMETERS"] |= parameters
    controller = module["Controller"]()
    controller.reset({"rules": {"preset": preset}})
    return controller


def seeing(left=0, metres=60.0, **readings):
    """With one long range finder, so many to the left."""
    track = np.full(19, 10.0)
    track[9 - left] = metres
    usual = {"angle": 0.0, "trackPos": 0.0, "speedX": 80.0, "gear": 2.0, "rpm": 6000.0}
    return usual | {"track": track} | readings


def pedals(action):
    return action["accel"], action["brake"]


@pytest.mark.parametrize("left", [0, 1, -4, 9])
def test_cultural_keeps_to_the_limit_for_its_angle_and_coasts_just_above(left):
    cultural = driver("cultural", speed_limits=list(range(200, 100, -10)))
    limit = 200 - 10 * abs(left)
    actions = [cultural.act(seeing(left, speedX=limit + over)) for over in (-1, 10, 11)]
    assert list(map(pedals, actions)) == [(1, 0), (0, 0), (0, 1)]
    assert actions[0]["steer"] == pytest.approx(left / 9)


def test_cultural_minds_being_stuck_then_the_wrong_way_then_the_road():
    cultural = driver("cultural")
    off_to_the_left = cultural.act(seeing(trackPos=1.5))
    assert off_to_the_left["steer"] < 0 < off_to_the_left["brake"]
    assert cultural.act(seeing(trackPos=1.5, angle=2.0))["steer"] == 1
    gears = [cultural.act(seeing(trackPos=1.5, angle=2.0, speedX=0.0))["gear"] for _ in range(160)]
    assert gears == [2] * 61 + [-1] * 90 + [2] * 9


@pytest.mark.parametrize("name", ["harbour", "parkland", "quarry"])
def test_cultural_gets_going_from_any_angle_against_a_barrier(name):
    random, track = np.random.default_rng(5), shipped(name)
    for turned_deg in range(0, 360, 45):
        along_m, side = random.uniform(0, track.length_m), random.integers(2)
        barrier_m = np.interp(along_m, track.gates["distance_m"], track.gates["barrier_m"][:, side])
        left_m = (barrier_m - 2.5) * (-1 if side else 1)
        rig = Rig(track).place(along_m=along_m, left_m=left_m, turned_deg=turned_deg)
        cultural = driver("cultural", "scr")
        while rig.obs["distRaced"] < 60:
            assert rig.seconds < 40, f"stuck at {along_m:.0f} m, turned by {turned_deg} degrees"
            rig.tick(**cultural.act(rig.obs))


@pytest.mark.parametrize(
    ("metres", "position", "accelerates_below"), [(100, 0.15, 250), (100, 0.16, 167), (99, 0, 50)]
)
def test_hacked_has_the_published_target_speeds(metres, position, accelerates_below):
    hacked = driver("hacked")
    for speed, accel in (accelerates_below - 1, 1), (accelerates_below, 0):
        assert pedals(hacked.act(seeing(0, metres, trackPos=position, speedX=speed))) == (accel, 0)


def test_hacked_brakes_to_105_when_the_road_ends_within_sight():
    hacked = driver("hacked")
    assert [hacked.act(seeing(speedX=speed))["brake"] for speed in (105, 106)] == [0, 1]


def test_hacked_steers_gently_and_the_less_the_faster_it_goes():
    def steer(**readings):
        return driver("hacked").act(seeing(**readings))["steer"]

    assert steer(trackPos=0.15) == steer(angle=0.004) == 0
    assert steer(trackPos=0.5) == pytest.approx(-0.38 * 0.5)
    assert 0 < steer(angle=1, speedX=250) < steer(angle=1, speedX=100) < steer(angle=1, speedX=0)
    assert steer(angle=1, speedX=0) == 0.35


def test_longest_ray_heads_for_the_free_road_and_goes_faster_the_more_there_is():
    act = driver("longest-ray").act
    assert act(seeing(2))["steer"] == -act(seeing(-2))["steer"] > act(seeing(1))["steer"] > 0
    short, long = (act(seeing(0, metres, speedX=140)) for metres in (15, 95))
    assert (short["accel"], short["brake"] > 0, long["accel"] > 0) == (0, True, True)


def test_the_gearbox_rests_after_each_change():
    hacked, rig, changes = driver("hacked"), Rig(stadium(3000), preset="2008"), []
    for tick in range(750):
        action = hacked.act(rig.obs)
        if action["gear"] != rig.obs["gear"]:
            changes.append(tick)
        rig.tick(**action)
    assert rig.obs["gear"] >= 5
    assert np.diff(changes[1:]).min() > 20


@pytest.mark.parametrize("name", THREE)
def test_the_preset_hardly_matters(name):
    scr, old = (
        racecraft.run(
            "circuit", "parkland", f"sample:{name}", ticks=2000, preset=preset, trusted=True
        ).results[0]
        for preset in ("scr", "2008")
    )
    assert 900 < scr.outcome.score == pytest.approx(old.outcome.score, rel=0.05)
