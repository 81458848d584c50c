"""Controllers that were written for another simulator, and are entries as they stand.

A discipline that takes such drivers defines `CONVENTION` in its folder's `convention.py`. That
module is loaded in the sandbox, so it may import NumPy and the seats' codec but no kernels.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

Act = Callable[[dict[str, Any]], Any]


@dataclass(frozen=True)
class Convention:
    methods: tuple[str, ...]  # a class with any of them is a driver
    adapt: Callable[[Any], Act]  # gives a driver's `act`
    prepare: Callable[[], None]  # before any of an entry's code runs


@cache
def conventions() -> dict[str, Convention]:
    """By the discipline's name."""
    names = sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/convention.py"))
    return {name: import_module(f"simulation.{name}.convention").CONVENTION for name in names}


def driver_methods() -> list[str]:
    return [method for each in conventions().values() for method in each.methods]
