"""Soccer beside rSim, on one core. RSIM_PYTHON names a Python that has rc-robosim 1.2.

The kernel, Gymnasium and rSim all play again the wheels of a real match between samples.
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import gymnasium
import numpy as np

import racecraft
from benchmarks.report import Figure, on_cores
from simulation.kernel import kernel
from simulation.replay import Replay
from simulation.soccer import play
from simulation.soccer.pitch import Pitch
from simulation.soccer.rules import Rules
from simulation.soccer.state import FULL_POWER
from simulation.soccer.world import new_match

PEER = os.environ.get("RSIM_PYTHON")
RECORDED = 1150  # rSim's steps a second on another machine
ROUNDS, PEER_STEPS, AT_ONCE = 5, 1000, 64
# Chasers spend the match in one pile, where contact costs most.
PAIRINGS = ("simple", "simple"), ("simple", "chaser"), ("chaser", "chaser")


@kernel
def _play_all(match, wheels):
    for tick in range(len(wheels)):
        play.step(match, wheels[tick])


def _sandboxed(teams, replay=None):
    controllers = [f"sample:{team}" for team in teams]
    match = racecraft.run("soccer", "standard", *controllers, seed=0, replay=replay)
    assert all(result.status == "ok" for result in match.results), match
    return match


def _recorded(teams):
    """The wheels by tick and seat, and the goals."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "replay")
        goals = [result.outcome.score for result in _sandboxed(teams, path).results]
        with Replay(path) as replay:
            chunks = [replay.actions(chunk) for chunk in range(replay.chunk_count)]
    return np.ascontiguousarray(np.concatenate(chunks)[1:], np.int16), goals


def _kernel(wheels, goals):
    match = new_match(Pitch(), Rules(), seed=0, seats=2)
    _play_all(match, wheels[:0])
    started = time.perf_counter()
    _play_all(match, wheels)
    seconds = time.perf_counter() - started
    assert match.tallies["goals"].tolist() == goals
    return len(wheels) / seconds


def _gymnasium(wheels, goals, count=None):
    if count:
        env = gymnasium.make_vec("racecraft:Soccer-v0", count, agents=2)
        wheels = np.repeat(wheels[:, None], count, axis=1)
    else:
        env = gymnasium.make("racecraft:Soccer-v0", agents=2)
    actions = list(np.float32(wheels / FULL_POWER))
    env.reset(seed=[0] * count if count else 0)
    started = time.perf_counter()
    for action in actions:
        *_, info = env.step(action)
    seconds = time.perf_counter() - started
    assert (info["goals"] == goals).all()
    return (count or 1) * len(actions) / seconds


def _rsim(wheels):
    command = [PEER, "-P", Path(__file__).with_name("soccer_peer.py")]
    steps = json.dumps(wheels[:PEER_STEPS].reshape(-1, 6, 2).tolist())
    return max(float(subprocess.check_output(command, input=steps, text=True)) for _ in range(3))


def _compare(teams, theirs):
    wheels, goals = _recorded(teams)
    title = " v ".join(teams)
    for name, rate, least in (
        ("kernel", lambda: _kernel(wheels, goals), 100),
        ("Gymnasium, both teams", lambda: _gymnasium(wheels, goals), 40),
        ("sandboxed", lambda: len(wheels) / _sandboxed(teams).wall_seconds, 8),
    ):
        ours = median(rate() for _ in range(ROUNDS))
        yield Figure(f"{title}: {name}", ours, "steps/s")
        yield Figure("", ours / theirs, "x rSim", (">=", least))
    yield Figure(f"{title}: {AT_ONCE} at once", _gymnasium(wheels, goals, AT_ONCE), "steps/s")


def soccer():
    with on_cores(1):
        # It slows down tenfold in a pile, so every ratio is to its speed in open play.
        theirs = _rsim(_recorded(PAIRINGS[0])[0]) if PEER else RECORDED
        yield Figure("rSim" if PEER else "rSim, as recorded", theirs, "steps/s")
        for teams in PAIRINGS:
            yield from _compare(teams, theirs)
