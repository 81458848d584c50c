"""The search, through `racecraft train --method tune` and `racecraft.Tuner`."""

import csv
import json
import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest

import racecraft
from simulation.errors import BadInput
from tests.site_process import racecraft as in_a_process
from tests.terminal.rig import command
from tests.training.rig import PLAIN, POLICY

BRIEF = {"method": "tune", "population": 4, "generations": 3, "ticks": 400, "validation": ()}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plain.py").write_text(PLAIN)
    (tmp_path / "compiled.py").write_text(POLICY)
    return tmp_path


def score(*controllers, venue="parkland", seed=0, seat=0):
    match = racecraft.run("circuit", venue, *controllers, seed=seed, ticks=400)
    return match.results[seat].outcome.score


def test_a_plain_controller_is_tuned_against_an_opponent_and_validated(folder):
    given = {
        "controller": folder / "plain.py",
        "opponents": "sample:simple",
        "validation": "quarry",
    }
    trained = racecraft.train("circuit", "parkland", out="a.py", seed=3, **BRIEF | given)
    before, after = (score("sample:simple", each, seed=3, seat=1) for each in ("plain.py", "a.py"))
    assert before + 10 < after == trained.best_fitness
    uses = [(venue["name"], venue["use"]) for venue in trained.venues]
    assert uses == [("Parkland", "training"), ("Quarry", "validation")]
    tested = score("sample:simple", "a.py", venue="quarry", seed=3, seat=1)
    assert trained.venues[1]["matches"] == [{"seed": 3, "seat": 1, "score": tested}]
    rows = list(csv.DictReader(trained.curve_csv.read_text().splitlines()))
    assert max(float(row["best"]) for row in rows) == after
    assert len(rows) == 3


def test_coevolution_gives_the_same_entry_on_any_number_of_workers(folder):
    given = BRIEF | {"controller": folder / "compiled.py", "coevolution": 2, "fresh_seeds": True}
    one, two = (
        racecraft.train("circuit", "parkland", "quarry", out=f"{n}.py", workers=n, **given)
        for n in (1, 2)
    )
    assert one.out.read_bytes() == two.out.read_bytes() != POLICY.encode()
    assert one.curve_csv.read_bytes() == two.curve_csv.read_bytes()
    assert not any("compiled and" in warning for warning in one.warnings)
    assert str(folder) not in one.out.read_text()


def test_failing_candidates_score_worst_and_the_search_goes_on():
    given = BRIEF | {"controller": "compiled.py", "ranges": "speeds:180:195:5", "generations": 6}
    trained = racecraft.train("circuit", "parkland", out="a.py", **given)
    assert "candidates failed, and scored worst" in trained.warnings[0]
    assert trained.best_fitness == score("a.py") > 0


