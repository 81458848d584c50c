"""The nodes of trees, and trees as the program that `samples/trees.py` runs."""

import random
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from deap import gp

from simulation.entry.model import Entry
from simulation.soccer.samples import trees
from simulation.soccer.state import TEAM
from simulation.soccer.training.settings import MOST_FUNCTIONS, Genetic
from simulation.training.policy import Policy
from simulation.training.source import WIDTH
from simulation.training.space import Vector, by_name

Tree = Any  # DEAP's PrimitiveTree: a list of nodes, each function before its arguments

ROOM = (2 * TEAM + MOST_FUNCTIONS) * (trees.MOST_NODES + 1)
DECIMALS = 3  # of a constant
# By name: the code, and the number of arguments.
OPERATORS = {
    "+": (trees.ADD, 2),
    "-": (trees.SUBTRACT, 2),
    "*": (trees.MULTIPLY, 2),
    "/": (trees.DIVIDE, 2),
    "min": (trees.MIN, 2),
    "max": (trees.MAX, 2),
    "abs": (trees.ABS, 1),
    "sin": (trees.SIN, 1),
    "cos": (trees.COS, 1),
    "atan2": (trees.ATAN2, 2),
    "if_less": (trees.IF_LESS, 4),
}
FUNCTIONS = {f"adf{index}": (trees.CALL + index, 2) for index in range(MOST_FUNCTIONS)}
_INPUTS = {name: (trees.INPUT + index, 0) for index, name in enumerate(trees.INPUTS)}
_NODES = OPERATORS | FUNCTIONS | _INPUTS
_CODES = {name: code for name, (code, _) in _NODES.items()}
_BY_CODE = {code: (name, arity) for name, (code, arity) in _NODES.items()}

_ARGUMENTS = ("a", "b")
_FOLLOWER_INPUTS = (
    *("x", "y", "heading", "ball_x", "ball_y"),
    *("ball_ahead", "ball_left", "ball_distance", "ball_bearing"),
)
_EXTENDED = ("_ahead", "_left", "_distance", "_bearing")


def _constant() -> float:
    return round(random.uniform(-2, 2), DECIMALS)


def _node_set(inputs: Sequence[str], functions: Sequence[str]) -> Any:
    nodes = gp.PrimitiveSet("tree", 0)
    for name in (*OPERATORS, *functions):
        nodes.addPrimitive(None, _NODES[name][1], name)
    for name in inputs:
        nodes.addTerminal(None, name)
    for _ in range(1 + len(inputs) // 5):  # each time makes a constant likelier
        nodes.addEphemeralConstant("constant", _constant)
    return nodes


def codes_of(tree: Tree) -> list[float]:
    return [_CODES.get(node.name) or node.value for node in reversed(tree)]


@dataclass(frozen=True)
class Anatomy:
    """What an individual consists of: two trees for each kind of robot, and then the functions."""

    node_sets: tuple[Any, ...]  # of each tree
    kinds: int
    gives_motion: bool

    @classmethod
    def of(cls, settings: Genetic, *, is_team: bool) -> "Anatomy":
        inputs = [
            name
            for name in (trees.INPUTS[len(_ARGUMENTS) :] if is_team else _FOLLOWER_INPUTS)
            if settings.terminals == "extended" or not name.endswith(_EXTENDED)
        ]
        kinds = TEAM if is_team and settings.specialists else 1
        main = _node_set(inputs, list(FUNCTIONS)[: settings.adfs])
        function = _node_set([*_ARGUMENTS, *inputs], ())
        # Or a function would seldom read its arguments.
        function.terminals[object] += [function.mapping[a] for a in _ARGUMENTS] * (len(inputs) // 3)
        node_sets = (main,) * 2 * kinds + (function,) * settings.adfs
        return cls(node_sets, kinds, settings.outputs == "motion")

    def used(self, codes: Sequence[list[float]]) -> list[int]:
        """Which trees ever run."""
        mains = 2 * self.kinds
        return [
            place
            for place in range(len(codes))
            if place < mains or any(trees.CALL + place - mains in each for each in codes[:mains])
        ]

    def parameters(self, codes: Sequence[list[float]]) -> Vector:
        program: list[float] = []
        robots, functions = [], [0] * MOST_FUNCTIONS
        for kind in range(self.kinds):
            robots.append(len(program))
            program += *codes[2 * kind + 1], *codes[2 * kind], trees.STOP
        for place in self.used(codes)[2 * self.kinds :]:
            functions[place - 2 * self.kinds] = len(program)
            program += *codes[place], trees.RETURN
        robots *= TEAM // self.kinds
        return np.array([self.gives_motion, *robots, *functions, *program], np.float64)


def formulas(parameters: dict[str, Any]) -> dict[str, str]:
    """A program's trees, by name."""
    program, starts = list(parameters["program"]), dict.fromkeys(map(int, parameters["robots"]))
    outputs = ("drive", "turn") if parameters["gives_motion"] else ("left", "right")
    found: dict[str, str] = {}
    for number, start in enumerate(starts):
        names = [f"{name}_{number}" if len(starts) > 1 else name for name in outputs]
        found |= dict(zip(names, _read(program[start:]), strict=True))
    for name, start in zip(FUNCTIONS, parameters["functions"], strict=True):
        if start:
            (found[f"{name}(a, b)"],) = _read(program[int(start) :])
    return found


def _read(program: Sequence[float]) -> list[str]:
    stack: list[str] = []
    for code in program:
        if code in {trees.STOP, trees.RETURN}:
            break
        name, arity = _BY_CODE[int(code)] if code >= trees.INPUT else (f"{code:g}", 0)
        arguments = [stack.pop() for _ in range(arity)]
        if not arguments:
            stack.append(name)
        elif name.isidentifier():
            stack.append(f"{name}({', '.join(map(_bare, arguments))})")
        else:
            stack.append(f"({arguments[0]} {name} {arguments[1]})")
    return [_bare(each) for each in reversed(stack)]


def _bare(formula: str) -> str:
    return formula[1:-1] if formula.startswith("(") else formula


class TreePolicy(Policy):
    """Its entries show their trees, in a comment."""

    def entry(self, parameters: Vector, command: str = "") -> Entry:
        lines = [
            line
            for name, formula in formulas(by_name(parameters, self.parameters)).items()
            for line in textwrap.wrap(
                f"{name} = {formula}",
                WIDTH,
                initial_indent="    # ",
                subsequent_indent="    #     ",
                break_on_hyphens=False,
            )
        ]
        plain = super().entry(parameters, command)
        opening = b"\nPARAMETERS = {\n"
        shown = opening + "".join(f"{line}\n" for line in lines).encode()
        return Entry({plain.main: plain.files[plain.main].replace(opening, shown)})
