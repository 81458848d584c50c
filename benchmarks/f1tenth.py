"""F1TENTH beside f1tenth_gym, on one core and on the maps in ../shared."""

import os
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

import racecraft
from benchmarks.peers.elsewhere import F1TENTH_GYM, asking
from benchmarks.places import F1TENTH_MAPS
from benchmarks.report import Figure, on_cores
from benchmarks.table.cases import F1TENTH
from benchmarks.table.environments import record
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.samples import simple
from simulation.training.method import Job
from simulation.training.players import player_named
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial

MAPS = {
    name: str(F1TENTH_MAPS / f"{name}_map") for name in ("Oschersleben", "Spielberg", "Silverstone")
}
SAMPLE = Path(simple.__file__)
DRIVERS = {"our gap follower": SAMPLE, "a plain one": F1TENTH.driver}
ROUNDS, STEPS, MATCH_STEPS, ROLLOUT_STEPS = 3, 1000, 3000, 20_000


@contextmanager
def _peer():
    """Gives its steps a second, with a driver or else with the sample's actions alone."""
    if F1TENTH_GYM not in os.environ:
        print(f"No ratios: they need {F1TENTH_GYM}.")
        yield lambda *_: None
        return
    with asking(F1TENTH_GYM) as ask:

        def rate(path, poses, driver=None):
            if driver:
                return MATCH_STEPS / ask(path, poses, driver, MATCH_STEPS)["driven"]
            return STEPS / ask(path, poses, SAMPLE, STEPS)["bare"]

        yield rate


class Drive:
    """What the sample does on a map, to play again through Gymnasium with no driver to wait for."""

    def __init__(self, path, cars):
        case = replace(F1TENTH, driver=SAMPLE, seats=cars, fixed_rules={"crash": "continue"})
        self.env, actions, _ = record(case, path, STEPS)
        self.actions = list(actions)
        self.env.reset(seed=0)
        self.poses = [self.env.unwrapped.sensors(car)["pose"].tolist() for car in range(cars)]

    def steps_per_second(self):
        seconds = 0
        for _ in range(5):
            self.env.reset(seed=0)
            started = time.perf_counter()
            for action in self.actions:
                observation, *_, info = self.env.step(action)
            seconds += time.perf_counter() - started
        assert observation.shape[-1] >= 1080 and np.min(info["distance_m"]) > 20
        return 5 * STEPS / seconds


def _match_ticks_per_second(path, driver):
    match = racecraft.run("f1tenth", path, driver, ticks=MATCH_STEPS)
    assert match.ticks == MATCH_STEPS, match
    return MATCH_STEPS / match.wall_seconds


def _compare(name, rounds, least):
    ours, theirs = zip(*rounds, strict=True)
    yield Figure(name, median(ours), "steps/s")
    if all(theirs):
        yield Figure("f1tenth_gym", median(theirs), "steps/s")
        yield Figure("", median(np.divide(ours, theirs)), "x the gym", (">=", least))


def _rollout_ticks_per_second(path):
    job = Job((), DISCIPLINE.rules({"ticks": ROLLOUT_STEPS}), None, 0, 1, lambda share: None)
    player = player_named(DISCIPLINE, "sample:simple")
    played = Rollouts(job, DISCIPLINE, player.family)
    trials = [Trial(DISCIPLINE.load_venue(path), job.rules, 0)]
    played.play([player.parameters], trials)  # loads the kernels
    started = time.perf_counter()
    ((rollout,),) = played.play([player.parameters], trials)
    assert rollout.ticks == ROLLOUT_STEPS, rollout
    return ROLLOUT_STEPS / (time.perf_counter() - started)


def gap_rollouts():
    """Follow the Gap as training runs it."""
    with on_cores(1), _peer() as peer:
        for name, path in MAPS.items():
            poses = Drive(path, 1).poses
            for title, driver in DRIVERS.items():
                rounds = [
                    (_rollout_ticks_per_second(path), peer(path, poses, driver))
                    for _ in range(ROUNDS)
                ]
                yield from _compare(f"Rollouts, {name}; in the gym, {title}", rounds, 20)


def f1tenth():
    with on_cores(1), _peer() as peer:
        for name, path in MAPS.items():
            for cars, least in ((2, 15), (1, 10)):
                drive = Drive(path, cars)
                rounds = [
                    (drive.steps_per_second(), peer(path, drive.poses)) for _ in range(ROUNDS)
                ]
                yield from _compare(f"Gymnasium, {name}, cars: {cars}", rounds, least)
            for title, driver in DRIVERS.items():
                rounds = [
                    (_match_ticks_per_second(path, driver), peer(path, drive.poses, driver))
                    for _ in range(ROUNDS)
                ]
                yield from _compare(f"Sandboxed match, {name}, {title}", rounds, 3)
