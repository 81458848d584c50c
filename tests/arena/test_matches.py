"""Whole matches, with controllers and through the environments."""

import copy
from statistics import median

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import racecraft
from simulation.arena.discipline import DISCIPLINE
from simulation.arena.state import CONTROLS
from simulation.match import info_for
from simulation.results import MatchSpec
from simulation.seats.codec import InvalidAction, action_writer
from simulation.training.source import joined
from tests.learning.rig import episode, make, make_vec, random_actions, same, trajectory

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def run(venue, *controllers, **keywords):
    return racecraft.run("arena", venue, *controllers, **{"trusted": True} | keywords)


@pytest.fixture
def controller(tmp_path):
    def write(name, *lines):
        path = tmp_path / f"{name}.py"
        body = "".join(f"        {line}\n" for line in lines)
        path.write_text(f"class Controller:\n    def act(self, obs):\n{body}")
        return path

    return write


@pytest.mark.parametrize("life", [60, 120])
def test_a_robot_that_stands_still_lives_as_long_as_it_was_given(life):
    match = run("minefield", *["sample:idle"] * 8, life=life)
    assert match.ticks == 10 * life
    assert {(each.outcome.score, each.outcome.position) for each in match.results} == {(life, 1)}


def test_woxbot_lives_far_longer_in_arenas_that_it_never_saw():
    matches = [run(f"generated:{n}", "sample:simple", seed=n, ticks=1800) for n in range(500, 507)]
    lives = [match.results[0].outcome.score for match in matches]
    assert min(lives) >= 90
    assert median(lives) == 180


@pytest.mark.parametrize(
    ("sample", "width", "height"), [("simple", 15, 11), ("simple", 80, 45), ("seeker", 80, 45)]
)
def test_samples_find_pyramids_at_other_resolutions(sample, width, height):
    match = run("woxbot", f"sample:{sample}", ticks=590, image_width=width, image_height=height)
    assert match.results[0].outcome.measures["pyramids"] >= 3


def test_the_digest_is_pinned_and_the_replay_verifies(tmp_path, controller):
    pacer = controller("pacer", "return {'move': [1, 1, 1, 0, 1, 3, 1][int(obs['life']) % 7]}")
    replay = tmp_path / "match.replay"
    match = run("rooms", *[pacer] * 3, *["sample:seeker"] * 3, seed=1, ticks=1200, replay=replay)
    assert match.digest == "5d37af39278afc6d94b52a3705e5d41610994884f85f880235525b0013a1fb7a"
    assert racecraft.verify(replay).digest == match.digest


def test_a_controller_is_told_nothing_that_depends_on_the_arena():
    specs = (
        MatchSpec("arena", DISCIPLINE.load_venue(name), DISCIPLINE.rules({}), 2**40, ("a",))
        for name in ("woxbot", "generated:3")
    )
    first, second = (info_for(DISCIPLINE, spec, 0, {}) for spec in specs)
    assert first == second
    assert first["sensors"] == {"image": [24, 32, 3], "life": []}
    assert first["seed"] != 2**40


def test_failing_never_wins_and_an_unknown_move_is_named(controller):
    quitter = controller("quitter", "return {'move': 7 if obs['life'] <= 55.1 else 0}")
    checker = controller(
        "checker",
        "assert sorted(obs) == ['image', 'life'] and type(obs['life']) is float",
        "assert obs['image'].shape == (5, 7, 3) and obs['image'].dtype == 'uint8'",
        "return {}",
    )
    match = run("woxbot", quitter, checker, ticks=50, image_width=7, image_height=5, trusted=False)
    failed, other = match.results
    assert (failed.status, other.status) == ("invalid_action", "ok")
    assert "move was 7" in failed.detail
    assert "0 (left), 1 (ahead), 2 (right), 3 (back)" in failed.detail
    assert (failed.outcome.score, failed.outcome.position) == (4.9, 2)
    assert (failed.outcome.finished, failed.outcome.measures["life_left_s"]) == (False, 0)


def written(move):
    slot = np.zeros(1)
    action_writer(CONTROLS, slot.data.cast("B"))({"move": move})
    return slot[0]


@pytest.mark.parametrize("move", [2, 2.0, np.int8(2), np.float32(2), np.array([2]), np.array(2)])
def test_a_move_may_be_any_kind_of_number(move):
    assert written(move) == 2


@pytest.mark.parametrize(
    "move", [4, -1, 1.5, "left", "1", None, True, np.nan, 10**400, [1, 2], np.zeros(4)], ids=repr
)
def test_no_other_value_becomes_a_move(move):
    with pytest.raises(InvalidAction) as refusal:
        written(move)
    assert refusal.value.fault.startswith("move was ")


@pytest.mark.parametrize("keywords", [{}, {"agents": 2, "observation": "sensors"}], ids=str)
def test_passes_gymnasiums_checker(keywords):
    check_env(make("Arena", **keywords).unwrapped)


def test_passes_pettingzoos_checkers():
    def new():
        return racecraft.parallel_env("arena", agents=3, life=10)

    parallel_api_test(new(), num_cycles=200)
    parallel_seed_test(new, num_cycles=20)


def test_the_environment_is_the_match_and_rewards_life_won():
    env, sample = make("Arena", venue="minefield", ticks=900), {}
    exec(joined(DISCIPLINE.sample("simple")), sample)
    woxbot = sample["Controller"]()
    woxbot.reset({"sensors": {"image": [24, 32, 3]}})
    _, total = episode(env, lambda image: woxbot.act({"image": image})["move"], seed=4)
    outcome = run("minefield", "sample:simple", seed=4, ticks=900).results[0].outcome
    assert env.unwrapped.outcomes() == [outcome]
    assert outcome.measures["cubes"] > 0
    assert total == 8 * outcome.measures["pyramids"] - 7 * outcome.measures["cubes"]


def test_the_first_info_has_the_life_at_the_start():
    assert make("Arena", life=120).reset(seed=0)[1]["life_s"] == 120
    assert racecraft.parallel_env("arena").reset(seed=0)[1]["robot_1"]["life_s"] == 60


def test_dying_terminates_and_the_cap_truncates():
    def ending(**rules):
        env = make("Arena", action_repeat=50, **rules)
        env.reset(seed=0)
        return env.step(0)[2:4]

    assert ending(life=1) == (True, False)
    assert ending(ticks=10) == (False, True)


def test_vectors_and_copies_play_as_single_environments_do():
    venues = ["woxbot", "rooms"]
    envs = make_vec("Arena", 2, venue=venues, life=2)
    actions = random_actions(envs, 19)
    together = [envs.reset(seed=3)[0], *(envs.step(action)[0] for action in actions)]
    for index, venue in enumerate(venues):
        env = make("Arena", venue=venue, life=2)
        env.reset(seed=99)
        alone = trajectory(copy.deepcopy(env), np.array(actions)[:, index], seed=3 + index)
        assert same([each[0] for each in alone], [each[index] for each in together])
