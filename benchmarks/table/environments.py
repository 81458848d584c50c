"""Gymnasium, repeating the actions of a case's controller, whose own time is left out."""

import random

import gymnasium
import numpy as np

from benchmarks.table.cases import CASES, FRESH_SEEDS, RACETRACK
from simulation.match import info_for
from simulation.registry import get_discipline
from simulation.results import MatchSpec

VECTOR_STEPS, VECTOR_VENUES = 1000, 8


def _keywords(case, steps):
    rules = {} if case is RACETRACK else case.rules(steps)
    return {"id": f"racecraft:{case.name.capitalize()}-v0", "agents": case.seats, **rules}


def record(case, venue, steps):
    """The environment, the controller's actions in it from seed 0, and the sum of its rewards."""
    discipline = get_discipline(case.name)
    venue = discipline.load_venue(venue)
    env = gymnasium.make(**_keywords(case, steps), venue=venue)
    controllers = [case.controller() for _ in range(case.seats)]
    spec = MatchSpec(case.name, venue, discipline.rules({}), 0, ("plain",) * case.seats)
    for seat, controller in enumerate(controllers):
        if hasattr(controller, "reset"):
            controller.reset(info_for(discipline, spec, seat, discipline.seat_setup({})))
    space, sensors = env.action_space, env.unwrapped.sensors
    actions = np.zeros((steps, *space.shape), space.dtype)
    random.seed(0)
    env.reset(seed=0)

    def choices():
        for step in range(steps):
            wishes = [each.act(sensors(seat)) for seat, each in enumerate(controllers)]
            actions[step] = np.reshape([case.as_numbers(wish) for wish in wishes], space.shape)
            yield actions[step]

    return env, actions, _play(env, choices())


def _play(env, actions):
    """The sum of the rewards, and the `info` at the end of each episode."""
    total, endings = 0.0, []
    for action in actions:
        _, reward, terminated, truncated, info = env.step(action)
        total += reward
        if terminated or truncated:
            endings.append(info)
            env.reset()
    return total, endings


def single(name, size, meter, folder):
    case = CASES[name]
    env, actions, (total, _) = record(case, case.venue, size)
    with meter():
        env.reset(seed=0)
        again, endings = _play(env, actions)
    assert again == total
    case.check_episodes(size, endings)


def vector(name, size, meter, folder):
    case, discipline = CASES[name], get_discipline(name)
    venues = [f"generated:{seed}" for seed in FRESH_SEEDS[:VECTOR_VENUES]]
    copies = size // VECTOR_VENUES
    recordings = [record(case, venue, VECTOR_STEPS) for venue in venues]
    actions = np.stack([each for _, each, _ in recordings] * copies, axis=1)
    loaded = [discipline.load_venue(venue) for venue in venues]
    envs = gymnasium.make_vec(
        **_keywords(case, VECTOR_STEPS),
        num_envs=size,
        venue=loaded * copies,
        autoreset_mode="SameStep",
    )
    totals = np.zeros(size)
    with meter():
        envs.reset(seed=[0] * size)
        for action in actions:
            totals += envs.step(action)[1]
    assert totals.tolist() == [total for *_, (total, _) in recordings] * copies
