"""A file past a limit is refused, in little memory and time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.readers.excesses import EXCESSES

CASES = [
    (reader, place, cause)
    for reader, cases in EXCESSES.items()
    for place, (cause, _) in enumerate(cases)
]


@pytest.fixture(scope="module")
def answers():
    command = [sys.executable, "-m", "tests.readers.excesses"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    return json.loads(printed)


@pytest.mark.parametrize(("reader", "place", "cause"), CASES)
def test_the_refusal_names_the_limit(answers, reader, place, cause):
    assert cause in answers[reader][place]
