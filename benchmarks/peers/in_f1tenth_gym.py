"""Runs in f1tenth_gym's own Python, which may be 3.8, and answers each line of JSON."""

import json
import runpy
import sys
import time
import warnings
from functools import lru_cache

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


@lru_cache(1)
def _environment(path, cars):
    return gym.make("f110_gym:f110-v0", map=path, num_agents=cars)


def answer(path, poses, driver, steps):
    """The seconds with the driver, and for its actions again without it."""
    env, drivers, actions = _environment(path, len(poses)), [_driver(driver) for _ in poses], []
    observation, *_ = env.reset(np.array(poses))  # its first step, which loads its kernels
    started = time.perf_counter()
    for _ in range(steps):
        scans = observation["scans"]
        actions.append(np.array([act(scans[car]) for car, act in enumerate(drivers)]))
        observation, *_ = env.step(actions[-1])
    driven_s = time.perf_counter() - started
    assert min(observation["linear_vels_x"]) > 1, "A car has crashed."

    env.reset(np.array(poses))
    started = time.perf_counter()
    for action in actions:
        env.step(action)
    return {"driven": driven_s, "bare": time.perf_counter() - started}


warnings.simplefilter("ignore")
for line in sys.stdin:
    print(json.dumps(answer(*json.loads(line))), flush=True)
