"""The rule `vision` through matches, environments, competitions and stored results."""

import re
import warnings
from copy import deepcopy
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from django.test import Client
from gymnasium.utils.env_checker import check_env

import racecraft
from competitions.contests.selectors import template_choices
from competitions.contests.stages import edit_stage
from competitions.errors import Refused
from racecraft.cli import racecraft as command
from simulation.circuit.discipline import DISCIPLINE
from simulation.errors import BadInput
from simulation.telemetry.seat import Telemetry
from tests.factories import make_competition, make_user, upload, work
from tests.learning.rig import episode, make, make_vec, random_actions, same, trajectory
from tests.telemetry.replays import played

pytestmark = pytest.mark.small_only

# Made before the rules of vision existed.
STORED = Path(__file__).parent / "stored"
ODD = {"vision": True, "image_width": 33, "image_height": 17}
WITNESS = """
class Controller:
    def act(self, obs):
        print(obs["image"].shape, obs["image"].dtype, obs["image"].sum())
        return {"accel": 0.6, "steer": 0.02}
"""


@pytest.mark.parametrize("trusted", [True, False])
def test_a_controller_gets_the_image_that_telemetry_and_gymnasium_give(tmp_path, capsys, trusted):
    (witness := tmp_path / "witness.py").write_text(WITNESS)
    replay, match = played(tmp_path, "sample:idle", witness, trusted=trusted, ticks=300, **ODD)
    env = make("Circuit", venue="speedway", agents=2, **ODD)
    images = [env.reset(seed=0)[0][1]]
    images += [env.step([{}, {"accel": 0.6, "steer": 0.02}])[0][1] for _ in range(299)]
    lines = (capsys.readouterr().err if trusted else match.results[1].report.output).splitlines()
    assert lines == [f"(17, 33, 3) uint8 {image.sum()}" for image in images]
    assert len(set(lines)) > 100
    telemetry = Telemetry(replay, 1)
    for first in 270, 5, 260:
        assert same(telemetry.stretch(first, first + 1).pictures["image"][0], images[first])
    racecraft.verify(next(tmp_path.glob("*.replay")))


def test_the_sample_says_what_it_needs():
    (result,) = racecraft.run("circuit", "quarry", "sample:sighted", trusted=True).results
    assert "set the rule vision=on" in result.detail


@pytest.mark.parametrize("name", ["replay.zip", "archive.zip"])
def test_what_was_stored_before_these_rules_still_verifies(name):
    done = CliRunner().invoke(command, ["verify", str(STORED / name)])
    assert done.exit_code == 0, done.output


def test_scr_is_refused(tmp_path):
    done = CliRunner().invoke(command, ["scr-server", "quarry", "--set", "vision=on"])
    assert (done.exit_code, "carry no image" in done.output) == (2, True)
    DISCIPLINE.starters()["cpp"].entry.write_to(tmp_path)
    (result,) = racecraft.run("circuit", "quarry", tmp_path, vision=True).results
    assert "carry no image" in result.detail


@pytest.mark.parametrize("observation", [None, "sensors", "features"])
def test_the_environment_passes_the_checker(observation):
    env = make("Circuit", observation=observation, range_finders=False, **ODD).unwrapped
    with warnings.catch_warnings(action="error"):
        check_env(env, skip_render_check=True)
    if observation is None:
        assert (env.observation_space.shape, env.observation_space.dtype) == ((17, 33, 3), np.uint8)


def test_there_is_no_image_without_the_rule():
    with pytest.raises(BadInput, match="no image under these rules"):
        make("Circuit", observation="image")


def test_a_vector_and_a_copy_see_what_single_environments_do():
    keywords = {"action_repeat": 10, "ticks": 120, **ODD}
    venues, actions = ["quarry", "harbour", "quarry"], [np.float32([0.1, 1])] * 30
    envs = make_vec("Circuit", 3, venue=venues, threads=2, **keywords)
    seen = [envs.reset(seed=0)[0], *(envs.step([action] * 3)[0] for action in actions)]
    for index, venue in enumerate(venues):
        env = make("Circuit", venue=venue, **keywords)
        alone = trajectory(env, actions, seed=index)
        assert same([each[index] for each in seen], [each[0] for each in alone[:31]])
    (action,) = random_actions(env, 1)
    assert same(deepcopy(env).step(action), env.step(action))


def test_a_saved_policy_drives_as_it_did_in_the_environment(tmp_path):
    def policy(image):
        return np.array([(image[9:, 16:].mean() - image[9:, :16].mean()) / 200, 0.5])

    env = make("Circuit", action_repeat=5, ticks=300, **ODD)
    entry = racecraft.save_policy(env, policy, tmp_path / "entry")
    (result,) = racecraft.run("circuit", "parkland", entry, ticks=300, **ODD).results
    assert 20 < result.outcome.score == pytest.approx(episode(env, policy)[1], abs=0.01)


def test_each_template_offers_the_baselines_that_can_drive_in_it():
    offered = {choice.slug: choice.baselines for choice in template_choices()}
    assert offered["by-camera"] == ("sighted",)
    assert "sighted" not in offered["wcci-2008"]


def test_a_baseline_without_its_sensors_is_refused(db):
    with pytest.raises(Refused, match="Leave out: sighted"):
        make_competition(baselines=["simple", "sighted"])
    cup = make_competition(baselines=["simple"])
    design = {"stage": cup.stages.first(), "rules": {"vision": True, "range_finders": False}}
    with pytest.raises(Refused, match="Leave out: simple"):
        edit_stage(actor=cup.owner, **design)
    assert edit_stage(actor=cup.owner, baselines=["sighted"], **design).spec.baselines == (
        "sighted",
    )


def test_a_competition_by_camera_accepts_its_own_starter_and_example(db):
    cup = make_competition(template="by-camera", slug="cup")
    page = Client().get("/competitions/cup/enter/").text
    assert "trackPos" not in page
    assert "entry.toml" not in page
    example = unescape(re.search(r"<code>(class Controller.*?)</code>", page, re.DOTALL)[1])
    starter = Client().get("/competitions/cup/starter/").content.decode()
    entries = [upload(make_user(), cup, source) for source in (example, starter)]
    work(limit=2)
    for entry in entries:
        entry.refresh_from_db()
        assert entry.status == "ready"
