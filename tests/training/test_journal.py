"""What a run that starts again is spared."""

import math

import pytest

import racecraft
from racecraft.local.jobs import Watcher
from racecraft.local.training import train_and_write
from simulation.training import journal
from simulation.training.journal import Journal
from tests.training.rig import PLAIN


def steps(path, *subjects):
    taken, kept = [], Journal(path)
    for subject in subjects:
        assert kept.step([subject], lambda s=subject: taken.append(s) or [-math.inf]) == [-math.inf]
    return taken


def test_steps_are_taken_anew_from_the_first_that_differs(tmp_path):
    path = tmp_path / "run"
    assert steps(path, b"a", b"b", b"c") == [b"a", b"b", b"c"]
    assert steps(path, b"a", b"x", b"c") == [b"x", b"c"]
    assert steps(path, b"a", b"x", b"c", b"d") == [b"d"]


def test_a_damaged_result_is_not_believed(tmp_path):
    steps(path := tmp_path / "run", b"a", b"b")
    path.write_bytes(path.read_bytes().replace(b"-Infinity", b"7", 1))
    assert steps(path, b"a", b"b") == [b"a", b"b"]


def stop_half_way(share):
    if share > 0.5:
        raise KeyboardInterrupt


def test_a_controller_that_was_edited_meanwhile_is_tried_anew(tmp_path):
    (driver := tmp_path / "driver.py").write_text(PLAIN)
    given = {"controller": driver, "population": 3, "generations": 2, "ticks": 200}
    arguments = "circuit", ["parkland"], "tune", tmp_path / "a.py", 0, 1, given | {"validation": ()}
    with pytest.raises(KeyboardInterrupt):
        train_and_write(*arguments, Watcher(stop_half_way))
    driver.write_text(PLAIN.replace("0.7 *", "0 *"))
    trained = train_and_write(*arguments)
    assert not trained.resumed
    assert max(trained.curves[0].columns[0].values) < 1


def test_a_table_resumes_from_its_snapshot(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_INTERVAL_S", 0)
    given, out = {"episodes": 2000}, tmp_path / "a.py"
    with pytest.raises(KeyboardInterrupt):
        train_and_write("racetrack", ["corner"], "sarsa", out, 0, 1, given, Watcher(stop_half_way))
    resumed, whole = (
        racecraft.train("racetrack", "corner", method="sarsa", out=each, **given)
        for each in (out, tmp_path / "b.py")
    )
    assert (resumed.resumed, whole.resumed) == (True, False)
    assert resumed.out.read_bytes() == whole.out.read_bytes()
    assert resumed.curve_csv.read_bytes() == whole.curve_csv.read_bytes()
    assert not list(tmp_path.glob("*.resume*"))
