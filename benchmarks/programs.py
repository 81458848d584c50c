"""The starter drivers as entries: how fast each races, and what its build and its start cost."""

import os
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.report import Figure
from racecraft.local.matches import run
from simulation.registry import get_discipline


def programs():
    run("circuit", "parkland", "sample:idle", ticks=1)  # loads the kernels and the fork server
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, XDG_CACHE_HOME=scratch):
        for language, starter in get_discipline("circuit").starters().items():
            folder = Path(scratch, language)
            starter.entry.write_to(folder)
            first, *later = (_seconds_for_one_tick(folder) for _ in range(8))
            races = [run("circuit", "parkland", folder, ticks=10_000) for _ in range(5)]
            speed = statistics.median(race.ticks / race.wall_seconds for race in races)
            yield Figure(f"{language} starter: first match of one tick, with any build", first, "s")
            yield Figure(f"{language} starter: later ones", 1000 * statistics.median(later), "ms")
            yield Figure(f"{language} starter: 10,000 ticks alone", speed, "ticks/s")


def _seconds_for_one_tick(folder):
    began = time.perf_counter()
    run("circuit", "parkland", folder, ticks=1)
    return time.perf_counter() - began
