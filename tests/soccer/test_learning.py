import copy
from contextlib import closing

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

import racecraft
from tests.learning.rig import episode, make, make_vec, random_actions, same, trajectory


def striker(observation):
    """Robot 2 chases the ball. It needs only NumPy."""
    x, y = (observation[:2].astype(float) - observation[16:18]) * (0.85, 0.65)
    turn = np.angle((x + 1j * y) / np.exp(1j * np.pi * float(observation[18])))
    ahead = 0.7 * max(np.cos(turn), 0)
    return np.array([0, 0, 0, 0, ahead - 0.12 * turn, ahead + 0.12 * turn])


@pytest.mark.parametrize("keywords", [{}, {"agents": 2, "observation": "sensors"}], ids=str)
def test_passes_gymnasiums_checker(keywords):
    check_env(make("Soccer", render_mode="rgb_array", **keywords).unwrapped)


def test_passes_pettingzoos_checker():
    env = racecraft.parallel_env("soccer", ticks=40)
    parallel_api_test(env, 50)
    assert env.possible_agents == ["team_0", "team_1"]


@pytest.mark.parametrize("keywords", [{"venue": "follow-one"}, {"opponents": ["sample:idle"]}])
def test_pettingzoo_has_one_agent_where_a_second_has_no_seat(keywords):
    with closing(racecraft.parallel_env("soccer", **keywords)) as env:
        assert len(env.reset(seed=0)[0]) == 1


def test_each_feature_is_scaled_by_its_own_range():
    env = make("Soccer", ticks=66)
    env.reset(seed=0)
    for _ in range(22):
        observation, *_ = env.step(np.float32([0, 0, -0.5, 0.5, 0.3, 0.3]))
    seen = env.unwrapped.sensors()
    limits = np.array([0.85, 0.65, np.pi, 1.198, 1.198, 31.95])
    assert observation[4:40].reshape(6, 6) * limits == pytest.approx(
        np.vstack([seen["team"], seen["opponents"]]), abs=0.01
    )
    assert observation[:4] * [0.85, 0.65, 3, 3] == pytest.approx(seen["ball"])
    assert observation[40:] == pytest.approx([0, 0, -1 / 3])


def test_the_rewards_sum_to_the_goal_difference_of_the_same_match(tmp_path):
    env = make("Soccer", half_seconds=20, opponents=["sample:simple"], trusted=True)
    _, total = episode(env, striker)
    entry = racecraft.save_policy(env, striker, tmp_path / "entry")
    match = racecraft.run("soccer", "standard", entry, "sample:simple", half_seconds=20)
    assert [result.outcome for result in match.results] == env.unwrapped.outcomes()
    assert total == match.results[0].outcome.measures["goal_difference"]
    assert total != 0


@pytest.mark.parametrize(
    ("rules", "ending"), [({"half_seconds": 1}, (True, False)), ({"ticks": 66}, (False, True))]
)
def test_full_time_terminates_and_a_limit_on_ticks_truncates(rules, ending):
    results = trajectory(make("Soccer", **rules), [np.zeros(6)] * 66)
    assert results[-2][2:4] == ending


def test_a_vector_and_a_copy_give_what_a_single_environment_gives():
    env, envs = make("Soccer", ticks=30), make_vec("Soccer", 3, ticks=30)
    env.reset(seed=2)
    envs.reset(seed=0)
    for action in random_actions(env, 20):
        twin = copy.deepcopy(env)
        result = env.step(action)
        assert same(twin.step(action), result)
        assert same(envs.step(np.tile(action, (3, 1)))[0][2], result[0])
