import copy

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import racecraft
from simulation.errors import BadInput
from tests.learning.rig import NAMES, make, random_actions, same

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize("name", NAMES)
def test_passes_pettingzoos_checkers(name):
    def new():
        return racecraft.parallel_env(name.lower(), agents=3, ticks=150, end_on_mistake=True)

    parallel_api_test(new(), num_cycles=200)
    parallel_seed_test(new, num_cycles=20)


@pytest.mark.parametrize("name", NAMES)
def test_is_the_same_match_as_gymnasiums(name):
    joint, env = make(name, agents=2), racecraft.parallel_env(f"{name}-v0")
    joint.reset(seed=1), env.reset(seed=1)
    env = copy.deepcopy(env)
    for actions in random_actions(joint, 20):
        observation, reward, *_ = joint.step(actions)
        observations, rewards, *_ = env.step(dict(zip(env.agents, actions, strict=True)))
        assert same(observation, np.stack([observations["car_0"], observations["car_1"]]))
        assert reward == sum(rewards.values())


def test_a_car_that_crashes_leaves_and_the_other_goes_on():
    env = racecraft.parallel_env("f1tenth", ticks=200)
    env.reset(seed=0)
    outward = 1 if env.sensors("car_0")["scan"][900] < 1.5 else -1
    actions, endings = {"car_0": [0.3 * outward, -0.3], "car_1": {"speed": 0.5}}, []
    while env.agents:
        _, _, terminated, truncated, _ = env.step({name: actions[name] for name in env.agents})
        endings += [(name, "terminated") for name in terminated if terminated[name]]
        endings += [(name, "truncated") for name in truncated if truncated[name]]
    assert endings == [("car_0", "terminated"), ("car_1", "truncated")]
    assert [outcome.retired for outcome in env.outcomes()] == ["Crashed", ""]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"car_0": 4}, "no action for car_1"),
        ({"car_0": 4, "car_1": 4, "car_2": 4}, "no agent 'car_2'"),
        ({"car_0": 4, "car_1": 12}, "of agent 1 must be a whole number"),
        ([4, 4], "as a dict"),
    ],
)
def test_bad_actions_are_named(actions, message):
    env = racecraft.parallel_env("racetrack")
    env.reset()
    with pytest.raises(BadInput, match=message):
        env.step(actions)
