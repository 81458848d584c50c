"""When a race has begun, and how long it lasts under the rules `laps` and `ticks`."""

from collections.abc import Mapping
from typing import Any

HEADWAY_M = 1.0  # a car that fails within this has not started


def ticks_needed(rules: Mapping[str, Any], lap_ticks: float) -> int:
    for_laps = rules["laps"] and round(rules["laps"] * lap_ticks)
    return min(filter(None, [rules["ticks"], for_laps]))


def doubts_about_length(rules: Mapping[str, Any]) -> list[str]:
    if not (rules.get("laps") and rules.get("ticks")):
        return []
    return [
        f"A race stops after {rules['ticks']:,} ticks, even if nobody has finished its laps. "
        "Leave the ticks empty to allow the time that they need."
    ]
