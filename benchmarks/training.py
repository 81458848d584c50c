"""Q-learning and SARSA on one core, through the Python call, with all their evaluations."""

from pathlib import Path
from tempfile import TemporaryDirectory

import racecraft
from benchmarks.report import Figure


def training():
    with TemporaryDirectory() as folder:
        options = {"out": Path(folder) / "driver.py", "workers": 1}
        racecraft.train("racetrack", "hairpin", method="sarsa", episodes=1, **options)  # loads it
        for method, target in (("q-learning", (">=", 5)), ("sarsa", None)):
            for venue, crash in (("hairpin", "stop"), ("generated:7", "restart")):
                run = racecraft.train("racetrack", venue, method=method, crash=crash, **options)
                name = f"{method} on {venue}, crash={crash}"
                yield Figure(name, run.ticks / run.wall_seconds / 1e6, "M updates/s", target)
                share = run.venues[0]["gap"] / run.venues[0]["optimal_moves"]
                yield Figure(f"{name}: above the optimum", 100 * share, "%")
