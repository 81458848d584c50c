"""Racecraft. `run` and `verify` do from Python what the commands of those names do."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from racecraft.local import run, verify

__all__ = ["run", "verify"]


def __getattr__(name: str) -> Any:
    # On first use, so that the site and the command start without the simulators.
    if name in __all__:
        from racecraft import local

        return getattr(local, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
