"""Circuit rollouts beside TORCS's built-in robot, which computes no range finders.

The candidates are the trained samples, since a car in the grass casts no rays.
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import racecraft
from benchmarks.peers.torcs import has_robot, robot_ticks_per_second
from benchmarks.report import Figure, on_cores
from simulation.circuit.discipline import DISCIPLINE
from simulation.training.method import Job
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial

ROUNDS, CANDIDATES = 5, 48
VENUES = "parkland", "harbour", "generated:2027"
TARGETS = {"hacked": 5, "longest-ray": 5, "cultural": 5, "rules": 5, "neat": 5, "champion": None}


def timer(sample, workers, venues=VENUES):
    policy, rules = Policy.of_sample(DISCIPLINE, sample), DISCIPLINE.rules({})
    rollouts = Rollouts(Job((), {}, None, 0, workers, print), DISCIPLINE, policy)
    trials = [Trial(DISCIPLINE.load_venue(name), rules, 0) for name in venues]
    candidates = [policy.player.parameters] * CANDIDATES
    rollouts.play(candidates[:workers], trials)

    def ticks_per_second():
        with on_cores(workers):
            started = time.perf_counter()
            played = np.ravel(rollouts.play(candidates, trials))
            seconds = time.perf_counter() - started
        assert median(each.outcome.score for each in played) > 3000, f"{sample} does not get round"
        return sum(each.ticks for each in played) / seconds

    return ticks_per_second


def whole_run(method, workers, venue=VENUES[0], **settings):
    with TemporaryDirectory() as folder, on_cores(workers):
        out = Path(folder, "driver.py")
        options = {"method": method, "out": out, "workers": workers, **settings}
        racecraft.train("circuit", venue, **options | {"generations": 1})  # loads it
        run = racecraft.train("circuit", venue, **options)
    return run.ticks / run.wall_seconds


def rollouts():
    timers = {sample: (timer(sample, 1), timer(sample, 2)) for sample in TARGETS}
    rounds = []
    for _ in range(ROUNDS):
        with on_cores(1):
            torcs = robot_ticks_per_second() if has_robot() else np.nan
        rounds.append({name: (torcs, one(), two()) for name, (one, two) in timers.items()})
    yield Figure("TORCS", median(each["hacked"][0] for each in rounds), "ticks/s")
    for name, target in TARGETS.items():
        torcs, one, two = np.array([each[name] for each in rounds]).T
        yield Figure(f"Rollouts of {name} on one core", median(one), "ticks/s")
        if has_robot():
            yield Figure("", median(one / torcs), "x TORCS", target and (">=", target))
        yield Figure("", median(two / one), "x on two", (">=", 1.8))

    one, two = (whole_run("hacked", workers, generations=20) for workers in (1, 2))
    yield Figure("A whole run of hacked on one core", one, "ticks/s")
    yield Figure("", two / one, "x on two", (">=", 1.8))
    for trusted in False, True:
        one, two = (whole_run("tune", n, generations=4, trusted=trusted) for n in (1, 2))
        yield Figure(f"tune of sample:simple, trusted={trusted}, on one core", one, "ticks/s")
        yield Figure("", two / one, "x on two")
