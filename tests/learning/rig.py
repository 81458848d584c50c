"""Short episodes in each discipline."""

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import data_equivalence

import racecraft  # noqa: F401

NAMES = ("Circuit", "F1tenth", "Racetrack")


def make(name, **keywords):
    return gymnasium.make(f"racecraft:{name}-v0", **keywords)


def make_vec(name, count, **keywords):
    return gymnasium.make_vec(f"racecraft:{name}-v0", count, **keywords)


def same(first, second):
    return data_equivalence(first, second, exact=True)


def random_actions(env, count, seed=0):
    env.action_space.seed(seed)
    return [env.action_space.sample() for _ in range(count)]


def trajectory(env, actions, seed=0):
    """All that a single environment returns, over as many episodes as it takes."""
    results = [env.reset(seed=seed)]
    for action in actions:
        results.append(env.step(action))
        if any(results[-1][2:4]):
            results.append(env.reset())
    return results


def episode(env, policy, seed=0):
    """The observations on which the policy acted, and the sum of the rewards."""
    observation, _ = env.reset(seed=seed)
    seen, total, is_over = [], 0.0, False
    while not is_over:
        seen.append(observation)
        observation, reward, terminated, truncated, _ = env.step(policy(observation))
        total, is_over = total + reward, terminated or truncated
    return seen, total


def wavering(name):
    """A policy that any change in what it sees would throw off. It needs only NumPy."""
    weights = np.random.default_rng(0).normal(size=(1200, 9))

    def policy(observation):
        sums = np.sin(50 * observation.astype(float) @ weights[: len(observation)])
        return int(sums.argmax()) if name == "Racetrack" else sums[:2] * [0.5, 0.2] + [0, bias]

    bias = 0.8 if name == "Circuit" else -0.3
    return policy
