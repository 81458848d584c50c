"""Telemetry equals what a real controller received and answered."""

import csv
import io
import json
import random

import numpy as np
import pytest

from simulation.errors import BadInput
from simulation.telemetry import rerun, sheet
from simulation.telemetry.answers import answer, everything
from simulation.telemetry.seat import Telemetry
from tests.telemetry.replays import altered, played

WITNESS = """
import json, time
import numpy as np
class Controller:
    angles = list(range(-45, 50, 5))
    calls = 0
    def act(self, obs):
        self.calls += 1
        action = {"accel": 0.3, "steer": round(obs["angle"] - obs["trackPos"] / 2, 3), "focus": 20}
        print(json.dumps([{key: np.array(value).tolist() for key, value in obs.items()}, action]))
        BEHAVIOUR
        return action
"""


def witness(folder, behaviour="pass"):
    path = folder / "witness.py"
    path.write_text(WITNESS.replace("BEHAVIOUR", behaviour))
    return path


def received(result):
    return {tick: json.loads(text.partition("\n")[0]) for tick, text in result.report.printed}


def row(columns, at):
    return {name: values[at].tolist() for name, values in columns.items()}


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    return played(tmp_path_factory.mktemp("race"), "sample:fast", "sample:steady", laps=2)[0]


@pytest.mark.parametrize("preset", ["scr", "2008"])
def test_it_equals_what_a_sandboxed_controller_received_in_noisy_traffic(tmp_path, preset):
    (tmp_path / "quitter.py").write_text(
        "class Controller:\n n = 0\n def act(self, obs):\n"
        "  self.n += 1\n  return {'accel': 1 / (300 - self.n)}"
    )
    cars = tmp_path / "quitter.py", witness(tmp_path), "sample:simple"
    rules = {"ticks": 1100, "noise": True, "seed": 5, "preset": preset}
    replay, match = played(tmp_path, *cars, trusted=False, **rules)
    telemetry, truth = Telemetry(replay, 1), received(match.results[1])
    assert match.results[0].failure.tick == 299 and len(truth) == 1100
    for first, end in [(1050, 1100), (0, 400), (990, 1010), (400, 1100)]:
        stretch = telemetry.stretch(first, end)
        for at, tick in enumerate(stretch.ticks):
            obs, action = truth[tick]
            assert row(stretch.sensed, at) == obs
            assert {name: stretch.did[name][at] for name in action} == action
    assert np.isnan(stretch.did["gear"]).all()
    assert np.isnan(telemetry.stretch(1100, 1101).sensed["angle"]).all()


def test_under_lag_it_shows_the_observation_that_was_being_worked_on(tmp_path):
    slow = (
        "t = time.thread_time()\n        while self.calls == 3 and time.thread_time() < t + 0.07: 0"
    )
    replay, match = played(tmp_path, witness(tmp_path, slow), ticks=12, lag=True, noise=True)
    truth = received(match.results[0])
    assert not {3, 4, 5} & truth.keys()
    stretch = Telemetry(replay, 0).stretch(4, 12)
    for at, tick in enumerate(stretch.ticks):
        asked = max(each for each in truth if each <= tick)
        assert (stretch.sensed_at[at], row(stretch.sensed, at)) == (asked, truth[asked][0])
    assert stretch.note == ""
    assert "does not tell" in Telemetry(altered(replay, without="late/0"), 0).stretch(0, 5).note


def test_a_failure_shows_what_it_sensed_and_no_action(tmp_path):
    replay, match = played(
        tmp_path, witness(tmp_path, "1 / (self.calls - 8)"), "sample:idle", ticks=20
    )
    page = answer(Telemetry(replay, 0, match.results[0].report.printed), "ticks/0")
    assert page["sensed_at"][6:9] == [6, 7, None]
    assert page["did"]["accel"][6:9] == [0.3, None, None]
    assert page["printed"][-1][0] == 7 and "ZeroDivisionError" in page["printed"][-1][1]


def test_any_order_of_seeks_gives_the_same_with_few_checkpoints(race, monkeypatch):
    monkeypatch.setattr(rerun, "MOST_CHECKPOINTS", 2)
    whole = Telemetry(race, 1).stretch(0, race.frame_count).sensed["track"]
    telemetry = Telemetry(race, 1)
    for first in random.Random(1).sample(range(race.frame_count), 12):
        found = telemetry.stretch(first, first + 30).sensed["track"]
        np.testing.assert_array_equal(found, whole[first : first + 30])
    assert race.chunk_count > 3 and len(telemetry._rerun._checkpoints) <= 2


def test_a_far_seek_comes_in_bounded_steps_and_is_quick_afterwards(race):
    telemetry = Telemetry(race, 0)
    steps = [answer(telemetry, "ticks/10", patience_seconds=0) for _ in range(3)]
    assert [step.get("pending") for step in steps] == [0.4, 0.8, None]
    assert steps[2] == answer(Telemetry(race, 0), "ticks/10", patience_seconds=60)
    assert answer(telemetry, "ticks/6", patience_seconds=0)["first"] == 1500


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda record: record.update(engine_version=0), "played with engine 0"),
        (lambda record: record["spec"].update(seed=99), "frames do not follow"),
    ],
)
def test_what_cannot_be_simulated_again_still_has_frames_and_actions(race, change, reason):
    telemetry, sound = Telemetry(altered(race, change), 0), Telemetry(race, 0)
    page = answer(telemetry, "ticks/1")
    assert reason in page["note"] and set(page["sensed"]["angle"]) == {None}
    assert page["did"] == answer(sound, "ticks/1")["did"]
    assert answer(telemetry, "laps/1") == answer(sound, "laps/1")


def test_laps_run_from_line_to_line(race):
    answers, length = everything(Telemetry(race, 1)), race.presentation.scene["length_m"]
    one, two = answers["laps/1"], answers["laps/2"]
    assert answers["about"]["laps"] == 2 and one["ticks"][-1] == two["ticks"][0]
    assert one["distance"][0] < -5 and two["distance"][0] == pytest.approx(0, abs=2)
    assert one["distance"][-1] == pytest.approx(length, abs=2) == two["distance"][-1]
    times = race.record.result.results[1].outcome.measures["lap_times_s"]
    assert two["ticks"][-1] * 0.02 == pytest.approx(sum(times), abs=0.021)
    assert [each["label"] for each in two["series"]] == ["Speed", "Throttle", "Brake", "Steering"]


@pytest.mark.parametrize("path", ["", "laps/0", "laps/3", "ticks/999", "ticks/-1", "ticks/1/2"])
def test_other_paths_are_refused(race, path):
    with pytest.raises(BadInput, match="no part"):
        answer(Telemetry(race, 0), path)


def test_the_sheet_is_exact_has_units_and_keeps_text_as_text(race):
    printed = ((-1, "hello\n"), (0, 'a,"b"\n'), (1500, "=1+1\n"))
    telemetry = Telemetry(race, 0, printed)
    text = b"".join(sheet.csv_parts(telemetry)).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [each["tick"] for each in rows] == [str(tick) for tick in range(race.frame_count)]
    assert (rows[0]["printed"], rows[1]["printed"]) == ('hello\na,"b"', "")
    assert (rows[1500]["printed"], rows[1500]["time (s)"]) == ("'=1+1", "30")
    for header, values in sheet.columns(telemetry).items():
        np.testing.assert_array_equal([float(each[header] or "nan") for each in rows], values)
    assert {"speed (km/h)", "action.steer (-1 to 1)", "obs.track[18] (m)"} < rows[0].keys()
    with pytest.raises(BadInput, match="no seat 2"):
        Telemetry(race, 2)
