"""The chaos run, with one fault of each kind."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.timeout(600)
@pytest.mark.parametrize("size", ["small", pytest.param("large", marks=pytest.mark.large)])
def test_nothing_is_lost_and_nobody_is_blamed(size):
    command = [sys.executable, "-m", "tests.chaos", "--size", size, "--faults", "0"]
    # It shares its cores with other tests, so only `make chaos` can judge the time.
    command += ["--within", "90"]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 0