def test_a_controller_that_is_more_than_its_policy_is_warned_of(folder):
    (folder / "compiled.py").write_text(POLICY.replace("return action", "return {}"))
    trained = racecraft.train("circuit", "parkland", out="a.py", controller="compiled.py", **BRIEF)
    assert f"compiled and {score('a.py'):g} in a match" in trained.warnings[-1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_broken_off_resumes_to_the_same_entry(folder, stop):
    arguments = ["train", "circuit", "parkland", "--method", "longest-ray", "--json"]
    for setting in "population=4", "generations=100", "ticks=300", "validation=none":
        arguments += ["--set", setting]
    program = [sys.executable, "-m", "racecraft", *arguments, "--out", "a.py"]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs do not
    with subprocess.Popen(
        program, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c
    ) as running:
        while not any(path.stat().st_size > 300 for path in folder.glob("a.*.resume")):
            assert running.poll() is None
            time.sleep(0.002)
        running.send_signal(stop)
        assert ("resumes it" in running.stderr.read()) == (stop == signal.SIGINT)
    (journal,) = folder.glob("a.*.resume")
    journal.write_bytes(journal.read_bytes()[:-9])  # as a kill in mid-write leaves it

    resumed, whole = (json.loads(command(*arguments, "--out", o).stdout) for o in ("a.py", "b.py"))
    assert (resumed["resumed"], whole["resumed"]) == (True, False)
    assert resumed["ticks"] == whole["ticks"]
    for kind in "py", "curve.csv":
        assert (folder / f"a.{kind}").read_bytes() == (folder / f"b.{kind}").read_bytes()
    assert not list(folder.glob("*.resume*"))


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("optimizer=adam", "'cma', 'es'"),
        ("learning=weights", "learning"),
        ("speed=3", "Choose from: population, generations"),
        ("ranges=TOP_SPEED:a:b", "write NAME:LOW:HIGH"),
        ("ranges=TOP:1:2", "no number 'TOP'. Choose from: TOP_SPEED, gain"),
        ("validation=parkland", "Parkland is trained on"),
        ("opponents=nobody.py", "There is no file or folder nobody.py"),
        ("controller=broken.py", "broken.py fails as it stands. Failed to start"),
        ("controller=.", "has several files"),
        ("controller=uncompilable.py", "Numba cannot compile"),
        ("controller=wordy.py", "PARAMETERS must be a dict of numbers"),
        ("controller=moody.py", "what begin returns must be a dict of numbers"),
        ("controller=late.py", "Every candidate failed. Crashed"),
        ("controller=leaving.py", "fails to load: SystemExit"),
    ],
)
def test_bad_input_is_named(folder, setting, words):
    (folder / "controller.py").write_text(PLAIN)
    (folder / "broken.py").write_text(f"import nothing\n{PLAIN}")
    (folder / "uncompilable.py").write_text(POLICY.replace('obs["angle"]', 'obs.get("angle")'))
    (folder / "wordy.py").write_text(POLICY.replace('"unused": 7', '"unused": "seven"'))
    (folder / "moody.py").write_text(POLICY.replace('"ticks": 0,', '"ticks": 0, "mood": [None],'))
    (folder / "late.py").write_text(PLAIN.replace("0.7 *", '1 / int(obs["speedX"] < 1) *'))
    (folder / "leaving.py").write_text(f"{POLICY}\nraise SystemExit")
    options = "--out", "a.py", "--set", "controller=plain.py", "--set", "ticks=50", "--set", setting
    options += "--set", "generations=1", "--set", "population=2"
    refused = command("train", "circuit", "parkland", "--method", "tune", *options)
    assert refused.exit_code == 2
    assert words in refused.stderr
    assert not list(folder.glob("a.*"))


def test_a_tuner_lends_the_fitness_to_any_optimizer():
    tuner = racecraft.Tuner("circuit", "parkland", controller="compiled.py", ticks=400)
    assert tuner.names == ["speeds[0]", "speeds[1]", "gain"]
    assert (tuner.start.tolist(), tuner.high.tolist()) == ([60, 90, 2], [200, 200, 4])
    slow, fast, failing, nan = tuner.fitness([[20, 20, 2], [99, 121, 2], [195] * 3, [np.nan] * 3])
    assert failing == nan == -np.inf < slow < fast == score(tuner.save([99, 121, 2], "a.py"))
    assert tuner.fitness(tuner.start) == score("compiled.py")


def test_a_race_that_is_not_finished_is_warned_of():
    given = BRIEF | {"generations": 1, "ticks": 50, "laps": 1}
    trained = racecraft.train("circuit", "parkland", out="a.py", controller="compiled.py", **given)
    assert "does not finish 1 of 1 run on Parkland" in trained.warnings[0]
    assert trained.curves[0].unfinished_from < trained.best_fitness


def test_the_help_is_short_until_a_method_is_named():
    overview = command("train", "--help").stdout
    assert "most_damage" in overview and overview.count("coevolution") == 1
    detail = command("train", "circuit", "--method", "neat", "--help").stdout
    assert "[default: 170]" in detail and detail.count("Settings of") == 1


def test_what_a_policy_prints_is_kept_out_of_the_json(folder):
    extras = "from dataclasses import dataclass\n@dataclass\nclass Gear:\n    ratio: 'float'\n"
    (folder / "talker.py").write_text(f"{extras}print('Hello')\n{POLICY}")
    settings = "controller=talker.py", "ticks=20", "generations=1", "validation=none"
    words = "train", "circuit", "parkland", "--method", "tune", "--out", "a.py", "--json"
    done = in_a_process(*words, "--workers", 1, *(f"--set={each}" for each in settings))
    assert json.loads(done.stdout)["evaluations"] == 12
    assert "Hello" in done.stderr


def test_a_sensor_that_the_rules_take_away_is_named():
    blind = BRIEF | {"method": "hacked", "vision": True, "range_finders": False}
    with pytest.raises(BadInput, match=r"needs '\w+', but under these rules it has only .*'image'"):
        racecraft.train("circuit", "parkland", out="a.py", **blind)
