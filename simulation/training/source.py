"""Edits a controller's source: joins its files into one, and writes parameters into it."""

import ast
import re
import textwrap
from collections.abc import Mapping

import numpy as np

from simulation.entry.model import Entry
from simulation.training.space import Named, Vector

WIDTH = 100
MADE_BY = "# Made by: "
BLOCK = "PARAMETERS"  # a part that samples share has another name for its own
_UNFORMATTED = "  # fmt: skip"
_SIBLING = re.compile(r"^from (\w+) import (?:\([^)]*\)|.*)\n", re.MULTILINE)
_PREAMBLE = re.compile(rf"^{MADE_BY}.*\n(?:#   .*\n)*", re.MULTILINE)


def joined(entry: Entry) -> str:
    """A sample as one file, with each part that it imports in place of the import."""
    seen: set[str] = set()

    def insert(found: re.Match[str]) -> str:
        name = f"{found[1]}.py"
        if name not in entry.files:
            return found[0]
        if name in seen:
            return ""
        seen.add(name)
        part = entry.files[name].decode()
        first = ast.parse(part).body[0]
        if isinstance(first, ast.Expr):  # its docstring
            part = "".join(part.splitlines(keepends=True)[first.end_lineno :])
        return f"\n{_SIBLING.sub(insert, part).strip()}\n\n"

    return _SIBLING.sub(insert, entry.files[entry.main].decode())


def with_parameters(
    source: str, values: Mapping[str, Vector], like: Named, command: str, block: str = BLOCK
) -> str:
    """In place of its `PARAMETERS`. What is an array in `like` stays one."""
    lines = [line for name in values for line in _item(name, values[name], like[name])]
    wrapped = textwrap.wrap(
        command,
        WIDTH,
        initial_indent=MADE_BY,
        subsequent_indent="#   ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    text = "\n".join([*wrapped, f"{block} = {{", *lines, f"}}{_UNFORMATTED}"])
    return with_parameters_text(source, text, block)


def with_parameters_text(source: str, text: str, block: str = BLOCK) -> str:
    lines, place = _parameters_in(source, block)
    lines[place] = [text]
    return "\n".join(lines)


def parameters_text(source: str, block: str = BLOCK) -> str:
    """With the command that made them."""
    lines, place = _parameters_in(source, block)
    return "\n".join(lines[place])


def _parameters_in(source: str, block: str) -> tuple[list[str], slice]:
    node = [node for node in ast.parse(source).body if assigns(node, block)][-1]
    lines, first = source.split("\n"), node.lineno - 1
    for found in _PREAMBLE.finditer(source):
        if source.count("\n", 0, found.end()) == node.lineno - 1:
            first = source.count("\n", 0, found.start())
    return lines, slice(first, node.end_lineno)


def command_in(source: str) -> str:
    """That made its parameters, or nothing. Those of its parts come first, and are passed over."""
    found = "".join(_PREAMBLE.findall(source)[-1:])
    return " ".join(found.removeprefix(MADE_BY).replace("\n#", " ").split())


def block_made(source: str) -> str:
    """The name of what that command made."""
    return re.findall(rf"{_PREAMBLE.pattern}(\w+)", source, re.MULTILINE)[-1]


def assigns(node: ast.stmt, name: str) -> bool:
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    return any(isinstance(each, ast.Name) and each.id == name for each in targets)


def _item(name: str, value: Vector, like: object) -> list[str]:
    text = re.sub(r"\.0\b", "", repr(value.tolist()))
    key = f'"{name}"' if name.isidentifier() else repr(name)
    before, after = ("np.array(", ", float)") if isinstance(like, np.ndarray) else ("", "")
    if len(line := f"    {key}: {before}{text}{after},") <= WIDTH:
        return [line]
    indent = " " * 8
    rows = textwrap.wrap(
        text[1:-1], WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
    return [f"    {key}: {before}[", *rows, f"    ]{after},"]
