import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import racecraft
from simulation.errors import BadInput
from simulation.registry import get_discipline
from tests.learning.rig import NAMES, episode, make, random_actions, same, trajectory

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("keywords", [{}, {"agents": 2, "observation": "sensors"}], ids=str)
def test_passes_gymnasiums_checker(name, keywords):
    check_env(make(name, **keywords).unwrapped)


@pytest.mark.parametrize(
    "imports",
    [
        "import racecraft, sys\n"
        "assert not {'gymnasium', 'django', 'numpy'} & set(sys.modules)\n"
        "import importlib.util; importlib.util.find_spec('gymnasium')\n"
        "import gymnasium",
        "import gymnasium, racecraft",
    ],
    ids=["racecraft first", "gymnasium first"],
)
def test_is_registered_whichever_is_imported_first(imports):
    code = f"{imports}\nassert gymnasium.spec('F1tenth-v0').kwargs == {{'discipline': 'f1tenth'}}"
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)


def sample_policy(env, name):
    """sample:simple, on the environment's raw sensors."""
    discipline, scope = get_discipline(name.lower()), {"__name__": "simple"}
    exec(discipline.sample("simple").files["controller.py"], scope)
    controller = scope["Controller"]()
    controller.reset({"rules": env.unwrapped.matches.batch.tasks[0].rules})
    return lambda _: controller.act(env.unwrapped.sensors())


@pytest.mark.parametrize("rules", [{"noise": True}, {"preset": "2008"}], ids=str)
def test_a_controllers_own_actions_drive_as_in_a_match(rules):
    env = make("Circuit", venue="quarry", ticks=400, **rules)
    _, total = episode(env, sample_policy(env, "Circuit"), seed=5)
    played = racecraft.run(
        "circuit", "quarry", "sample:simple", seed=5, ticks=400, trusted=True, **rules
    )
    assert env.unwrapped.outcomes() == [played.results[0].outcome]
    assert total == pytest.approx(played.results[0].outcome.score, abs=1e-3)
    assert total > 50


@pytest.mark.parametrize(("name", "idle"), [("Circuit", [0, 0]), ("F1tenth", [0, -0.6])])
def test_opponents_drive_as_in_a_match(name, idle):
    env = make(name, opponents=["sample:simple"], ticks=200)
    episode(env, lambda _: idle, seed=3)
    env.close()
    discipline = get_discipline(name.lower())
    played = racecraft.run(
        discipline.name,
        discipline.ordinary_venue,
        *("sample:idle", "sample:simple"),
        seed=3,
        ticks=200,
        trusted=True,
    )
    assert env.unwrapped.outcomes() == [result.outcome for result in played.results]
    assert played.results[1].outcome.score > 2


def test_a_failing_opponent_is_an_error(tmp_path):
    (tmp_path / "broken.py").write_text("class Controller:\n    def act(self, obs): 1 / 0\n")
    env = make("Racetrack", opponents=tmp_path / "broken.py")
    env.reset()
    with pytest.raises(BadInput, match=r"broken\.py failed.*ZeroDivisionError"):
        env.step(4)


def test_racetrack_resets_follow_the_episodes_of_a_match(tmp_path):
    (tmp_path / "eager.py").write_text(
        "class Controller:\n    def act(self, obs): return {'ax': 1, 'ay': obs['x'] % 2}\n"
    )
    rules = {"ticks": 30, "failure": 0.4}
    played = racecraft.run(
        "racetrack", "corner", tmp_path / "eager.py", seed=2, episodes=4, trusted=True, **rules
    )
    env = make("Racetrack", venue="corner", observation="discrete", **rules)
    scores, crashes = [], []
    for seed in (2, None, None, None):
        episode(env, lambda seen: 5 + 3 * (seen[0] % 2), seed)
        (outcome,) = env.unwrapped.outcomes()
        scores.append(outcome.score)
        crashes.append(outcome.measures["crashes"])
    outcome = played.results[0].outcome
    assert (np.mean(scores), sum(crashes)) == (outcome.score, outcome.measures["crashes"])
    assert len(set(crashes)) > 1


def last_step(env, action):
    env.reset(seed=0)
    while not any((result := env.step(action))[2:4]):
        pass
    return result[2:]


def test_time_truncates_and_the_rules_terminate(tmp_path):
    (tmp_path / "short.txt").write_text("1,5\nS...F\n")
    short = make("Racetrack", venue=tmp_path / "short.txt", failure=0)
    assert last_step(short, 5) == (True, False, {"moves": 3, "crashes": 0})
    assert last_step(make("Racetrack", ticks=7), 4) == (False, True, {"moves": 7, "crashes": 0})
    assert last_step(make("Circuit", ticks=7), [0, 1])[:2] == (False, True)
    terminated, truncated, info = last_step(make("F1tenth"), [1, 0])
    assert (terminated, truncated, info["damage"]) == (True, False, 1)


