"""Parameters as vectors, and as the text of an entry."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.errors import BadInput
from simulation.training.policy import Policy
from simulation.training.source import command_in
from simulation.training.space import Space, flattened

SOURCE = "import numpy as np\nPARAMETERS = {'a': 1, 'b': np.zeros((2, 2)), 'c': [[1, 2]]}\nC = 3\n"


def test_each_step_has_an_equal_share_of_its_side():
    space = Space.of({"fixed": 7, "speed": 2}, {"speed": (1, 2.2, 0.5)})
    vectors = [space.vector(np.array([share])) for share in (-1, 0.33, 0.34, 0.66, 0.67, 1)]
    assert [each.tolist() for each in vectors] == [[7, v] for v in (1, 1, 1.5, 1.5, 2, 2)]
    assert space.vector(space.start).tolist() == [7, 2]


@pytest.mark.parametrize(("low", "high"), [(0, 3), (-1e-15, 4e-15), (1e6, 1e6 + 1), (-3e9, 7e9)])
def test_a_smooth_side_of_any_size_is_finely_divided(low, high):
    space = Space.of({"x": low}, {"x": (low, high)})
    shares = np.linspace(0, 1, 101)
    values = np.array([space.vector(share)[0] for share in shares[:, None]])
    assert (values - low) / (high - low) == pytest.approx(shares, abs=1e-4)


@pytest.mark.parametrize(
    ("ranges", "words"),
    [
        ({}, "must be a dict"),
        ({"y": (0, 1)}, "'y', which is no parameter. Choose from: x"),
        ({"x": 3}, r"must be \(low, high\)"),
        ({"x": (0, float("inf"))}, "in numbers"),
        ({"x": (2, 1)}, "from low to high"),
        ({"x": (0, 1, 2)}, "step of x"),
    ],
)
def test_a_wrong_range_is_named(ranges, words):
    with pytest.raises(BadInput, match=words):
        Space.of({"x": 1}, ranges)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=7, max_size=99))
def test_an_entry_holds_exactly_the_parameters_that_were_tried(numbers):
    vector = np.array(numbers[: len(numbers) - 1 | 1])
    command = "racecraft train " + "long-name " * 20 + "--method x"
    source = SOURCE
    for _ in range(2):  # the second time, it replaces what the first wrote
        policy = Policy(source, Path("a.py"), is_shipped=False, room=50)
        source = policy.entry(vector, command).files["controller.py"].decode()
    made = Policy(source, Path("a.py"), is_shipped=False)
    assert flattened(made.parameters).tolist() == vector.tolist()
    assert made.parameters["b"].shape == (2, 2)
    assert (command_in(source), source.count("Made by")) == (command, 1)
    assert source.endswith("\nC = 3\n")
