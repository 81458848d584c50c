"""The environments through `gymnasium.make` and `make_vec`, with their default wrappers.

Each replays the actions of a competent driver, so that cars stay on the road, where sensors cost
most. Resets are timed too.
"""

import time

import gymnasium
import numpy as np

from benchmarks.report import Figure, on_cores

ROUNDS = 3


def environments():
    for name, drive, target in (
        ("Circuit", _drive_circuit, (">=", 100_000)),
        ("F1tenth", _drive_f1tenth, None),  # its target is beside the peer's figure
        ("Racetrack", _drive_racetrack, None),
    ):
        yield Figure(f"{name}-v0: one environment", _single(name, drive), "steps/s", target)
        if name == "F1tenth":
            yield Figure(f"{name}-v0: two cars", _single(name, drive, agents=2), "steps/s")
        for cores, count in ((1, 8), (1, 64), (1, 1024), (2, 8), (2, 64), (2, 1024)):
            with on_cores(cores):
                rate = _vector(name, drive, count)
            # Eight steps are too little work to share.
            is_held = name == "Circuit" and (cores == 1 or count > 8)
            yield Figure(
                f"{name}-v0: {count:,} at once on {cores} {'core' if cores == 1 else 'cores'}",
                rate,
                "steps/s",
                (">=", 300_000 * cores) if is_held else None,
            )
        rate = _vector(name, None, 256)
        yield Figure(f"{name}-v0: 256 at once, random actions", rate, "steps/s")


def _drive_circuit(seen, random):
    angle, position, speed, ahead = seen[..., 0] * np.pi, seen[..., 1], seen[..., 2], seen[..., 19]
    return np.stack([3 * angle - 1.6 * position, np.minimum(5 + 14 * ahead - 33 * speed, 0.6)], -1)


def _drive_f1tenth(seen, random):
    room = np.minimum(seen[..., 270:810], 0.1) ** 2
    bearing = room @ np.linspace(-1, 1, 540) / room.sum(axis=-1)
    return np.stack([4 * bearing, np.full_like(bearing, -0.4)], -1)


def _drive_racetrack(seen, random):
    """At random. With the limit on moves below, episodes are as short as a good driver's."""
    return random.integers(9, size=seen.shape[:-1])[()]


def _rules(name):
    return {"ticks": 20} if name == "Racetrack" else {}


def _single(name, drive, **keywords):
    env = gymnasium.make(f"racecraft:{name}-v0", **_rules(name), **keywords)

    def step(action):
        observation, _, terminated, truncated, _ = env.step(action)
        return env.reset()[0] if terminated or truncated else observation

    return _rate(env, step, drive, steps=8000)


def _vector(name, drive, count):
    env = gymnasium.make_vec(f"racecraft:{name}-v0", count, **_rules(name))
    steps = min(200_000 // count, 4000) // (4 if name == "F1tenth" else 1)
    if drive is None:
        env.action_space.seed(0)
        steps = 600

        def drive(seen, random):
            return env.action_space.sample()

    return count * _rate(env, lambda actions: env.step(actions)[0], drive, steps)


def _rate(env, step, drive, steps):
    random, actions = np.random.default_rng(0), []
    observation, _ = env.reset(seed=0)
    for _ in range(steps):
        actions.append(drive(observation, random).astype(env.action_space.dtype))
        observation = step(actions[-1])
    seconds = []
    for _ in range(ROUNDS):
        env.reset(seed=0)
        started = time.perf_counter()
        for action in actions:
            step(action)
        seconds.append(time.perf_counter() - started)
    return steps / min(seconds)
