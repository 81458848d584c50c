"""Each method's default run on its discipline's ordinary venue, through the command."""

import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Figure
from simulation.registry import discipline_names, get_discipline
from tests.site_process import racecraft

# On an ordinary pitch it evolves a team, for which there is no target.
OTHER_VENUES = {("soccer", "gp"): "follow-eight"}
LIMITS_S = {("soccer", "gp"): 60, ("arena", "ga"): 60}


def methods():
    for discipline in map(get_discipline, discipline_names()):
        for method in discipline.methods():
            key = discipline.name, method
            venue = OTHER_VENUES.get(key, discipline.ordinary_venue)
            with TemporaryDirectory() as folder:
                options = "--method", method, "--out", Path(folder, "driver.py"), "--json"
                started = time.perf_counter()
                done = racecraft(
                    "train", discipline.name, venue, *options, check=True, timeout=None
                )
                seconds = time.perf_counter() - started
            run = json.loads(done.stdout)
            name = f"{discipline.name} {method}: {run['ticks']:,} ticks, {run['best_fitness']:.5g}"
            yield Figure(name, seconds, "s", ("<=", LIMITS_S.get(key, 300)))
