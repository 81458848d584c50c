"""Finds the disciplines: each is a folder here whose `discipline.py` defines `DISCIPLINE`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from simulation.discipline import Discipline
from simulation.errors import BadInput
from simulation.results import MatchSpec

MAIN_DISCIPLINE = "circuit"


def discipline_names() -> list[str]:
    """The main one first, since that is what a form or a command offers by default."""
    return sorted(_folders(), key=lambda name: (name != MAIN_DISCIPLINE, name))


@cache
def _folders() -> list[str]:
    return [path.parent.name for path in Path(__file__).parent.glob("*/discipline.py")]


def get_discipline(name: str) -> Discipline:
    names = discipline_names()
    if name not in names:
        raise BadInput(f"There is no discipline {name!r}. Choose from: {', '.join(names)}.")
    discipline: Discipline = import_module(f"simulation.{name}.discipline").DISCIPLINE
    return discipline


def task_of(spec: MatchSpec) -> Discipline:
    """The form of its discipline that a match plays."""
    return get_discipline(spec.discipline).at(spec.venue)
