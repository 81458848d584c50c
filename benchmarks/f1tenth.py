"""F1TENTH beside f1tenth_gym, on one core and on the maps in ../shared.

F1TENTH_GYM_PYTHON names a Python that has f1tenth_gym 0.2.1.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import gymnasium
import numpy as np

import racecraft
from benchmarks.report import Figure, on_cores
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.samples.simple import Controller
from simulation.training.method import Job
from simulation.training.players import player_named
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial

ROOT = Path(__file__).parents[1]
MAPS = {
    name: str(ROOT.parent / "shared" / "f1tenth" / "maps" / f"{name}_map")
    for name in ("Oschersleben", "Spielberg", "Silverstone")
}
SAMPLE = ROOT / "simulation" / "f1tenth" / "samples" / "simple.py"
DRIVERS = {"our gap follower": SAMPLE, "a plain one": ROOT / "benchmarks/drivers/plain_gap.py"}
PEER = os.environ.get("F1TENTH_GYM_PYTHON")
# The gym's steps a second on another machine, by cars and whether a gap follower drives.
RECORDED = {(1, False): 3000, (2, False): 1060, (1, True): 2150}
ROUNDS, STEPS, MATCH_STEPS, ROLLOUT_STEPS = 3, 1000, 3000, 20_000
TIME_TO_READY = """
import sys, time
from simulation.registry import get_discipline
discipline = get_discipline("f1tenth")
for name in "hall", sys.argv[1]:  # the first loads the kernels, which any map needs
    started = time.perf_counter()
    discipline.world(discipline.load_venue(name), discipline.rules({}), 0, [{}])
print(time.perf_counter() - started)
"""


@contextmanager
def _peer():
    if not PEER:
        print("Ratios are to figures from another machine: F1TENTH_GYM_PYTHON is not set.")
        yield lambda path, poses, driver, steps, is_driven: RECORDED[len(poses), is_driven]
        return
    command = [PEER, "-P", Path(__file__).with_name("f1tenth_peer.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def ask(*request):
            print(json.dumps(request, default=str), file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield ask


class Drive:
    """What the sample does on a map, to play again through Gymnasium with no driver to wait for."""

    def __init__(self, path, cars):
        self.env = gymnasium.make("racecraft:F1tenth-v0", venue=path, agents=cars, crash="continue")
        self.env.reset(seed=0)
        sensors, levers = (
            self.env.unwrapped.sensors,
            self.env.unwrapped.matches.batch.tasks[0].levers,
        )
        self.poses = [sensors(car)["pose"].tolist() for car in range(cars)]
        self.actions = []
        for _ in range(STEPS):
            wishes = [Controller().act(sensors(car)) for car in range(cars)]
            action = [
                [np.interp(wish[each.control], (each.start, each.end), (-1, 1)) for each in levers]
                for wish in wishes
            ]
            self.actions.append(np.float32(action).reshape(self.env.action_space.shape))
            self.env.step(self.actions[-1])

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
    yield Figure("f1tenth_gym" if PEER else "f1tenth_gym, as recorded", median(theirs), "steps/s")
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
                    (
                        _rollout_ticks_per_second(path),
                        peer(path, poses, driver, MATCH_STEPS, True),
                    )
                    for _ in range(ROUNDS)
                ]
                yield from _compare(f"Rollouts, {name}; in the gym, {title}", rounds, 20)


def _readiness():
    with tempfile.TemporaryDirectory() as cache:

        def seconds(path):
            command = [sys.executable, "-c", TIME_TO_READY, path]
            return float(
                subprocess.check_output(command, env=os.environ | {"XDG_CACHE_HOME": cache})
            )

        seconds("hall")  # from now on it needs no reader, so a new map pays for importing them
        for name, path in MAPS.items():
            yield Figure(f"A new map is ready: {name}", seconds(path), "s", ("<=", 3))
            yield Figure("Known, in a new process", seconds(path), "s", ("<=", 0.3))


def f1tenth():
    with on_cores(1), _peer() as peer:
        for name, path in MAPS.items():
            for cars, least in ((2, 15), (1, 10)):
                drive = Drive(path, cars)
                rounds = [
                    (drive.steps_per_second(), peer(path, drive.poses, SAMPLE, STEPS, False))
                    for _ in range(ROUNDS)
                ]
                yield from _compare(f"Gymnasium, {name}, cars: {cars}", rounds, least)
            for title, driver in DRIVERS.items():
                rounds = [
                    (
                        _match_ticks_per_second(path, driver),
                        peer(path, drive.poses, driver, MATCH_STEPS, True),
                    )
                    for _ in range(ROUNDS)
                ]
                yield from _compare(f"Sandboxed match, {name}, {title}", rounds, 3)
        yield from _readiness()
