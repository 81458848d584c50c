"""A stage's format, in words."""

from typing import Any

from simulation.names import counted
from simulation.scoring.template import StageSpec


def _describe_rule(name: str, value: Any) -> str:
    name = name.replace("_", " ")
    if isinstance(value, bool):
        return f"{name} {'on' if value else 'off'}"
    if name.endswith(" seconds"):
        return f"{name.removesuffix(' seconds')} {value:g} s"
    is_count = name.endswith("s") and isinstance(value, int) and " " not in name
    return counted(value, name[:-1]) if is_count else f"{name} {value}"


def describe_format(spec: StageSpec, match_noun: str, venue_noun: str) -> str:
    """Such as "10 runs per track on 3 tracks (10,000 ticks)"."""
    rules = ", ".join(
        _describe_rule(name, value) for name, value in spec.rules.items() if value is not None
    )
    each = f" per {venue_noun}" if spec.venue_count > 1 else ""
    return (
        f"{counted(spec.repeats, match_noun)}{each} on "
        f"{counted(spec.venue_count, venue_noun)}{f' ({rules})' if rules else ''}"
    )
