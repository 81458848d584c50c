import pytest

from simulation.circuit.templates import WCCI_2008
from simulation.errors import BadInput


def test_the_defaults_are_the_papers():
    assert {number.name: WCCI_2008.default(number) for number in WCCI_2008.numbers} == {
        "venues": 3,
        "runs": 10,
        "ticks": 10_000,
        "finalists": 10,
        "grids": 10,
        "laps": 3,
        "practice_runs": 3,
    }


def test_a_number_changes_only_its_own_stages():
    practice, first, second = WCCI_2008.adjusted("runs", 2).adjusted("laps", 1).stages
    assert (practice.repeats, first.repeats, second.repeats) == (3, 2, 10)
    assert (first.rules, second.rules) == ({"ticks": 10_000}, {"laps": 1})
    assert WCCI_2008.stages[2].rules == {"laps": 3}


@pytest.mark.parametrize("value", [0, 31, 2.5, "3", True, None])
def test_a_bad_number_is_refused_with_its_limits(value):
    with pytest.raises(BadInput, match="from 1 to 30"):
        WCCI_2008.adjusted("runs", value)