def test_leaving_the_road_ends_an_episode_only_on_request():
    assert last_step(make("Circuit", ticks=400), [0.3, 0.5])[:2] == (False, True)
    strict = make("Circuit", ticks=400, end_on_mistake=True)
    assert last_step(strict, [0.3, 0.5])[:2] == (True, False)
    assert 1 < strict.unwrapped.sensors()["trackPos"] < 1.1


def test_a_repeated_action_is_as_many_steps():
    slow, quick = make("Circuit", ticks=100), make("Circuit", ticks=100, action_repeat=7)
    slow_seen, slow_total = episode(slow, lambda _: [0.1, 1])
    quick_seen, quick_total = episode(quick, lambda _: [0.1, 1])
    assert same(slow_seen[::7], quick_seen)
    assert quick_total == pytest.approx(slow_total)


def test_features_are_the_scaled_sensors():
    env = make("F1tenth", pose=False, agents=2)
    env.reset(seed=0)
    for _ in range(30):
        observation, *_ = env.step([[0.2, 0], [0, -0.4]])
    for agent in (0, 1):
        sensors = env.unwrapped.sensors(agent)
        assert list(sensors) == ["scan", "speed", "yaw_rate"]
        wanted = [*sensors["scan"] / 30, sensors["speed"] / 20, sensors["yaw_rate"] / 10]
        assert observation[agent] == pytest.approx(np.clip(wanted, -1, 1), abs=1e-6)


@pytest.mark.parametrize("name", NAMES)
def test_instances_are_independent_and_keep_off_what_they_returned(name):
    venues = [None, "generated:1"] * 2
    envs = [make(name, venue=venue, ticks=40) for venue in venues]
    actions = random_actions(envs[0], 100)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda env: trajectory(env, actions), envs))
    kept = copy.deepcopy(results[0])
    trajectory(envs[0], actions, seed=1)
    assert same(results[0], kept)
    assert same(results[:2], results[2:])
    assert not same(results[0], results[1])


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_from_the_same_place(name, clone):
    env = make(name, ticks=40)
    actions = random_actions(env, 30)
    trajectory(env, actions[:15])
    twin = clone(env)
    futures = [
        [*map(each.step, actions[15:]), each.reset(), each.step(actions[0])] for each in (env, twin)
    ]
    assert same(*futures)


@pytest.mark.parametrize(
    ("name", "action", "message"),
    [
        ("Circuit", np.array([np.nan, 0], np.float32), "must be finite, not NaN"),
        ("Circuit", [0, -np.inf], "must be finite, not -inf"),
        ("Circuit", np.zeros(3), r"shape \(2,\), not \(3,\)"),
        ("Circuit", 0.5, r"shape \(2,\), not \(\)"),
        ("Circuit", "left", "must be numbers"),
        ("Circuit", {"throttle": 1}, "did you mean 'accel'"),
        ("F1tenth", None, "must be numbers, not None"),
        ("Racetrack", 9, "from 0 to 8, not 9"),
        ("Racetrack", -1, "from 0 to 8, not -1"),
        ("Racetrack", 1.5, "from 0 to 8, not 1.5"),
        ("Racetrack", (1, 0), r"shape \(\), not \(2,\)"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(name, action, message):
    env, untouched = make(name).unwrapped, make(name).unwrapped
    env.reset(seed=0), untouched.reset(seed=0)
    with pytest.raises(BadInput, match=message):
        env.step(action)
    (good,) = random_actions(env, 1)
    assert same(env.step(good), untouched.step(good))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"venue": "monza"}, "There is no track 'monza'"),
        ({"venue": 7}, "A venue is a name or a path"),
        ({"lapz": 1}, "lapz: there is no such key"),
        ({"agents": 21}, "has 20 seats"),
        ({"observation": "pixels"}, "'sensors', 'discrete' or 'image'"),
        ({"observation": "discrete"}, "no discrete observation"),
        ({"angles": [0]}, "angles"),
    ],
)
def test_a_bad_keyword_is_named(keywords, message):
    with pytest.raises(BadInput, match=message):
        make("Circuit", **keywords)


def test_steps_outside_an_episode_do_nothing():
    env = make("Racetrack", ticks=1).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(4)
    env.reset()
    last, *_ = env.step(5)
    with pytest.warns(UserWarning, match="has ended"):
        assert same(env.step(5)[:4], (last, 0.0, False, True))


@pytest.mark.parametrize(("name", "action"), [*zip(NAMES, ([0, 1], [0, 0], 5), strict=True)])
def test_frames_show_the_car_on_the_move(name, action):
    env = make(name, render_mode="rgb_array", action_repeat=3 if name == "Racetrack" else 60)
    env.reset(seed=0)
    first = env.render()
    env.step(action)
    second = env.render()
    assert first.shape == second.shape == (400, 640, 3)
    assert (first[30:] != second[30:]).any()
    assert (second == (0xFF, 0xD2, 0x3F)).all(axis=-1).sum() > 50
