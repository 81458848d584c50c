"""Every call that a filter lets through has been reviewed, and does what its review says."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil
import pytest

from simulation.sandbox import policy
from simulation.sandbox.landlock import abi_version
from simulation.sandbox.seccomp import ALLOW, ASK
from simulation.sandbox.tree import policy as tree_policy
from tests.sandbox.review import single, tree
from tests.sandbox.review.trial import possible
from tests.sandbox.rig import sandboxed

CHECKOUT = Path(__file__).parents[2]
ORDINARY_USER = 64321  # not `nobody`, whom root's trees run as
PROFILES = {"single": (policy.RULES, single.REVIEWS), "tree": (tree_policy.RULES, tree.REVIEWS)}

each_abi = pytest.mark.parametrize("abi", [1, abi_version()], ids=["ABI 1", "the kernel's ABI"])


@pytest.mark.parametrize("profile", PROFILES)
def test_no_call_is_allowed_without_a_review(profile):
    rules, reviews = PROFILES[profile]
    allowed = {call for rule in rules if rule.action in {ALLOW, ASK} for call in rule.calls.split()}
    assert allowed - {call for review in reviews for call in review.allowed} == set()


def expected(reviews, abi):
    meanings = {
        "EXDEV_at_abi_1": "EXDEV" if abi == 1 else "ok",
        "ok_before_abi_6": "ok" if abi < 6 else "EPERM",
    }
    outcomes = {trial: outcome for review in reviews for trial, outcome in review.expected.items()}
    return {trial: meanings.get(outcomes[trial], outcomes[trial]) for trial in possible(reviews)}


def check_trials(abi, python, code, user=None):
    password = secrets.token_hex(12)
    environment = {
        "PATH": os.defpath,
        "DATABASE_URL": f"postgresql://racecraft:{password}@database.invalid/racecraft",
        "REDIS_URL": f"redis://:{password}@redis.invalid/0",
        "AWS_ACCESS_KEY_ID": password,
        "AWS_SECRET_ACCESS_KEY": password,
        "RACECRAFT_FILES": f"/{password}",
    }
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        Path(folder).chmod(0o777)
        printed = subprocess.check_output(
            [python, "-m", "tests.sandbox.review.trial", str(abi), folder],
            cwd=code,
            env=environment,
            **({"user": user, "group": user, "extra_groups": []} if user else {}),
        )
    found = json.loads(printed)
    surprises = [
        f"{profile}: {trial} gave {found[profile][trial]}, not {outcome}"
        for profile, (_, reviews) in PROFILES.items()
        for trial, outcome in expected(reviews, abi).items()
        if found[profile][trial] != outcome
    ]
    assert not surprises, "\n".join(surprises)
    assert found["touched"] == []
    # These two show that the search would find it.
    assert found["have_the_password"] == ["worker", "build with no folder covered"]


@each_abi
def test_calls_reach_what_their_reviews_say_and_no_secret(abi):
    check_trials(abi, sys.executable, CHECKOUT)


@pytest.fixture(scope="module")
def public_copy():
    """The checkout and its Python may lie where only root can read."""
    with tempfile.TemporaryDirectory() as folder:
        packages = Path(np.__file__).parents[1]
        sources = [CHECKOUT / "simulation", Path(psutil.__file__).parent, *packages.glob("numpy*")]
        for source in sources:
            shutil.copytree(source, Path(folder, source.name), ignore=lambda *_: ["__pycache__"])
        shutil.copytree(Path(__file__).parent, Path(folder, "tests/sandbox"))
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        yield folder


@pytest.mark.large
@each_abi
@pytest.mark.parametrize("user", [0, ORDINARY_USER], ids=["root", "an ordinary user"])
def test_the_same_holds_for_any_user(abi, user, public_copy):
    assert os.geteuid() == 0
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    check_trials(abi, f"/usr/bin/python{version}", public_copy, user)


def test_a_controller_leaves_the_next_no_message_in_the_flags_of_its_input():
    body = "print(os.get_blocking(0)); os.set_blocking(0, False)"
    assert [sandboxed(body).lines for _ in range(2)] == [["True"]] * 2
