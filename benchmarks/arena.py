"""The arena's frames: in the kernel, through Gymnasium, and in sandboxed matches.

A frame is one robot's tick with its picture. The robots repeat WoxBot's moves, so that they look at
items, near and far, as often as in a real match.
"""

import time
from io import BytesIO
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np

import racecraft
from benchmarks.report import Figure, on_cores
from simulation.arena.discipline import DISCIPLINE
from simulation.arena.state import CHANNELS
from simulation.match import play
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat

RULES = {"life": 600, "ticks": 2000}
ROUNDS = 5
TARGET = 50_000
UNSEEN_SEEDS = range(100_000, 100_100)
MOVE = [channel.name for channel in CHANNELS].index("move")


def _moves(venue, seats):
    replay = BytesIO()
    spec = MatchSpec("arena", venue, RULES, 0, ("simple",) * seats)
    play(spec, [TrustedSeat(DISCIPLINE.sample("simple")) for _ in spec.names], replay=replay)
    with Replay(replay) as opened:
        frames = np.concatenate([opened.frames(chunk) for chunk in range(opened.chunk_count)])
    return frames[1:, :seats, MOVE, None].astype(np.int16)


def _best_rate(prepare, actions, frames_each):
    """`prepare` gives the function that plays an action."""
    seconds = []
    for _ in range(ROUNDS):
        step = prepare()
        started = time.thread_time()
        for action in actions:
            step(action)
        seconds.append(time.thread_time() - started)
    return len(actions) * frames_each / min(seconds)


def _kernel(venue, moves, **rules):
    seats = moves.shape[1]

    def prepare():
        world = DISCIPLINE.world(venue, DISCIPLINE.rules(RULES | rules), 0, [{}] * seats)
        frame = np.zeros((world.frame_rows, len(CHANNELS)), np.int32)
        return lambda action: world.step(action, frame)

    return _best_rate(prepare, list(moves), seats)


def _environment(env, actions, count=1):
    def prepare():
        env.reset(seed=0 if count == 1 else [0] * count)
        return env.step

    return _best_rate(prepare, actions, count)


def _sandboxed(*controllers):
    matches = [racecraft.run("arena", "woxbot", *controllers, **RULES) for _ in range(3)]
    return max(match.ticks / match.wall_seconds for match in matches) * len(controllers)


def arena():
    with on_cores(1):
        for name, seats in ("woxbot", 1), ("rooms", 1), ("minefield", 1), ("woxbot", 8):
            venue = DISCIPLINE.load_venue(name)
            rate = _kernel(venue, _moves(venue, seats))
            yield Figure(f"Arena at 32 x 24: {seats} in {name}", rate, "frames/s", (">=", TARGET))

        venue = DISCIPLINE.load_venue("woxbot")
        moves = _moves(venue, 1)
        for scale in 2, 4, 8:
            width, height = 32 * scale, 24 * scale
            rate = _kernel(venue, moves, image_width=width, image_height=height)
            least = TARGET / scale**2
            yield Figure(f"Arena at {width} x {height}", rate, "frames/s", (">=", least))

        actions = moves.ravel().tolist()
        rate = _environment(gymnasium.make("racecraft:Arena-v0", **RULES), actions)
        yield Figure("Arena-v0: one environment", rate, "steps/s", (">=", TARGET))
        envs = gymnasium.make_vec("racecraft:Arena-v0", 64, threads=1, **RULES)
        rate = _environment(envs, [np.full(64, action) for action in actions[:500]], 64)
        yield Figure("Arena-v0: 64 at once on 1 core", rate, "steps/s", (">=", TARGET))

    yield Figure("Sandboxed arena match, idle", _sandboxed("sample:idle"), "frames/s")
    yield Figure("Sandboxed arena match, simple", _sandboxed("sample:simple"), "frames/s")
    yield Figure("Sandboxed arena match, 8 simple", _sandboxed(*["sample:simple"] * 8), "frames/s")


def woxbot():
    """The paper's 12 x 39 on two cores, as it has it and with the method's defaults. Each winner
    then lives in matches on unseen seeds."""
    papers = {"repeats": 1, "retest_parents": False, "reflex_share": 0}
    with TemporaryDirectory() as folder, on_cores(2):
        options = {"method": "ga", "out": Path(folder) / "woxbot.py"}
        racecraft.train("arena", "woxbot", generations=1, repeats=1, **options)  # loads it
        for name, settings in ("the paper's settings", papers), ("its defaults", {}):
            run = racecraft.train("arena", "woxbot", **options, **settings)
            yield Figure(f"ga, 12 x 39, {name}", run.wall_seconds, "s", ("<=", 60))
            yield Figure("Its speed", run.ticks / run.wall_seconds, "ticks/s")
            matches = (
                racecraft.run("arena", "woxbot", run.out, seed=seed, trusted=True)
                for seed in UNSEEN_SEEDS
            )
            lived_s = fmean(match.results[0].outcome.score for match in matches)
            yield Figure("Its winner's mean life on unseen seeds, from 60", lived_s, "s")
