"""Soccer beside rSim, on one core, and the evolved team against the samples.

The kernel, Gymnasium and rSim all play again the wheels of a real match between samples.
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

import gymnasium
import numpy as np

import racecraft
from benchmarks.peers.elsewhere import RSIM, asking
from benchmarks.report import Figure, on_cores
from simulation.kernel import kernel
from simulation.replay import Replay
from simulation.soccer import play
from simulation.soccer.pitch import Pitch
from simulation.soccer.rules import Rules
from simulation.soccer.state import FULL_POWER
from simulation.soccer.world import new_match

ROUNDS, PEER_STEPS = 5, 1000
UNSEEN_SEEDS = 2_000_000  # training's are far below
# Chasers spend the match in one pile, where contact costs most.
PAIRINGS = ("simple", "simple"), ("simple", "chaser"), ("chaser", "chaser")


@kernel
def _play_all(match, wheels):
    for tick in range(len(wheels)):
        play.step(match, wheels[tick])


def _sandboxed(teams, replay=None, seed=0):
    controllers = [f"sample:{team}" for team in teams]
    match = racecraft.run("soccer", "standard", *controllers, seed=seed, replay=replay)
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


def _gymnasium(wheels, goals):
    env = gymnasium.make("racecraft:Soccer-v0", agents=2)
    actions = list(np.float32(wheels / FULL_POWER))
    env.reset(seed=0)
    started = time.perf_counter()
    for action in actions:
        *_, info = env.step(action)
    seconds = time.perf_counter() - started
    assert (info["goals"] == goals).all()
    return len(actions) / seconds


def _rsim(wheels):
    steps = wheels[:PEER_STEPS].reshape(-1, 6, 2).tolist()
    with asking(RSIM) as ask:
        return PEER_STEPS / min(ask(steps)["bare"] for _ in range(3))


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
        if theirs:
            yield Figure("", ours / theirs, "x rSim", (">=", least))


def soccer():
    with on_cores(1):
        # It slows down tenfold in a pile, so every ratio is to its speed in open play.
        if theirs := RSIM in os.environ and _rsim(_recorded(PAIRINGS[0])[0]):
            yield Figure("rSim", theirs, "steps/s")
        else:
            print(f"No ratios: they need {RSIM}.")
        for teams in PAIRINGS:
            yield from _compare(teams, theirs)


def _team_against(rival, count):
    """Whole matches in the sandbox, in which the teams take the seats in turn."""
    scores = []
    for number in range(count):
        order = -1 if number % 2 else 1
        match = _sandboxed(["gp-team", rival][::order], seed=UNSEEN_SEEDS + number)
        scores.append([result.outcome.score for result in match.results[::order]])
    name, target = f"gp-team against {rival}", (">=", count // 2 + 1) if rival == "chaser" else None
    yield Figure(f"{name}: won", sum(a > b for a, b in scores), f"of {count}", target)
    yield Figure("Drawn", sum(a == b for a, b in scores), "")
    yield Figure("Goals", fmean(ours for ours, _ in scores), "a match")
    yield Figure("Goals against", fmean(theirs for _, theirs in scores), "a match")


def gp():
    yield from _team_against("chaser", 100)
    yield from _team_against("simple", 10)
