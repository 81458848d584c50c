"""Racecraft. `run`, `verify` and `watch` do from Python what the commands of those names do."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from racecraft.local import run, verify
    from racecraft.portable.screening import watch

__all__ = ["run", "verify", "watch"]

_HOMES = {"run": "local", "verify": "local", "watch": "portable.screening"}


def __getattr__(name: str) -> Any:
    # On first use, so that the site and the command start without the simulators.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
