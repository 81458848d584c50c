import runpy

import numpy as np
import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from tests.simulation.rig import Rig, shipped


def run(venue, *samples, **options):
    controllers = [f"sample:{name}" for name in samples]
    return racecraft.run("circuit", venue, *controllers, trusted=True, **options).results


@pytest.mark.parametrize("noise", [False, True])
@pytest.mark.parametrize(
    "venue", [*DISCIPLINE.venue_names(), *(f"generated:{seed}" for seed in range(5))]
)
def test_simple_finishes_every_track_unhurt(venue, noise):
    (result,) = run(venue, "simple", laps=2, noise=noise, seed=3)
    assert result.outcome.finished
    assert result.outcome.measures["damage"] == 0
    assert result.detail == ""


@pytest.mark.parametrize("name", DISCIPLINE.venue_names())
def test_simple_gets_going_from_any_angle_against_a_barrier(name):
    controller_class = runpy.run_path((DISCIPLINE.folder / "samples") / "simple.py")["Controller"]
    random = np.random.default_rng(5)
    track = shipped(name)
    for turned_deg in range(0, 360, 45):
        along_m, side = random.uniform(0, track.length_m), random.integers(2)
        barrier_m = np.interp(along_m, track.gates["distance_m"], track.gates["barrier_m"][:, side])
        left_m = (barrier_m - 2.5) * (-1 if side else 1)
        rig = Rig(track).place(along_m=along_m, left_m=left_m, turned_deg=turned_deg)
        controller = controller_class()
        controller.reset({"rules": {"preset": "scr"}})
        while rig.obs["distRaced"] < 100:
            assert rig.seconds < 40, f"stuck at {along_m:.0f} m, turned by {turned_deg} degrees"
            rig.tick(**controller.act(rig.obs))


def test_simple_gets_past_parked_cars():
    *_, simple = run("harbour", "idle", "idle", "idle", "idle", "simple", ticks=3000)
    assert simple.outcome.score > 1000


def test_the_samples_have_several_strengths():
    names = "idle", "novice", "simple", "steady", "fast"
    scores = {name: run("parkland", name)[0].outcome.score for name in names}
    assert scores["idle"] == 0
    assert 3000 < scores["novice"] < scores["simple"] < scores["steady"] < scores["fast"]


def test_a_full_grid_of_twenty_finishes():
    results = run("parkland", *["simple"] * 20, laps=1)
    assert all(result.outcome.finished for result in results)
    assert sorted(result.outcome.position for result in results) == list(range(1, 21))
