"""Makes a compact blueprint of the sections that an importer has worked out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from simulation.circuit.blueprint import (
    MAX_SECTIONS,
    MAX_WIDTH_M,
    MIN_WIDTH_M,
    STANDARD_SURFACES,
    Blueprint,
    Section,
    Surface,
    check_lap_length,
    surface_names,
)
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.validation import validated

_LENGTH_STEPS, _TURN_STEPS = 1000, 1_000_000  # to a metre and to a radian


@dataclass(frozen=True)
class TrackFile:
    blueprint: Blueprint
    name: str = ""
    lines: Sequence[int] = ()  # where in the file each section comes from, if that is known

    def line_at(self, distance_m: float) -> int:
        for line, section in zip(self.lines, self.blueprint.sections, strict=True):
            distance_m -= section.length
            if distance_m < -1e-6:
                return line
        return self.lines[-1]


def check_width(width_m: float, place: str) -> None:
    if not MIN_WIDTH_M <= round(width_m, 2) <= MAX_WIDTH_M:
        fault = "narrow" if width_m < MIN_WIDTH_M else "wide"
        raise BadInput(
            f"{place}: the road is too {fault}, {width_m:.2f} m. It must be {MIN_WIDTH_M} to "
            f"{MAX_WIDTH_M} m wide, in metres at full scale."
        )


def needed_knots(
    rows: Sequence[Sequence[float]], first: int, last: int, tolerance: float
) -> list[int]:
    """The rows from `first` up to `last` between which every column changes all but evenly."""
    if all(
        abs(start + (end - start) * (index - first) / (last - first) - here) <= tolerance
        for index in range(first + 1, last)
        for start, here, end in zip(rows[first], rows[index], rows[last], strict=True)
    ):
        return [first]
    middle = (first + last) // 2
    return needed_knots(rows, first, middle, tolerance) + needed_knots(
        rows, middle, last, tolerance
    )


def assemble(
    drafts: Iterable[Json],
    surface_named: Callable[[str], Surface] = STANDARD_SURFACES.__getitem__,
    **settings: Any,
) -> TrackFile:
    """A draft is a section's fields, unrounded, and the `line` of the file that it comes from."""
    sections: list[Section] = []
    lines: list[int] = []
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
        lines.append(fields.pop("line"))
        sections.append(validated(Section, fields, f"Line {lines[-1]}"))
        if len(sections) > MAX_SECTIONS:
            raise BadInput(f"The track has over {MAX_SECTIONS:,} straights and arcs.")
    check_lap_length(distance_m)
    used = dict.fromkeys(name for section in sections for name in surface_names(section))
    surfaces = {name: surface_named(name) for name in used}
    whole = {"surfaces": surfaces, "sections": sections, **settings}
    return TrackFile(validated(Blueprint, whole, "The track"), lines=lines)
