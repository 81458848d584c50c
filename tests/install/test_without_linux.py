"""What an entrant does at home needs nothing that only Linux has."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.factories import DRIVER
from tests.site_process import RACECRAFT

EVERYTHING = """
import gymnasium, racecraft
from racecraft.registration import environment_ids
from simulation.registry import discipline_names, get_discipline

for name in discipline_names():
    discipline = get_discipline(name)
    assert discipline.methods()
    played = racecraft.run(name, discipline.ordinary_venue, "sample:idle", ticks=20, trusted=True)
    assert played.results[0].status == "ok", name
for name in environment_ids():
    for env in gymnasium.make(name), gymnasium.make_vec(name, 2):
        env.reset(seed=0)
        env.step(env.action_space.sample())
        env.close()
assert racecraft.parallel_env("circuit").reset(seed=0)[0]
env = gymnasium.make("Circuit-v0")
action = env.action_space.sample()
racecraft.save_policy(env, lambda observation: action, "saved")
"""


@pytest.fixture
def elsewhere(tmp_path):
    def call(*command, exit_code=0):
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).with_name("elsewhere"))}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == exit_code, done.stderr.decode()
        return (done.stderr if exit_code else done.stdout).decode()

    return call


@pytest.mark.parametrize(
    "code", ["import fcntl", "import os; os.fork", "import signal as s; s.SIGKILL"]
)
def test_linux_has_been_taken_away(elsewhere, code):
    assert "Not everybody has" in elsewhere(sys.executable, "-c", code, exit_code=1)


def test_a_trusted_run_is_recorded_and_verified(elsewhere, tmp_path):
    (tmp_path / "driver.py").write_text(DRIVER)
    race = [RACECRAFT, "run", "circuit", "parkland", "driver.py", "--ticks", "300", "--json"]
    match = json.loads(elsewhere(*race, "--trusted", "--replay", "race.replay"))
    assert match["results"][0]["score"] > 10
    assert match["digest"] in elsewhere(RACECRAFT, "verify", "race.replay")


def test_a_sandboxed_run_is_refused_with_the_way_out(elsewhere):
    said = elsewhere(RACECRAFT, "run", "circuit", "parkland", "sample:idle", exit_code=1)
    assert "--trusted" in said and "Traceback" not in said, said


def test_training_writes_an_entry(elsewhere, tmp_path):
    brief = ["--set", "population=4", "--set", "generations=1", "--set", "ticks=200"]
    train = [RACECRAFT, "train", "circuit", "parkland", "--method", "longest-ray", *brief]
    elsewhere(*train, "--workers", "2", "--out", "driver.py")
    assert "class Controller" in (tmp_path / "driver.py").read_text()

    # One that cannot be compiled plays real matches, in worker processes.
    (tmp_path / "plain.py").write_text("TOP = 60\n" + DRIVER.replace("60", "TOP"))
    tune = ["--method", "tune", "--set", "controller=plain.py", "--set", "trusted=true", *brief]
    elsewhere(*train[:4], *tune, "--set", "validation=", "--workers", "1", "--out", "tuned.py")
    assert "TOP = " in (tmp_path / "tuned.py").read_text()


def test_every_discipline_and_environment_runs(elsewhere, tmp_path):
    elsewhere(sys.executable, "-c", EVERYTHING)
    assert (tmp_path / "saved/controller.py").exists()
