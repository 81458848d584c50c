"""Any Python controller as a family: the numbers that its source names are its parameters.

The source is only read, never run, and an entry differs from it in those numbers alone.
"""

import ast
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.training.source import assigns
from simulation.training.space import Named, Space, Vector

_SETTING_UP = {"__init__", "reset"}


@dataclass(frozen=True)
class _Number:
    """One that is written out in a source."""

    name: str
    owner: str  # its class, if it has one
    is_constant: bool  # rather than set on `self`, which may be where some state begins
    path: str
    node: ast.expr

    @property
    def value(self) -> float:
        return ast.literal_eval(self.node)

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


class Declared:
    def __init__(self, entry: Entry, ranges: Named | None) -> None:
        """`ranges` replace the source's own `RANGES`. With neither, each constant may go from half
        to twice its value."""
        self._entry = entry
        trees = {path: _parsed(path, entry.files[path]) for path in entry.modules}
        self._all = [number for path in trees for number in _numbers(trees[path], path)]
        if not self._all:
            raise BadInput(
                f"{entry.main} has no number to tune. Give each a name, as in TOP_SPEED = 190."
            )
        ranges = ranges or _ranges_in(trees[entry.main], entry.main)
        self.is_guessed = ranges is None
        if ranges is None:
            ranges = self._guessed_ranges()
        if not isinstance(ranges, dict):
            raise BadInput('RANGES must be a dict such as {"TOP_SPEED": (100, 300)}.')
        self._numbers = [self._named(name) for name in ranges]
        if len(set(self._numbers)) < len(ranges):
            raise BadInput("Two of the ranges are for one number.")
        pairs = list(zip(ranges, self._numbers, strict=True))
        self.parameters = {name: number.value for name, number in pairs}
        self._ranges = {name: _with_step(ranges[name], number.value) for name, number in pairs}

    def space(self) -> Space:
        return Space.of(self.parameters, self._ranges)

    def entry(self, parameters: Vector, command: str = "") -> Entry:
        files = dict(self._entry.files)
        changes = zip(self._numbers, parameters.tolist(), strict=True)
        # From the end, so that no change moves the place of another.
        for number, value in sorted(changes, key=lambda pair: _place(pair[0].node), reverse=True):
            is_whole = isinstance(number.value, int) and value.is_integer()
            text = repr(int(value) if is_whole else value)
            files[number.path] = _replaced(files[number.path], number.node, text)
        return replace(self._entry, files=files, folder=None)

    def _guessed_ranges(self) -> dict[str, Any]:
        names = [number.full_name for number in self._all]
        ranges = {}
        for number in self._all:
            if number.is_constant and number.value and names.count(number.full_name) == 1:
                kind = type(number.value)
                ranges[number.full_name] = sorted([kind(number.value / 2), 2 * number.value])
        if not ranges:
            raise BadInput(f"Say which numbers to tune, with the setting ranges. {self._choices()}")
        return ranges

    def _named(self, name: Any) -> _Number:
        found = [each for each in self._all if each.full_name == name]
        found = found or [each for each in self._all if each.name == name]
        if not found:
            raise BadInput(f"{self._entry.main} sets no number {name!r}. {self._choices()}")
        if len(found) > 1:
            places = ", ".join(f"{e.full_name} in {e.path} line {e.node.lineno}" for e in found)
            raise BadInput(f"{name} is set more than once: {places}. Name one, or remove the rest.")
        return found[0]

    def _choices(self) -> str:
        return f"Choose from: {', '.join(dict.fromkeys(each.name for each in self._all))}."


def _with_step(given: Any, value: float) -> Any:
    """An integer with integers for its ends stays one: it may be a count or an index."""
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    return (*given, 1) if is_pair and all(type(each) is int for each in (*given, value)) else given


def _parsed(path: str, source: bytes) -> ast.Module:
    try:
        return ast.parse(source, path)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not valid Python: {error}.") from error


def _ranges_in(tree: ast.Module, path: str) -> Any:
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    for node in (*tree.body, *(node for each in classes for node in each.body)):
        if assigns(node, "RANGES"):
            try:
                return ast.literal_eval(node.value)  # type: ignore[attr-defined]
            except (ValueError, TypeError) as error:
                raise BadInput(
                    f"RANGES in {path} line {node.lineno} must be written out in plain numbers, "
                    'as in {"TOP_SPEED": (100, 300)}.'
                ) from error
    return None


def _numbers(scope: Any, path: str, owner: str = "") -> Iterator[_Number]:
    is_method = isinstance(scope, ast.FunctionDef)
    for node in scope.body:
        if isinstance(node, ast.ClassDef) and not owner:
            yield from _numbers(node, path, node.name)
        elif isinstance(node, ast.FunctionDef) and owner and node.name in _SETTING_UP:
            yield from _numbers(node, path, owner)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            for name, value in _assignments(target, node.value, is_method):
                if _is_number(value):
                    yield _Number(name, owner, not is_method, path, value)


def _assignments(target: ast.expr, value: Any, is_method: bool) -> Iterator[tuple[str, Any]]:
    match target, value:
        case ast.Tuple(targets), ast.Tuple(values) if len(targets) == len(values):
            for pair in zip(targets, values, strict=True):
                yield from _assignments(*pair, is_method)
        case ast.Name("PARAMETERS"), ast.Dict(keys, values):
            for key, each in zip(keys, values, strict=True):
                if isinstance(key, ast.Constant):
                    yield str(key.value), each
        case ast.Name(name), _ if not is_method:
            yield name, value
        case ast.Attribute(ast.Name("self"), name), _ if is_method:
            yield name, value


def _is_number(node: Any) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        node = node.operand
    is_plain = isinstance(node, ast.Constant) and type(node.value) in {int, float}
    return is_plain and abs(node.value) < 1e300


def _place(node: ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _replaced(source: bytes, node: ast.expr, text: str) -> bytes:
    """Python counts a line's columns in UTF-8, whatever the file is in."""
    encoding, _ = tokenize.detect_encoding(BytesIO(source).readline)
    lines = source.decode(encoding).encode().splitlines(keepends=True)
    first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
    line = lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
    lines[first : last + 1] = [line]
    return b"".join(lines).decode().encode(encoding)
