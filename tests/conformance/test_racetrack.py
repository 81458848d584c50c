"""The classic racetracks, their files as published and their optimal values."""

import json
from pathlib import Path

import pytest

from simulation.errors import BadInput
from simulation.racetrack.discipline import DISCIPLINE
from tests.racetrack.driving import FunctionSeat, optimal, race

pytestmark = pytest.mark.conformance

SHARED = Path(__file__).parents[3] / "shared" / "racetrack"


def load(name):
    return DISCIPLINE.load_venue(str(SHARED / name))


def facts(venue, **rules):
    return DISCIPLINE.venue_facts(venue, DISCIPLINE.rules(rules))


@pytest.mark.parametrize(
    "name", ["L", "O", "R", "W", "barto-small", "barto-big", "example-5x5", "straight"]
)
def test_optimal_values(name):
    expected = json.loads((SHARED / "optimal-values.json").read_text())["tracks"][name]
    venue = load(expected["file"])
    for crash in ("stop", "restart"):
        found, values = facts(venue, crash=crash), expected[f"crash_{crash}"]
        assert found["optimal_moves"] == pytest.approx(values["mean"], abs=2e-6)
        assert found["optimal_moves_per_start"] == pytest.approx(values["per_start"], abs=2e-6)
    certain = facts(venue, failure=0)
    assert certain["optimal_moves_per_start"] == expected["no_failure_crash_stop_per_start"]
    assert certain["reachable_states"] == expected["reachable_states_crash_stop"]
    assert certain["drivable_cells"] == expected["drivable_cells"]


@pytest.mark.parametrize(
    ("name", "stop", "restart"),
    [("L", 12.5070, 15.1907), ("O", 26.6825, 36.7705), ("R", 28.1306, 37.9556)],
)
def test_one_failure_in_five(name, stop, restart):
    venue = load(f"tracks/{name}-track.txt")
    found = [facts(venue, failure=0.2, crash=each)["optimal_moves"] for each in ("stop", "restart")]
    assert found == pytest.approx([stop, restart], abs=1e-4)


@pytest.mark.parametrize(("crash", "moves"), [("stop", 25.4725), ("restart", 31.4807)])
def test_matches_take_the_moves_that_value_iteration_expects(crash, moves):
    venue = load("tracks/R-track.txt")
    seat = FunctionSeat(optimal(venue, crash=crash))
    [result] = race(venue, seat, crash=crash, episodes=3000).results
    assert result.outcome.score == pytest.approx(moves, rel=0.015)
    assert (result.outcome.measures["optimum"], result.outcome.measures["gap"]) == (moves, 0)


@pytest.mark.parametrize(
    ("variant", "original"),
    [
        ("L-lf-no-final-newline.txt", "L-track.txt"),
        ("O-lf.txt", "O-track.txt"),
        ("barto-small-uppercase.track", "barto-small.track"),
        ("barto-big-error-cells.track", "barto-big.track"),
    ],
)
def test_variants_hold_the_same_grid(variant, original):
    assert load(f"variants/{variant}").document == load(f"tracks/{original}").document


def test_the_file_with_a_stray_letter_for_its_start():
    with pytest.raises(BadInput, match=r"Line 8, column 2: 'c' is not a cell.*no start"):
        load("variants/L-no-start.txt")
