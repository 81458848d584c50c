"""What telemetry costs: seeking, the CSV file and ghosts."""

import tempfile
import time
from math import inf
from pathlib import Path

from benchmarks.report import Figure
from racecraft.local.matches import run
from simulation.replay import Replay
from simulation.telemetry.answers import answer
from simulation.telemetry.ghosts import merge
from simulation.telemetry.seat import Telemetry
from simulation.telemetry.sheet import csv_parts


def telemetry():
    with tempfile.TemporaryDirectory() as scratch:
        solo, race = (_played(Path(scratch, str(cars)), cars) for cars in (1, 20))
        for name, replay in (("one car", solo), ("20 cars", race)):
            seat = Telemetry(replay, 0)
            yield _timed(f"{name}: first seek to tick 9,750", answer, seat, "ticks/39", inf)
            yield _timed(f"{name}: any later seek, at worst", answer, seat, "ticks/19", most=100)
            yield _timed(f"{name}: a lap's charts", answer, seat, "laps/1", most=100)
            yield _timed(f"{name}: CSV of 10,000 ticks", list, csv_parts(seat))
        for runs in (2, 20):
            yield _timed(f"merging {runs} runs of 10,000 ticks", merge, [solo] * runs)


def _played(path, cars):
    run("circuit", "parkland", *["sample:simple"] * cars, ticks=10_000, trusted=True, replay=path)
    return Replay(path)


def _timed(name, function, *arguments, most=None):
    began = time.process_time()
    function(*arguments)
    return Figure(name, 1000 * (time.process_time() - began), "ms of CPU", most and ("<=", most))
