"""The paper's NEAT run, 100 networks for 170 generations of 4,000 ticks, and the default runs of
the two other learners."""

from pathlib import Path
from tempfile import TemporaryDirectory

import racecraft
from benchmarks.report import Figure, on_cores


def neat():
    with TemporaryDirectory() as folder, on_cores(2):
        options = {"out": Path(folder) / "driver.py", "workers": 2}
        for method in ("neat", "rules", "td"):
            run = racecraft.train("circuit", "parkland", method=method, **options)
            yield Figure(f"{method} on Parkland, by default", run.wall_seconds, "s", ("<=", 300))
            yield Figure("Simulated", run.ticks / 1e6, "M ticks")
            yield Figure("Its fitness", run.best_fitness, "")
