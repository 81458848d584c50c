"""The numbers of a controller that was not written for training."""

import numpy as np
import pytest

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.training.declared import Declared

SOURCE = """# Zürich
NAME = "é"; SPEED: int = 30; LOW, HIGH = -1.5, 4
PARAMETERS = {"gain": 2.0}
IS_ON = True


class Controller:
    window = 5

    def reset(self, info):
        self.lane = 0.25
        local = 3


class Other:
    window = 9
"""


def declared(ranges, source):
    return Declared(Entry({"controller.py": source}), ranges)


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
    ],
)
def test_only_the_numbers_change(saved):
    names = "SPEED", "LOW", "HIGH", "gain", "Controller.window", "lane"
    family = declared(dict.fromkeys(names, (-9, 99)), saved(SOURCE))
    expected = SOURCE
    for old, new in ("30", "41"), ("-1.5, 4", "2.0, -3"), ("2.0}", "0.125}"), ("= 5", "= 7"):
        expected = expected.replace(old, new)
    entry = family.entry(np.array([41, 2, -3, 0.125, 7, -0.5]))
    assert entry.files == {"controller.py": saved(expected.replace("0.25", "-0.5"))}


def test_an_integer_between_integers_stays_whole():
    ranges = {"SPEED": (20, 40), "HIGH": (1.0, 5.0), "gain": (1, 3)}
    assert declared(ranges, SOURCE.encode()).space().step.tolist() == [1, 0, 0]


def test_with_no_ranges_each_constant_goes_from_half_to_twice():
    family = declared(None, SOURCE.encode())
    names = ["SPEED", "LOW", "HIGH", "gain", "Controller.window", "Other.window"]
    assert list(family.parameters) == names
    assert family.space().low.tolist() == [15, -3, 2, 1, 2, 4]
    assert family.space().high.tolist() == [60, -0.75, 8, 4, 10, 18]


@pytest.mark.parametrize(
    ("ranges", "source", "words"),
    [
        ({"local": (0, 1)}, SOURCE, "no number 'local'. Choose from: SPEED, LOW"),
        ({"window": (0, 1)}, SOURCE, "Controller.window in controller.py line 8, Other.window"),
        ({"lane": (0, 1), "Controller.lane": (0, 1)}, SOURCE, "for one number"),
        (None, "A = 1\nRANGES = {'A': (0, A)}", "line 2 must be written out"),
        (None, "A = 1\nRANGES = [1]", "must be a dict"),
        (None, "class Controller: ...", "no number to tune"),
        (None, "A = 0", "Say which numbers"),
        (None, "A = = 1", "not valid Python"),
    ],
)
def test_what_cannot_be_tuned_is_named(ranges, source, words):
    with pytest.raises(BadInput, match=words):
        declared(ranges, source.encode())
