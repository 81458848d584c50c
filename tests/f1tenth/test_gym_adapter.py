"""Scripts written for f1tenth_gym."""

import enum
import math
import pickle

import numpy as np
import pytest
from PIL import Image

from racecraft import f1tenth_gym as gym
from simulation.f1tenth.samples.simple import Controller
from simulation.f1tenth.state import PARAMS
from simulation.registry import get_discipline

HALF_A_CELL_M = 0.05  # a wall's face lies within its first cell


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    """Square rooms round the origin, which have no loop, by half their width."""
    folder = tmp_path_factory.mktemp("rooms")
    for half_m in (3, 5):
        greys = np.pad(np.full((20 * half_m,) * 2, 255, np.uint8), 10)
        Image.fromarray(greys).save(folder / f"room{half_m}.v1.pgm")
        corner = -half_m - 1
        settings = f"image: elsewhere.png\nresolution: 0.1\norigin: [{corner}, {corner}, 0]\n"
        (folder / f"room{half_m}.v1.yaml").write_text(settings)
    return {half_m: str(folder / f"room{half_m}.v1") for half_m in (3, 5)}


@pytest.fixture
def make(rooms):
    def make(**keywords):
        return gym.make("f110_gym:f110-v0", **{"map": rooms[5], "map_ext": ".pgm"} | keywords)

    return make


def hold(env, action, steps):
    return [env.step(np.array(action)) for _ in range(steps)][-1]


def until_done(env, action):
    """None if that takes over two seconds."""
    steps = (env.step(action) for _ in range(200))
    return next((observation for observation, _, done, _ in steps if done), None)


def test_reset_gives_what_the_gym_gives(make):
    env = make(ego_idx=1, unheard_of=True)
    observation, reward, done, info = env.reset(poses=np.array([[0, 0, 0], [2, 0, -1]]))
    first, second = observation.pop("scans")
    assert (first.shape, first.dtype, second.shape) == ((1080,), np.float64, (1080,))
    assert first[[540, 900]] == pytest.approx([1.81, 5], abs=HALF_A_CELL_M + 0.03)
    arrays = {key: observation.pop(key) for key in ("collisions", "lap_times", "lap_counts")}
    assert np.array_equal(list(arrays.values()), [[0, 0], [0.01, 0.01], [0, 0]])
    assert {array.dtype for array in arrays.values()} == {np.dtype(float)}
    assert observation == {
        "ego_idx": 0,
        "poses_x": [0, 2],
        "poses_y": [0, 0],
        "poses_theta": [0, 2 * math.pi - 1],
        "linear_vels_x": [0, 0],
        "linear_vels_y": [0, 0],
        "ang_vels_z": [0, 0],
    }
    assert (reward, done, info["checkpoint_done"].tolist()) == (0.01, False, [False, False])


def test_a_seed_repeats_its_noise_and_a_kept_scan_stays(make):
    env = make(num_agents=1)
    first = env.reset([[0, 0, 0]])[0]["scans"][0]
    assert not np.array_equal(first, env.step([[0, 0]])[0]["scans"][0])
    assert np.array_equal(first, env.reset([[0, 0, 0]])[0]["scans"][0])
    assert not np.array_equal(first, make(num_agents=1, seed=1).reset([[0, 0, 0]])[0]["scans"][0])


def test_a_wall_ends_the_run_and_holds_the_car(make):
    env = make(num_agents=1)
    env.reset([[0, 3, math.pi / 2]])
    assert not hold(env, [[0, 3]], 50)[2]
    hold(env, [[0, 3]], 500)
    observation = until_done(env, [[0, 3]])
    assert observation["collisions"].tolist() == [1]
    assert observation["poses_y"][0] == pytest.approx(5 - 0.165, abs=HALF_A_CELL_M)
    assert observation["poses_theta"][0] == pytest.approx(math.pi / 2)


def test_only_the_ego_car_ends_the_run(make):
    first, second = make(ego_idx=0), make(ego_idx=1)
    for env in (first, second):
        env.reset([[0, 0, 0], [4.5, 2, 0]])
    assert until_done(first, [[0, 0], [0, 3]]) is None
    assert until_done(second, [[0, 0], [0, 3]])["collisions"].tolist() == [0, 1]


