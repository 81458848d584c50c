"""Training: the whole command, and value iteration alone."""

import json
from dataclasses import dataclass, field

from benchmarks.table.cases import CASES, CIRCUIT, FRESH_SEEDS
from benchmarks.table.matches import settings
from simulation.registry import get_discipline
from tests.site_process import racecraft


@dataclass(frozen=True)
class Run:
    method: str
    size: int
    counted: str = "generations"
    others: dict = field(default_factory=dict)


RUNS = {
    "circuit": [
        Run("hacked", 3),
        Run("tune", 1, others={"controller": CIRCUIT.driver, "population": 6}),
    ],
    "f1tenth": [Run("cma", 2, others={"laps": 1})],
    "racetrack": [Run("q-learning", 300_000, "episodes")],
    "soccer": [Run("gp", 1, others={"population": 20})],
    "arena": [Run("ga", 2)],
}


def command(name, size, meter, folder, *, run):
    values = settings({run.counted: size, **run.others})
    options = "--method", run.method, "--out", folder / "driver.py", "--json", *values
    with meter(myself=False):
        done = racecraft("train", name, CASES[name].venue, *options, check=True, timeout=None)
    trained = json.loads(done.stdout)
    assert trained["evaluations"] >= size, trained
    assert (folder / "driver.py").exists()
    meter.cost = meter.cost._replace(ticks=trained["ticks"])


def tracks(count):
    from simulation.racetrack.track import track_of

    discipline = get_discipline("racetrack")
    return [track_of(discipline.generate_venue(seed)) for seed in FRESH_SEEDS[:count]]


def optima(tracks):
    from simulation.racetrack.optimum import solve
    from simulation.racetrack.rules import Rules

    return [each for track in tracks for part in solve(track, Rules()) for each in part.moves]


def solving(name, size, meter, folder):
    *chosen, other = tracks(size + 1)
    optima([other])  # loads the kernels
    with meter():
        moves = optima(chosen)
    assert min(moves) > 10
