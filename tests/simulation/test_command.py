"""The command, run as users run it."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

# Sets, both generators and the seed all steer, and it prints.
DICER = """
import random
import numpy as np

class Controller:
    def reset(self, info):
        self.bias = info["seed"] % 10 / 100 + list({"a", "bb", "ccc", "dddd"}).index("a") / 50
    def act(self, obs):
        print("tick")
        wobble = random.random() - np.random.random() + self.bias
        return {"accel": 0.4, "steer": 3 * obs["angle"] - obs["trackPos"] + wobble / 5}
"""


@pytest.fixture
def racecraft(tmp_path):
    def call(*arguments, **environment):
        return subprocess.run(
            [sys.executable, "-m", "racecraft", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )

    return call


def as_json(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_list_gives_the_ordinary_venue_first(racecraft):
    circuit = as_json(racecraft("list", "--json"))["circuit"]
    assert circuit["venues"][0] == "parkland"
    assert {"idle", "simple"} <= set(circuit["samples"])
    assert {"longest-ray", "tune"} <= set(circuit["methods"])


def test_a_race_is_run_recorded_and_verified(racecraft):
    race = ["run", "circuit", "parkland", "sample:simple", "sample:fast", "--laps", 1]
    match = as_json(racecraft(*race, "--replay", "race.replay", "--json"))
    assert match["sim_seconds"] == pytest.approx(match["ticks"] * 0.02)
    assert match["wall_seconds"] > 0
    simple, fast = match["results"]
    assert (simple["position"], fast["position"]) == (2, 1)
    assert (fast["status"], fast["detail"], len(fast["lap_times_s"])) == ("ok", "", 1)
    assert fast["distance_m"] > 1500
    assert match["digest"] in racecraft("verify", "race.replay").stdout


def test_the_digest_depends_on_the_seed_but_not_on_the_seat_or_the_processor(racecraft, tmp_path):
    (tmp_path / "dicer.py").write_text(DICER)
    field = ["dicer.py", "sample:reckless", "dicer.py", "sample:simple", "sample:fast"]
    race = ["run", "circuit", "generated:3", *field, "--ticks", 4000, "--set", "noise=on", "--json"]
    old_processor = {
        "NUMBA_CPU_NAME": "generic",
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4",
    }
    sandboxed = as_json(racecraft(*race, "--replay", "race.replay"))
    assert all(result["status"] == "ok" for result in sandboxed["results"])
    assert sum(result["damage"] for result in sandboxed["results"]) > 0
    assert as_json(racecraft(*race, "--trusted"))["digest"] == sandboxed["digest"]
    assert as_json(racecraft(*race, "--trusted", **old_processor))["digest"] == sandboxed["digest"]
    assert racecraft("verify", "race.replay", **old_processor).returncode == 0
    assert as_json(racecraft(*race, "--seed", 1))["digest"] != sandboxed["digest"]


def test_a_failed_controller_is_a_result(racecraft, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Controller:\n    def act(self, obs):\n        print('\\x1b[2J')\n        1 / 0\n"
    )
    done = racecraft("run", "circuit", "parkland", "mine.py", "sample:simple", "--ticks", 100)
    assert done.returncode == 0
    assert "mine: Crashed" in done.stdout
    assert 'mine.py", line 4' in done.stderr
    assert "\x1b" not in done.stderr


def test_venue_describes_and_draws(racecraft, tmp_path):
    facts = as_json(racecraft("venue", "circuit", "Speedway", "--png", "oval.png", "--json"))
    assert facts["length_m"] == pytest.approx(2727.13)
    assert Image.open(tmp_path / "oval.png").width == 1200


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run rally parkland sample:idle", "Choose from: circuit"),
        ("run circuit monza sample:idle", "one of: parkland"),
        ("run circuit parkland sample:best", "Choose from: cautious"),
        ("run circuit parkland missing.py", "missing.py"),
        ("run circuit parkland sample:idle --ticks 0", "ticks: input should be greater"),
        ("run circuit parkland sample:idle --set seed=1", "no such key; choose from ticks"),
        ("run circuit parkland sample:idle --set noise", "noise=VALUE"),
        ("run circuit parkland sample:idle --replay nowhere/r", "cannot be written"),
        ("run circuit parkland" + " sample:idle" * 21, "1 to 20 controllers, not 21"),
        ("venue circuit .", "holds no TORCS track"),
        ("verify nothing.replay", "No such file"),
        (f"verify {__file__}", "not a replay"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_input_exits_2_with_a_message(racecraft, arguments, message):
    done = racecraft(*arguments.split())
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert done.stdout == ""


def test_a_local_run_does_not_load_django():
    script = (
        "import sys, racecraft.cli\n"
        "racecraft.cli.racecraft(['run', 'circuit', 'quarry', 'sample:idle', '--ticks', '1'],"
        " standalone_mode=False)\n"
        "assert 'numba' in sys.modules and 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