def test_two_laps_end_the_run_and_stop_its_clock():
    discipline = get_discipline("f1tenth")
    start = discipline.venue_facts(discipline.load_venue("hall"), {})["start"]
    env = gym.F110Env(map="hall", num_agents=1)
    observation, _, done, info = env.reset([start])
    while not done:
        action = Controller().act({"scan": observation["scans"][0]})
        observation, _, done, info = env.step([[action["steer"], action["speed"]]])
    assert (observation["lap_counts"], info["checkpoint_done"]) == ([2], [True])
    short_m = math.dist(start[:2], observation["poses_x"] + observation["poses_y"])
    assert 0.25 < short_m < 0.6
    assert hold(env, [[0, 0]], 2)[0]["lap_times"] == pytest.approx([env.current_time - 0.03])

    env.reset([start])
    assert hold(env, [[0.42, 0.45]], 2500)[0]["lap_counts"] == [0]


def test_each_environment_has_its_own_map(make, rooms):
    changed, kept = make(num_agents=1), make(num_agents=1, lidar_dist=0.5)
    changed.update_map(f"{rooms[3]}.yaml", ".pgm")
    ahead = [env.reset([[0, 0, 0]])[0]["scans"][0][530:550].mean() for env in (changed, kept)]
    assert ahead == pytest.approx([3, 4.5], abs=HALF_A_CELL_M)


def test_a_copy_carries_on_alone(make):
    env = make(num_agents=1)
    env.reset([[0, 0, 0]])
    hold(env, [[0.1, 1]], 20)
    copy = pickle.loads(pickle.dumps(env))
    np.testing.assert_equal(hold(copy, [[0.2, 2]], 20), hold(env, [[0.2, 2]], 20))


def test_parameters_can_change_for_one_car_or_all(make):
    def speeds():
        env.reset([[-4, 0, 0], [-4, 2, 0]])
        return hold(env, [[0, 20], [0, 20]], 10)[0]["linear_vels_x"]

    env = make(params=PARAMS | {"a_max": 1}, timestep=0.02)
    assert speeds() == pytest.approx([0.2, 0.2])
    env.params["a_max"] = 2
    assert speeds() == pytest.approx([0.4, 0.4])
    env.update_params(PARAMS | {"a_max": 3}, index=1)
    assert speeds() == pytest.approx([0.4, 0.6])
    env.update_params({"a_max": 4})
    assert speeds() == pytest.approx([0.8, 0.8])
    assert env.sim.agents[1].state[1:4] == pytest.approx([2, 0, 0.8])
    with pytest.raises(IndexError):
        env.update_params(PARAMS, index=2)


def test_the_gyms_own_integrator_serves(make):
    env = make(num_agents=1, integrator=enum.Enum("Integrator", "RK4 Euler").Euler)
    env.reset([[0, 0, 0]])
    observation, *_ = env.step([[0, 5]])
    assert observation["poses_x"] == [0] < observation["linear_vels_x"]


def test_rendering_gives_a_picture_but_no_window(make):
    env = make()
    env.reset([[0, 0, 0], [2, 0, 0]])
    env.add_render_callback(pytest.fail)
    before = env.render("rgb_array")
    hold(env, [[0, 1], [0, 2]], 50)
    assert before.shape[2] == 3 and not np.array_equal(before, env.render(mode="rgb_array"))
    with pytest.warns(UserWarning, match="No window"):
        env.render(mode="human_fast")


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda make: make().reset([[0, 0, 0]]), "each of 2 agents"),
        (lambda make: make(num_agents=1).reset([[0, math.inf, 0]]), "x, y and yaw"),
        (lambda make: make(num_agents=1).step([0, 1]), "steer and speed"),
        (lambda make: make(num_agents=1).step([[math.nan, 1]]), "steer and speed"),
        (lambda make: make(params={"m": 0}), "m must be a number above 0"),
        (lambda make: make(timestep=0), "timestep"),
        (lambda make: make(ego_idx=2), "no ego_idx 2"),
        (lambda make: make(integrator="RK4"), "Integrator.RK4"),
        (lambda make: make(map="berlin"), "comes with f1tenth_gym"),
        (lambda make: make(map="nowhere"), "no map 'nowhere'"),
        (lambda make: gym.make("CartPole-v1"), "only 'f110_gym:f110-v0'"),
    ],
)
def test_bad_input_is_named(make, use, message):
    with pytest.raises(ValueError, match=message):
        use(make)
