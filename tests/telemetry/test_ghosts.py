"""Solo runs merged into one race."""

import io

import numpy as np
import pytest

from simulation.errors import BadInput
from simulation.replay import Replay
from simulation.telemetry import ghosts
from simulation.telemetry.reading import frames_of
from simulation.verification import verify
from tests.telemetry.replays import played


def merged(*replays):
    return Replay(io.BytesIO(ghosts.merge(replays)))


def whole(replay, seat):
    return frames_of(replay, seat, range(replay.frame_count))


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    rules = {"cautious": {"laps": 1}, "fast": {"laps": 1}, "steady": {"ticks": 700}}
    return [played(folder, f"sample:{name}", **rule)[0] for name, rule in rules.items()]


def test_a_race_to_the_line_has_the_runs_own_paths_and_their_gap(runs):
    slow, quick = runs[:2]
    race = merged(slow, quick)
    assert race.frame_count == slow.frame_count > quick.frame_count
    np.testing.assert_array_equal(whole(race, 0)["x"], whole(slow, 0)["x"])
    np.testing.assert_array_equal(whole(race, 1)["y"][: quick.frame_count], whole(quick, 0)["y"])
    assert [each.outcome.position for each in race.record.result.results] == [2, 1]
    times = [run.record.result.results[0].outcome.measures["finish_time_s"] for run in runs[:2]]
    assert whole(race, 0)["gap"][-1] == pytest.approx(times[0] - times[1], abs=0.006)
    assert whole(race, 0)["gap"][-5] == pytest.approx(times[0] - times[1], abs=0.1)
    chart = race.presentation.ghosts
    assert [each[-1] for each in chart["seconds"]] == pytest.approx(times, abs=0.3)
    assert not chart["is_cut_short"]


def test_runs_under_other_rules_race_for_distance_and_twins_are_told_apart(runs):
    race = merged(runs[2], runs[1], runs[1])
    assert race.presentation.names == ("steady", "fast", "fast 2")
    assert race.presentation.rules["laps"] is None
    assert [whole(race, seat)["position"][-1] for seat in range(3)] == [3, 1, 2]
    with pytest.raises(BadInput, match="merged from solo runs"):
        verify(race)


def test_a_car_that_never_moves_can_be_a_ghost(tmp_path):
    idle = played(tmp_path, "sample:idle", ticks=5)[0]
    assert merged(idle, idle).presentation.ghosts["seconds"] == [[], []]


def test_a_very_long_race_is_cut_short(runs, monkeypatch):
    monkeypatch.setattr(ghosts, "MOST_TICKS", 2200)
    race = merged(*runs[:2])
    assert race.frame_count == 1100 and race.presentation.ghosts["is_cut_short"]


def test_what_is_not_solo_runs_of_one_venue_is_refused(runs, tmp_path):
    elsewhere = played(tmp_path, "sample:idle", venue="parkland", ticks=5)[0]
    pair = played(tmp_path, "sample:idle", "sample:idle", ticks=5)[0]
    for replays, reason in [
        ([], "at least one"),
        ([runs[0]] * 21, "Up to 20"),
        ([runs[0], elsewhere], "run 2 is on another"),
        ([runs[0], pair], "Run 2 is not one"),
    ]:
        with pytest.raises(BadInput, match=reason):
            ghosts.merge(replays)
