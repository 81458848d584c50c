"""Makes a compact blueprint of the sections that an importer has worked out."""

from collections.abc import Callable, Iterable
from typing import Any

from simulation.circuit.blueprint import (
    MAX_SECTIONS,
    STANDARD_SURFACES,
    Blueprint,
    Section,
    Surface,
    surface_names,
)
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.validation import validated

_LENGTH_STEPS, _TURN_STEPS = 1000, 1_000_000  # to a metre and to a radian


def assemble(
    drafts: Iterable[Json],
    surface_named: Callable[[str], Surface] = STANDARD_SURFACES.__getitem__,
    **settings: Any,
) -> Blueprint:
    """A draft is a section's fields, unrounded, and the `line` of the file that it comes from."""
    sections: list[Section] = []
    # Rounding the running totals keeps small errors from adding up and opening the loop.
    distance_m = heading = 0.0
    length_steps = turn_steps = 0
    for draft in drafts:
        distance_m, heading = distance_m + draft["length"], heading + draft["turn"]
        length = round(distance_m * _LENGTH_STEPS) - length_steps
        turn = round(heading * _TURN_STEPS) - turn_steps
        if not length:
            continue
        length_steps, turn_steps = length_steps + length, turn_steps + turn
        fields = draft | {"length": length / _LENGTH_STEPS, "turn": turn / _TURN_STEPS}
        for key in fields.keys() & {"width", "height", "bank"}:
            fields[key] = round(fields[key], 1 if key == "bank" else 2) + 0.0
        sections.append(validated(Section, fields, f"Line {fields.pop('line')}"))
        if len(sections) > MAX_SECTIONS:
            raise BadInput(f"The track has over {MAX_SECTIONS:,} straights and arcs.")
    used = dict.fromkeys(name for section in sections for name in surface_names(section))
    surfaces = {name: surface_named(name) for name in used}
    return validated(
        Blueprint, {"surfaces": surfaces, "sections": sections, **settings}, "The track"
    )
