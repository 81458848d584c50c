import copy
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from simulation.errors import BadInput
from simulation.learning import batch
from tests.learning.rig import NAMES, make, make_vec, random_actions, same

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

VENUES = [None, "generated:1", None]
# Episodes end both ways, and not all at once.
SHORT = {
    "Circuit": {"ticks": 900, "action_repeat": 60, "end_on_mistake": True, "noise": True},
    "F1tenth": {"ticks": 150, "action_repeat": 25},
    "Racetrack": {"ticks": 9, "end_on_mistake": True},
}


@pytest.fixture(autouse=True)
def helpers_for_any_work(monkeypatch):
    monkeypatch.setattr(batch, "_WORTH_A_HELPER_S", 1e-9)


def rollout(env, steps=25, seed=7):
    results = [env.reset(seed=seed)]
    for actions in random_actions(env, steps):
        results.append(env.step(actions))
        ended = results[-1][2] | results[-1][3]
        if env.metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            results.append(env.reset(options={"reset_mask": ended}))
    return results


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("mode", AutoresetMode)
def test_gives_what_single_environments_give(name, mode):
    native = make_vec(name, 3, venue=VENUES, autoreset_mode=mode, threads=3, **SHORT[name])
    makers = [partial(make, name, venue=venue, **SHORT[name]) for venue in VENUES]
    results = rollout(native)
    assert same(results, rollout(SyncVectorEnv(makers, autoreset_mode=mode)))
    assert any(result[2].any() for result in results if len(result) == 5)


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("Circuit", {"agents": 2, "observation": "sensors", "max_episode_steps": 4}),
        ("Racetrack", {"agents": 3, "observation": "discrete", "ticks": 5}),
        ("Racetrack", {"opponents": ["sample:idle"], "trusted": True, "ticks": 9}),
    ],
)
def test_takes_the_keywords_of_single_environments(name, keywords):
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    native = make_vec(name, 2, **keywords, **mode)
    sync = make_vec(name, 2, vectorization_mode="sync", vector_kwargs=mode, **keywords)
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    assert same(rollout(native, 12, seed=[4, 2]), rollout(sync, 12, seed=[4, 2]))


def crowd(threads):
    return rollout(make_vec("Racetrack", 300, threads=threads, ticks=20), 100)


def test_threads_and_forks_change_nothing():
    alone = crowd(1)
    with ThreadPoolExecutor(2) as pool:
        assert all(same(each, alone) for each in pool.map(crowd, (2, 5)))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert same(pool.apply_async(crowd, (2,)).get(60), alone)


def test_works_in_a_fresh_subprocess():
    spec = gymnasium.spec("Racetrack-v0")
    remote = gymnasium.make_vec(spec, 1, "async", vector_kwargs={"context": "spawn"}, ticks=9)
    assert same(rollout(remote), rollout(make_vec("Racetrack", 1, ticks=9)))
    remote.close()


def test_a_copy_carries_on_from_the_same_place():
    env = make_vec("Circuit", 3, **SHORT["Circuit"])
    rollout(env, 5)
    twin, actions = copy.deepcopy(env), random_actions(env, 20)
    assert same(list(map(env.step, actions)), list(map(twin.step, actions)))


def test_misuse_is_named():
    with pytest.raises(BadInput, match="one venue or 3"):
        make_vec("Circuit", 3, venue=["quarry", "harbour"])
    env = make_vec("Circuit", 2, ticks=1, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        env.step(np.zeros((2, 2)))
    with pytest.raises(BadInput, match="one seed or 2"):
        env.reset(seed=[1])
    env.reset()
    with pytest.raises(BadInput, match=r"shape \(2, 2\), not \(2,\)"):
        env.step(np.zeros(2))
    with pytest.raises(BadInput, match="in environment 1 must be finite, not NaN"):
        env.step([[0, 0], [0, np.nan]])
    assert env.step(np.zeros((2, 2)))[3].all()
    with pytest.raises(ResetNeeded, match="Environment 0 has ended"):
        env.step(np.zeros((2, 2)))
