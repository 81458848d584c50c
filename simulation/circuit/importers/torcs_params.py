"""Parses TORCS's XML into nested sections. What an entity names is noted and never opened."""

import math
import re
from dataclasses import dataclass, field
from xml.parsers import expat

from simulation.errors import BadInput
from simulation.files.text import guessed_text

MAX_DEPTH = 32
MAX_ELEMENTS = 200_000
MAX_DECLARED_ATTRIBUTES = 100  # expat goes through them all for each element
MAX_EXPANSION_CHARS = 2**20

# As in TORCS, any other unit counts as 1.
_UNITS = {
    "km": 1000.0,
    "cm": 0.01,
    "mm": 0.001,
    "ft": 0.304801,
    "feet": 0.304801,
    "in": 0.0254,
    "inch": 0.0254,
    "inches": 0.0254,
    "deg": math.pi / 180,
    "%": 0.01,
    "percent": 0.01,
}
_LARGEST = 1e6
# Expat takes a declaration only at the very start, and the text is decoded already.
_DECLARATION = re.compile(r"\A(\s*)<\?xml[^>\n]*>")


@dataclass
class Params:
    """A section of the file."""

    name: str = ""
    line: int = 0
    children: list["Params"] = field(default_factory=list)
    values: dict[str, tuple[str, str, int]] = field(default_factory=dict)  # text, unit and line
    includes: list[str] = field(default_factory=list)  # files named in it, at any depth

    def child(self, name: str) -> "Params":
        return next((child for child in self.children if child.name == name), Params())

    def text(self, name: str, default: str = "") -> str:
        return self.values[name][0] if name in self.values else default

    def number(self, name: str, default: float) -> float:
        """In SI units."""
        if name not in self.values:
            return default
        text, unit, line = self.values[name]
        try:
            value = float(text) * _UNITS.get(unit, 1.0)
        except ValueError:
            value = math.nan
        if not abs(value) <= _LARGEST:
            raise BadInput(f"Line {line}: {name!r} must be a number like 12.5, not {text[:40]!r}.")
        return value


def parse_params(data: bytes) -> Params:
    # An editor that saves in its own encoding leaves the declaration as it was.
    text, encoding = guessed_text(data, among=None)
    if not encoding:
        raise BadInput("It is not a text file in XML.")
    return _Parser(_DECLARATION.sub(r"\1", text).encode(errors="replace")).parse()


class _Parser:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._most_references = data.count(b"&")
        self._open: list[Params] = []
        self._root = Params()
        self._elements = self._attributes = 0
        self._expat = expat.ParserCreate("UTF-8")
        # With a DTD presumed, an entity that was never declared is empty, as it is to TORCS.
        self._expat.UseForeignDTD(True)
        self._expat.specified_attributes = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = lambda _: self._open.pop()
        self._expat.EntityDeclHandler = self._declare
        self._expat.AttlistDeclHandler = self._declare_attribute
        self._expat.ExternalEntityRefHandler = self._include

    def parse(self) -> Params:
        try:
            self._expat.Parse(self._data, True)
        except expat.ExpatError as error:
            problem = expat.ErrorString(error.code)
            raise BadInput(f"Line {error.lineno}: the XML is damaged: {problem}.") from error
        return self._root

    def _count(self) -> None:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise BadInput(f"It has over {MAX_ELEMENTS:,} XML elements.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line, name = self._expat.CurrentLineNumber, attributes.get("name", "")
        self._count()
        if len(self._open) >= MAX_DEPTH:
            raise BadInput(f"Line {line}: elements are nested over {MAX_DEPTH} deep.")
        if not self._open:
            if tag != "params":
                raise BadInput(f"It is not a TORCS track: it holds <{tag[:40]}>, not <params>.")
            self._open.append(self._root)
            return
        current = self._open[-1]
        if tag == "section":
            current.children.append(current := Params(name, line))
        elif tag in {"attnum", "attstr"}:
            value = (attributes.get("val", ""), attributes.get("unit", ""), line)
            current.values.setdefault(name, value)
        self._open.append(current)

    def _declare(self, name: str, _is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value and ("&" in value or len(value) * self._most_references > MAX_EXPANSION_CHARS):
            raise BadInput(
                f"Line {self._expat.CurrentLineNumber}: the entity {name[:40]!r} holds other "
                f"entities or expands too far. Write its text out in place."
            )

    def _declare_attribute(self, *_: object) -> None:
        self._attributes += 1
        if self._attributes > MAX_DECLARED_ATTRIBUTES:
            raise BadInput(f"It declares over {MAX_DECLARED_ATTRIBUTES} XML attributes.")

    def _include(self, _context: str | None, _base: str | None, path: str | None, _: object) -> int:
        self._count()
        file_name = (path or "")[-200:].replace("\\", "/").rpartition("/")[2]
        for section in self._open:
            section.includes.append(file_name)
        return 1
