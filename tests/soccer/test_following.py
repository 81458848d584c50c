"""Ball following, and the sample teams."""

import math

import gymnasium
import pytest

import racecraft
from simulation.errors import BadInput
from simulation.registry import get_discipline

SOCCER = get_discipline("soccer")


def follow(venue, controller, **more):
    return racecraft.run("soccer", venue, controller, trusted=True, **more).results[0]


@pytest.mark.parametrize(
    ("venue", "score"), [("follow-one", 25 * (0.6**2 + 0.5**2)), ("follow-eight", 200 * 0.4**2)]
)
def test_standing_still_scores_the_squared_distance_of_every_tick(venue, score):
    assert follow(venue, "sample:idle").outcome.score == pytest.approx(score)


def test_random_scenarios_follow_the_seed_and_verify(tmp_path):
    first = follow("follow-random", "sample:simple", seed=1, replay=tmp_path / "run").outcome
    assert racecraft.verify(tmp_path / "run").results[0].outcome == first
    assert follow("follow-random", "sample:simple", seed=2).outcome != first


@pytest.mark.parametrize("name", sorted(set(SOCCER.sample_names()) - {"idle", "gp-team"}))
def test_every_sample_follows_the_ball(name):
    result = follow("follow-eight", f"sample:{name}")
    assert (result.status, result.detail) == ("ok", "") and result.outcome.score < 0.7 * 32


def test_the_evolved_samples_run_on_the_task_that_they_never_met():
    team = follow("follow-one", "sample:gp-team")
    (follower,) = racecraft.run(
        "soccer", "standard", "sample:gp-follower", ticks=100, trusted=True
    ).results
    assert (team.status, follower.status) == ("ok", "ok")


def test_each_scenario_is_an_episode_and_failing_scores_worst(tmp_path):
    (tmp_path / "quitter.py").write_text(
        "class Controller:\n"
        "    def reset(self, info):\n"
        "        assert info['episode'] < 2\n"
        "    def act(self, obs):\n"
        "        assert obs['team'].shape == (1, 6) and obs['opponents'].shape == (0, 6)\n"
        "        return {}\n"
    )
    result = follow("follow-eight", tmp_path / "quitter.py")
    assert result.failure.tick == 50 and not result.outcome.finished
    assert result.outcome.score == pytest.approx(200 * math.hypot(1.7, 1.3) ** 2)


def test_it_is_played_alone():
    with pytest.raises(BadInput, match="played alone"):
        racecraft.run("soccer", "follow-one", "sample:idle", "sample:idle", trusted=True)


@pytest.mark.parametrize(
    ("table", "message"),
    [('scenarios = "nine"', "scenarios"), ("count = 3", "random"), ("seconds = 0", "seconds")],
)
def test_an_impossible_task_is_named(table, message):
    with pytest.raises(BadInput, match=message):
        SOCCER.read_venue("task.toml", f"[following]\n{table}".encode())


def test_the_return_in_gymnasium_is_the_score_negated():
    environment = gymnasium.make("racecraft:Soccer-v0", venue="follow-eight")
    environment.reset(seed=0)
    steps = [environment.step([0, 0]) for _ in range(200)]
    assert sum(step[1] for step in steps) == pytest.approx(-32) and any(steps[-1][2:4])


@pytest.mark.parametrize("seed", range(4))
def test_the_team_beats_the_chaser_from_either_seat(seed):
    teams = ["sample:simple", "sample:chaser"][:: -1 if seed % 2 else 1]
    played = racecraft.run("soccer", "standard", *teams, seed=seed, trusted=True)
    scores = {result.name: result.outcome.score for result in played.results}
    assert scores["simple"] > scores["chaser"]
