import json
import sys

import numba
import pytest

from racecraft.cli.shared import progress
from tests.terminal.rig import command


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(progress, "time", clock := Clock())
    return clock


@pytest.fixture
def _every_wait_is_long(monkeypatch):
    monkeypatch.setattr(progress, "LOG_EVERY_S", 0)


def test_a_log_gets_a_line_every_ten_seconds(clock, capsys):
    with progress.Progress() as shown:
        for clock.now in range(25):
            shown.count("Rows", clock.now, 200)
    assert capsys.readouterr() == ("", "Rows: 5%, about 3 min left\nRows: 10%, about 3 min left\n")


def test_a_terminal_gets_one_line_that_fits_and_goes(clock, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    with progress.Progress() as shown:
        shown.show("Starting")
        shown.show("Training", share=0)
        clock.now = 4
        shown.show("Training", "Generation 10 of 40", 0.25)
    lines = ["", "Starting ...", "Training: 0%", "Training: 25%, about 12 s left, Generat", ""]
    assert capsys.readouterr().err.split(progress.CLEAR_LINE) == lines


@pytest.mark.usefixtures("_every_wait_is_long")
def test_compiling_is_told(capsys):
    def fresh():
        return 1

    with progress.simulating():
        numba.njit(fresh)()
    assert capsys.readouterr().err == "Compiling for this machine: fresh\n"


@pytest.mark.usefixtures("_every_wait_is_long")
def test_long_waits_show_progress_beside_clean_json(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learning = "sample:evolver --set learning=weights --set budget=20000 --ticks 50"
    for typed, told in {
        "run circuit parkland sample:idle --ticks 1500 --replay a": "Playing: tick 1,500",
        "verify a": "Simulating: 50%",
        f"run circuit parkland {learning}": "Learning ...",
        "train racetrack corner --method sarsa --set episodes=1000 --out a.py": "Training: 100%",
    }.items():
        done = command(*typed.split(), "--json")
        assert told in done.stderr
        assert json.loads(done.stdout)["ticks"] > 0
