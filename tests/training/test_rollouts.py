"""Compiled rollouts beside the matches that they stand for."""

from pathlib import Path

import numpy as np
import pytest

import racecraft
from simulation.registry import get_discipline
from simulation.training.method import Job
from simulation.training.policy import Player, Policy
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial, Watch
from tests.training.rig import POLICY

CIRCUIT = get_discipline("circuit")
RULES = {"ticks": 600, "noise": True}


@pytest.fixture(scope="module")
def policy():
    return Policy(POLICY, Path("driver.py"), is_shipped=False)


def play(policy, candidates, *, rivals=(), seat=0, watch=None):
    trial = Trial(CIRCUIT.load_venue("parkland"), CIRCUIT.rules(RULES), 5, rivals, seat)
    rollouts = Rollouts(Job((), {}, None, 0, 1, print), CIRCUIT, policy, watch)
    return [each for (each,) in rollouts.play(np.array(candidates, float), [trial])]


def in_the_sandbox(folder, policy, *vectors):
    for index, vector in enumerate(vectors):
        policy.entry(np.array(vector, float)).write_to(folder / str(index))
    return racecraft.run("circuit", "parkland", *sorted(folder.iterdir()), seed=5, **RULES).results


def test_a_race_between_policies_ends_as_it_does_in_the_sandbox(policy, tmp_path):
    slow, fast = [40, 50, 2, 0], [80, 150, 3, 0]
    rival = Player(policy, np.array(slow, float))
    # One bench plays all three, so nothing of a rollout may be left for the next.
    first, _, again = play(policy, [fast, slow, fast], rivals=(rival,), seat=1)
    assert first.outcome == again.outcome == in_the_sandbox(tmp_path, policy, slow, fast)[1].outcome
    assert first.outcome.score > 100


def test_nan_and_exceptions_fail_that_candidate_alone(policy):
    played = play(policy, [[speed, speed, 2, 0] for speed in (195, 190, 185, 100)])
    assert [(each.failed, each.ticks) for each in played] == [(True, 10)] * 3 + [(False, 600)]


def test_a_match_goes_on_when_a_rival_fails(policy, tmp_path):
    failing, sound = [195, 195, 2, 0], [80, 150, 3, 0]
    (played,) = play(policy, [sound], rivals=(Player(policy, np.array(failing, float)),))
    assert played.outcome == in_the_sandbox(tmp_path, policy, sound, failing)[0].outcome


def until_fast(obs, tally, limits):
    tally[0] += 1
    return obs["speedX"] < limits[0]


def test_a_watch_ends_a_rollout_and_a_real_match_alike(policy):
    watch, candidate = Watch(until_fast, 1, (50,)), [[90, 90, 2, 0]]
    failing = Player(policy, np.array([195.0, 195, 2, 0]))
    (compiled,) = play(policy, candidate, watch=watch)
    (real,) = play(policy, candidate, watch=watch, rivals=(failing,))
    assert 50 < compiled.tally[0] == compiled.ticks == real.tally[0] == real.ticks < 600
