import numpy as np
import pytest

import racecraft
from benchmarks.champion import outcomes
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.training.champion import ALONE, IN_TRAFFIC
from simulation.training.source import joined
from tests.simulation.rig import Rig, shipped


def champion_in(source):
    names = {}
    exec(source, names)
    return names


@pytest.fixture(scope="module")
def sample():
    return champion_in(joined(DISCIPLINE.sample("champion")))


def drive(sample, rig, is_there, seconds):
    controller, names = sample["Controller"](), rig.obs.dtype.names
    controller.reset({"rules": {"preset": "scr", "noise": False}})
    while not is_there():
        assert rig.seconds < seconds
        rig.tick(**controller.act(dict(zip(names, rig.obs.item(), strict=True))))
    return controller.memory


@pytest.mark.parametrize("rules", [{}, {"noise": True, "countdown": True}])
def test_it_laps_unhurt_and_is_quicker_once_it_knows_the_track(rules):
    tracks = [*DISCIPLINE.venue_names(), "generated:3", "generated:4"]
    for track, outcome in zip(tracks, outcomes(tracks, laps=2, **rules), strict=True):
        first_s, second_s = outcome.measures["lap_times_s"]
        assert outcome.measures["damage"] == 0, track
        assert second_s < first_s - 4, track  # the standing start alone costs less on a road


def test_its_map_has_the_track_s_bends_grip_and_bank(sample):
    track = shipped("quarry")
    rig = Rig(track, angles=list(sample["ANGLES"]))
    memory = drive(sample, rig, lambda: rig.obs["lastLapTime"] > 0, 70)
    assert memory["length"] == pytest.approx(track.length_m, abs=0.1)

    nodes, gates = int(memory["nodes"]), track.gates
    places_m = np.arange(nodes) * memory["spacing"]
    headings = np.interp(places_m + memory["spacing"] / 2, gates["distance_m"], gates["heading"])
    bends = np.diff(headings) / memory["spacing"]
    assert memory["bends"][1:nodes] == pytest.approx(bends, abs=0.003)
    grip = track.surfaces[gates["road"][0]]["grip"]
    assert np.median(memory["grips"][:nodes]) == pytest.approx(grip, rel=0.02)
    banks = np.interp(places_m, gates["distance_m"], gates["bank_sin"])
    assert np.corrcoef(memory["banks"][:nodes], banks)[0, 1] > 0.8


@pytest.mark.parametrize("turned_deg", [90, 135, 180, 225])
def test_it_gets_going_from_against_a_wall(sample, turned_deg):
    track = shipped("harbour")
    left_m = np.interp(700, track.gates["distance_m"], track.gates["barrier_m"][:, 0]) - 2.5
    rig = Rig(track, angles=list(sample["ANGLES"]))
    rig.place(along_m=700, left_m=left_m, turned_deg=turned_deg)
    drive(sample, rig, lambda: rig.obs["distRaced"] > 50, 20)
    assert rig.obs["damage"] < 500


@pytest.mark.parametrize("left_m", [-3, 0, 3])
def test_at_full_speed_it_misses_a_car_that_has_stopped(sample, left_m):
    rig = Rig(shipped("speedway"), cars=2, angles=list(sample["ANGLES"]))
    rig.place(1, along_m=200, left_m=left_m).place(0, along_m=-100, km_h=280, gear=6)
    drive(sample, rig, lambda: 250 < rig.obs["distFromStart"] < 500, 7)
    assert rig.obs["damage"] == 0


@pytest.mark.parametrize("preset", ["scr", "2008"])
def test_from_last_on_the_grid_it_passes_everyone_without_contact(preset):
    field = ["sample:idle", "sample:novice", "sample:simple", "sample:idle", "sample:champion"]
    match = racecraft.run("circuit", "parkland", *field, ticks=1500, preset=preset, trusted=True)
    outcome = match.results[-1].outcome
    assert (outcome.position, outcome.measures["damage"]) == (1, 0)


def test_it_finishes_from_the_back_of_twenty_of_its_kind():
    (outcome,) = outcomes(["parkland"], rivals=["champion"] * 19, laps=2)
    assert outcome.finished
    assert outcome.measures["damage"] < 500


def test_plain_python_plans_and_overtakes_exactly_as_the_compiled_policy_does():
    rules = {"ticks": 3500, "noise": True}
    (compiled,) = outcomes(["quarry"], rivals=["hacked"], **rules)
    match = racecraft.run("circuit", "quarry", "sample:hacked", "sample:champion", **rules)
    assert compiled.measures["lap_times_s"]
    assert match.results[1].outcome.score == compiled.score


@pytest.mark.parametrize("opponents", [(), ("sample:hacked",)])
def test_its_ways_in_traffic_are_trained_only_in_traffic(tmp_path, opponents):
    brief = {"population": 4, "generations": 1, "ticks": 300, "validation": ()}
    out = tmp_path / "driver.py"
    racecraft.train("circuit", "parkland", method="champion", out=out, opponents=opponents, **brief)
    trained = champion_in(out.read_text())["PARAMETERS"]
    moved = {name for name, (start, *_) in (ALONE | IN_TRAFFIC).items() if trained[name] != start}
    assert moved == {*ALONE, *(IN_TRAFFIC if opponents else ())}
