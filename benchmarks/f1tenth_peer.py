"""Runs in f1tenth_gym's own Python. It answers each line of JSON with a rate, in steps a second."""

import json
import runpy
import sys
import time
import warnings

import gym
import numpy as np


def _driver(path):
    """A function from a scan to steering and speed."""
    names = runpy.run_path(path)
    if "GapFollower" in names:
        follower = names["GapFollower"]()
        return lambda scan: follower.process_lidar(scan)[::-1]
    controller = names["Controller"]()

    def act(scan):
        action = controller.act({"scan": scan})
        return action["steer"], action["speed"]

    return act


def _rates(env, poses, driver, steps):
    """With the driver, and then replaying its actions without it."""
    drivers, actions = [_driver(driver) for _ in poses], []
    observation, *_ = env.reset(np.array(poses))
    started = time.perf_counter()
    for _ in range(steps):
        scans = zip(drivers, observation["scans"], strict=True)
        actions.append(np.array([act(scan) for act, scan in scans]))
        observation, *_ = env.step(actions[-1])
    seconds = time.perf_counter() - started
    assert min(observation["linear_vels_x"]) > 1, "A car has crashed."
    yield steps / seconds

    env.reset(np.array(poses))
    started = time.perf_counter()
    for action in actions:
        env.step(action)
    yield steps / (time.perf_counter() - started)


def main():
    warnings.simplefilter("ignore")
    made_for = None
    for line in sys.stdin:
        path, poses, driver, steps, is_driven = json.loads(line)
        if made_for != (path, len(poses)):
            made_for = path, len(poses)
            env = gym.make("f110_gym:f110-v0", map=path, num_agents=len(poses))
            next(_rates(env, poses, driver, 50))  # compiles
        rates = _rates(env, poses, driver, steps)
        print(next(rates) if is_driven else list(rates)[1], flush=True)


if __name__ == "__main__":
    main()
