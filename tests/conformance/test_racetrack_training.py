"""The default training runs against the classic tracks' optimal values."""

from pathlib import Path

import pytest

import racecraft

pytestmark = pytest.mark.conformance

TRACKS = Path(__file__).parents[3] / "shared" / "racetrack" / "tracks"


@pytest.mark.parametrize(
    ("method", "within"), [("value-iteration", 1e-5), ("q-learning", 0.02), ("sarsa", 0.04)]
)
@pytest.mark.parametrize(
    ("crash", "optima"),
    [("stop", (11.5949, 23.7929, 25.4725)), ("restart", (13.0718, 29.7278, 31.4807))],
)
def test_defaults_come_close_to_the_optimum(tmp_path, method, within, crash, optima):
    tracks = [TRACKS / f"{name}-track.txt" for name in "LOR"]
    run = racecraft.train("racetrack", *tracks, method=method, out=tmp_path / "d.py", crash=crash)
    assert [each["expected_moves"] for each in run.venues] == pytest.approx(optima, rel=within)
