"""Finds the files that hold drivers of a discipline's convention, by their words alone.

Which classes they really define is known only once they have run, in the sandbox.
"""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from simulation.seats.conventions import driver_methods

_CLASS = re.compile(rb"\bclass[ \t]+(\w+)[ \t]*(?:\(([^()]{0,200}))?")
_IMPORT = re.compile(rb"\b(?:from|import)[ \t]([^\n#]{0,1000})")
_WORD = re.compile(rb"\w+")
_MOST_GENERATIONS = 8  # of classes that inherit from file to file


def has_driver_method(source: bytes) -> bool:
    names = "|".join(driver_methods()).encode()
    return bool(re.search(rb"\b(def[ \t]+(%b)\b|(%b)[ \t]*=)" % (names, names), source))


def imported_names(source: bytes) -> set[str]:
    return {word.decode() for word in set(_WORD.findall(b" ".join(set(_IMPORT.findall(source)))))}


def driver_files(files: Mapping[str, bytes]) -> list[str]:
    """The topmost that define or inherit a driver's method, without those that others import."""
    sources = {path: data for path, data in files.items() if path.lower().endswith(".py")}
    holders = {path for path, data in sources.items() if has_driver_method(data)}
    if not holders:
        return []
    classes = {path: _CLASS.findall(data) for path, data in sources.items()}
    bases = {
        path: set(_WORD.findall(b" ".join(listed for _, listed in found)))
        for path, found in classes.items()
    }
    for _ in range(_MOST_GENERATIONS):
        known = {name for path in holders for name, _ in classes[path]}
        holders |= {path for path in sources if not known.isdisjoint(bases[path])}
    holders = {path for path in holders if classes[path] and not _is_test(path)}
    imported = set().union(*(imported_names(sources[path]) - {_stem(path)} for path in holders))
    return topmost([path for path in holders if _stem(path) not in imported] or list(holders))


def topmost(paths: list[str]) -> list[str]:
    depth = min((path.count("/") for path in paths), default=0)
    return sorted(path for path in paths if path.count("/") == depth)


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _is_test(path: str) -> bool:
    return not {"test", "tests"}.isdisjoint(path.split("/")[1:-1]) or path.startswith("tests/")
