"""Drivers to start from: SCR clients, in the folders beside this file."""

from pathlib import Path

from simulation.entry.model import Entry
from simulation.samples import Starter

_FOLDER = Path(__file__).parent
_SOURCES = {".toml", ".cpp", ".h", ".java"}  # and not what a build there has left


def program_starters() -> dict[str, Starter]:
    return {
        "cpp": Starter("C++", _entry("cpp"), "driver.cpp"),
        "java": Starter("Java", _entry("java"), "Driver.java"),
    }


def _entry(language: str) -> Entry:
    paths = sorted(path for path in (_FOLDER / language).iterdir() if path.suffix in _SOURCES)
    return Entry({path.name: path.read_bytes() for path in paths}, "entry.toml")
