"""Training runs with their default settings."""

import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import racecraft
from benchmarks.report import Figure
from simulation.registry import discipline_names, get_discipline
from tests import site_process

# On an ordinary pitch it evolves a team, for which there is no target.
OTHER_VENUES = {("soccer", "gp"): "follow-eight"}
LIMITS_S = {("soccer", "gp"): 60, ("arena", "ga"): 60}


def methods():
    """Each on its discipline's ordinary venue, through the command."""
    for discipline in map(get_discipline, discipline_names()):
        for method in discipline.methods():
            key = discipline.name, method
            venue = OTHER_VENUES.get(key, discipline.ordinary_venue)
            with TemporaryDirectory() as folder:
                options = "--method", method, "--out", Path(folder, "driver.py"), "--json"
                started = time.perf_counter()
                done = site_process.racecraft(
                    "train", discipline.name, venue, *options, check=True, timeout=None
                )
                seconds = time.perf_counter() - started
            run = json.loads(done.stdout)
            name = f"{discipline.name} {method}: {run['ticks']:,} ticks, {run['best_fitness']:.5g}"
            yield Figure(name, seconds, "s", ("<=", LIMITS_S.get(key, 300)))


def training():
    """Q-learning and SARSA on one core, with all their evaluations."""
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
