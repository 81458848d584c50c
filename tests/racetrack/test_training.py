"""`racecraft train`, with the racetrack's methods."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest
from PIL import Image

import racecraft
from simulation.training.method import Job
from tests.terminal.rig import command

ROOT = Path(__file__).parents[2]
BEND = "5,7\nFF#####\n..#####\n..#####\n......S\n......S\n"


@pytest.fixture
def bend(tmp_path):
    (path := tmp_path / "bend.txt").write_text(BEND)
    return path


def train(*arguments):
    return command("train", "racetrack", *arguments)


@pytest.mark.parametrize(
    ("method", "crash", "out"),
    [
        ("value-iteration", "restart", "new/driver.py"),
        ("q-learning", "stop", "driver.zip"),
        ("sarsa", "restart", "driver"),
    ],
)
def test_an_entry_scores_in_the_sandbox_what_training_promised(bend, method, crash, out):
    out = bend.parent / out
    done = train(bend, "--method", method, "--out", out, "--set", f"crash={crash}", "--json")
    report = json.loads(done.stdout)
    assert min(report[key] for key in ("ticks", "evaluations", "wall_seconds")) > 0
    raced = racecraft.run("racetrack", bend, out, crash=crash, episodes=1000).results[0].outcome
    assert report["best_fitness"] == pytest.approx(raced.measures["optimum"], rel=0.02)
    assert report["best_fitness"] == pytest.approx(raced.score, rel=0.03)

    with Path(report["curve_csv"]).open() as file:
        first, *_, last = (list(row.values()) for row in csv.DictReader(file))
    assert float(first[0]) < float(last[0])
    assert float(last[1]) == pytest.approx(report["best_fitness"], abs=1e-5)
    with Image.open(report["curve_png"]) as picture:
        assert picture.width > 600


def test_a_seed_gives_the_same_bytes_whatever_the_workers(bend, tmp_path):
    def written(seed, workers):
        options = {"method": "sarsa", "seed": seed, "workers": workers, "episodes": 20}
        run = racecraft.train("racetrack", bend, "corner", out=tmp_path / "d.zip", **options)
        assert "Give it more episodes" in run.warnings[-1]
        return run.out.read_bytes(), run.curve_csv.read_bytes()

    assert written(1, 1) == written(1, 2) != written(2, 2)


def test_an_entry_knows_its_tracks_and_names_them_on_another(bend, tmp_path):
    out = tmp_path / "d.py"
    racecraft.train("racetrack", bend, "corner", method="value-iteration", out=out, failure=0)
    for track in (bend, "corner"):
        raced = racecraft.run("racetrack", track, out, failure=0).results[0].outcome
        assert raced.measures["gap"] == 0
    lost = racecraft.run("racetrack", "hairpin", out).results[0]
    assert "not trained for this track, only for bend, " in lost.detail


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--method", "q"], "Choose from: value-iteration, q-learning, sarsa, tune."),
        (["--set", "alpha=1"], "learning_rate, exploration, decay, discount, random_starts; or"),
        (["--set", "exploration=2"], "exploration: input should be less than or equal to 1"),
        (["--set", "crash=burn"], "'stop' or 'restart'"),
        (["--workers", "0"], "at least 1 worker"),
        (["--out", "bend.txt"], "is a file"),
        (["--out", "bend.txt/d.py"], "cannot be written"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(bend, monkeypatch, options, words):
    monkeypatch.chdir(bend.parent)
    refused = train(bend, "--method", "sarsa", "--out", "d.py", *options)
    assert refused.exit_code == 2
    assert words in refused.stderr
    assert list(bend.parent.iterdir()) == [bend]


def test_help_lists_the_settings_and_the_rules():
    assert all(word in train("--help").stdout for word in ("tolerance", "learning_rate", "crash"))


def test_a_failed_task_ends_the_others():
    began = Event()

    def work(task, progress):
        if task == "failing" and began.wait():
            raise ZeroDivisionError
        began.set()
        while True:
            progress(0.5)

    with pytest.raises(ZeroDivisionError):
        Job((), {}, None, 0, 2, lambda share: None).map(work, ["endless", "failing"])


def test_the_example_compares_both_crash_variants(bend, tmp_path):
    script = [sys.executable, ROOT / "examples/racetrack_crashes.py", bend, "--out", tmp_path]
    printed = subprocess.check_output([*script, "--episodes", "50000", "--races", "20"], text=True)
    rows = [line.split() for line in printed.splitlines()[1:7]]
    assert [row[1] for row in rows] == ["stop", "restart"] * 3
    assert float(rows[0][2]) < float(rows[1][2])
    assert all(float(row[4]) < 0.5 for row in rows)
    assert (tmp_path / "comparison.png").exists()
