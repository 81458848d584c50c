"""Lays a blueprint out as gates, and refuses a track that cannot be raced."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.blueprint import Blueprint, Section, Surface, surface_names
from simulation.circuit.gates import GATE, LEFT, RIGHT, SURFACE
from simulation.errors import BadInput
from simulation.kernel import kernel
from simulation.portable_math import TAU, sin_cos, wrap_angle
from simulation.records import Records

EDGE_TOLERANCE_M = 0.005  # how far a cell's straight edge may lie from the true arc
MAX_CELL_M = 25.0
MAX_GATES = 200_000
MAX_GATES_IN_REACH = 1000  # of a car, whose every tick may visit them all
MAX_CLOSURE_GAP_M = 1.0
MAX_CLOSURE_KINK_RAD = 0.02
MAX_GRADE = 0.5
BRIDGE_CLEARANCE_M = 4.0
CAR_REACH_M = 8.0
MAX_BOUNCE = 0.5
# A planar car cannot hop. This fits what hopping costs the SCR car on its four loose surfaces.
GRIP_LOSS_PER_M_OF_BUMPS = 3.15
# Gates meet at a bend's centre, and beyond it a point has no place on the track.
INSIDE_REACH = 0.9
LEAST_BARRIER_RADIUS_M = 2.0  # a sharper tip would slip between the corners of a car


class BadPlace(BadInput):
    """A fault at these distances from the start line."""

    def __init__(self, message: str, *places_m: float) -> None:
        super().__init__(message)
        self.places_m = places_m


@dataclass(frozen=True)
class Track:
    blueprint: Blueprint
    gates: Records
    surfaces: Records
    edges: NDArray[np.float64]  # per gate: left x, left y, right x, right y

    @property
    def length_m(self) -> float:
        return float(self.gates["distance_m"][-1])


def build_track(blueprint: Blueprint, *, edge_tolerance_m: float = EDGE_TOLERANCE_M) -> Track:
    sections = blueprint.sections
    lengths = np.array([section.length for section in sections])
    turns = np.array([section.turn for section in sections])
    starts_m = np.concatenate([[0], lengths.cumsum()])
    widths = np.array([section.width for section in sections])
    _refuse_tight_bends(lengths, turns, np.maximum(widths, np.roll(widths, -1)), starts_m)

    outer_arcs_m = lengths + np.abs(turns) * widths / 2
    for_accuracy = np.sqrt(outer_arcs_m * np.abs(turns) / (8 * edge_tolerance_m))
    cell_counts = np.ceil(np.maximum(for_accuracy, lengths / MAX_CELL_M)).astype(np.int64).clip(1)
    if cell_counts.sum() > MAX_GATES:
        raise BadInput(f"The track winds too much: it needs over {MAX_GATES:,} cross-sections.")
    section_of = np.append(np.repeat(np.arange(len(sections)), cell_counts), 0)
    first_cell = (cell_counts.cumsum() - cell_counts)[section_of]
    fractions = (np.arange(len(section_of)) - first_cell) / cell_counts[section_of]
    fractions[-1] = 0

    gates = np.zeros(len(section_of), GATE)
    cell_turns = (turns / cell_counts)[section_of[:-1]]
    cell_lengths = (lengths / cell_counts)[section_of[:-1]]
    gates["distance_m"][1:] = cell_lengths.cumsum()
    _refuse_crowded_gates(gates["distance_m"])
    gates["heading"] = blueprint.heading + np.concatenate([[0], cell_turns.cumsum()])
    _trace(gates)
    _close_loop(gates)
    _fill_cross_sections(gates, blueprint, section_of, fractions)
    _fit_barriers(gates, cell_turns / cell_lengths)

    surfaces = np.array([_effects(surface) for surface in blueprint.surfaces.values()], SURFACE)
    left_x = -gates["along_y"] * gates["half_width_m"]
    left_y = gates["along_x"] * gates["half_width_m"]
    x, y = gates["x"], gates["y"]
    edges = np.column_stack([x + left_x, y + left_y, x - left_x, y - left_y])
    return Track(blueprint, gates, surfaces, edges)


def _effects(surface: Surface) -> tuple[float, float, float, float]:
    grip = surface.friction / (1 + GRIP_LOSS_PER_M_OF_BUMPS * surface.roughness)
    bounce = min(max(surface.friction + surface.rebound - 1, 0.0), MAX_BOUNCE)
    return grip, surface.rolling_resistance, surface.damage, bounce


def _refuse_tight_bends(
    lengths: NDArray[np.float64],
    turns: NDArray[np.float64],
    widths: NDArray[np.float64],
    starts_m: NDArray[np.float64],
) -> None:
    for index in np.flatnonzero(np.abs(turns) * widths / 2 > INSIDE_REACH * lengths):
        raise BadPlace(
            f"The bend at {starts_m[index]:,.0f} m is too tight: its radius is "
            f"{lengths[index] / abs(turns[index]):.1f} m and the road is {widths[index]:g} m wide.",
            starts_m[index],
        )


def _refuse_crowded_gates(distances_m: NDArray[np.float64]) -> None:
    in_reach = np.searchsorted(distances_m, distances_m + CAR_REACH_M) - np.arange(len(distances_m))
    is_crowded = (in_reach[:-1] > MAX_GATES_IN_REACH) | (np.diff(distances_m) < 1e-12)
    for place_m in distances_m[:-1][is_crowded]:
        raise BadPlace(f"The sections at {place_m:,.0f} m are too short to drive on.", place_m)


@kernel
def _trace(gates: Records) -> None:
    """Find each gate's place from the headings and distances."""
    for index in range(len(gates)):
        gate = gates[index]
        gate.along_y, gate.along_x = sin_cos(gate.heading)
        if index:
            last = gates[index - 1]
            half_turn = (gate.heading - last.heading) / 2
            chord_m = gate.distance_m - last.distance_m
            if half_turn:
                chord_m *= sin_cos(half_turn)[0] / half_turn
            sin, cos = sin_cos(last.heading + half_turn)
            gate.x, gate.y = last.x + chord_m * cos, last.y + chord_m * sin


def _close_loop(gates: Records) -> None:
    first, last = gates[0], gates[-1]
    gap_x, gap_y = float(last["x"]), float(last["y"])
    gap_m = math.sqrt(gap_x * gap_x + gap_y * gap_y)
    kink_rad = wrap_angle(float(last["heading"] - first["heading"]))
    if gap_m > MAX_CLOSURE_GAP_M or abs(kink_rad) > MAX_CLOSURE_KINK_RAD:
        raise BadPlace(
            f"The track is open: it ends {gap_m:.1f} m from the start line, "
            f"at ({gap_x:.1f}, {gap_y:.1f}), turned by {math.degrees(kink_rad):.1f} degrees.",
            last["distance_m"],
        )
    share = gates["distance_m"] / last["distance_m"]
    gates["x"] -= gap_x * share
    gates["y"] -= gap_y * share
    last["heading"] = first["heading"] + TAU * round((last["heading"] - first["heading"]) / TAU)
    last["along_x"], last["along_y"] = first["along_x"], first["along_y"]


def _cross_section(section: Section) -> list[float]:
    left, right = section.left, section.right
    bank_sin = sin_cos(math.radians(section.bank))[0] if section.bank else 0.0
    return [
        section.width / 2,
        section.height,
        bank_sin,
        left.border,
        right.border,
        left.side,
        right.side,
    ]


def _fill_cross_sections(
    gates: Records,
    blueprint: Blueprint,
    section_of: NDArray[np.int64],
    fractions: NDArray[np.float64],
) -> None:
    starts = np.array([_cross_section(section) for section in blueprint.sections])
    changes = np.roll(starts, -1, axis=0) - starts
    values = starts[section_of] + changes[section_of] * fractions[:, None]
    gates["half_width_m"], gates["height_m"], gates["bank_sin"] = values[:, :3].T
    gates["border_end_m"] = values[:, :1] + values[:, 3:5]
    gates["barrier_m"] = gates["border_end_m"] + values[:, 5:7]
    grades = np.diff(gates["height_m"]) / np.diff(gates["distance_m"])
    for cell in np.flatnonzero(np.abs(grades) > MAX_GRADE):
        raise BadPlace(
            f"The road at {gates['distance_m'][cell]:,.0f} m has a slope of "
            f"{abs(grades[cell]):.0%}; the most is {MAX_GRADE:.0%}.",
            gates["distance_m"][cell],
        )
    gates["grade_sin"][:-1] = grades / np.sqrt(1 + grades * grades)

    index_of = {name: index for index, name in enumerate(blueprint.surfaces)}
    indexes = np.array([[index_of[n] for n in surface_names(s)] for s in blueprint.sections])
    indexes = indexes[section_of]
    gates["road"] = indexes[:, 0]
    for offset, strip in enumerate(("border", "side", "barrier")):
        gates[strip] = indexes[:, 1 + offset :: 3]


def inside_reach_m(radii_m: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far toward the centre of a bend its barrier may stand."""
    return np.minimum(INSIDE_REACH * radii_m, radii_m - LEAST_BARRIER_RADIUS_M)


def _fit_barriers(gates: Records, curvatures: NDArray[np.float64]) -> None:
    """Draw in the barriers that would stand beyond the centre of their bend."""
    for side, inward in ((LEFT, curvatures), (RIGHT, -curvatures)):
        sharpest = np.maximum(np.maximum(inward, np.roll(inward, 1)), 1e-9)
        limits_m = np.append(inside_reach_m(1 / sharpest), np.inf)
        gates["barrier_m"][:, side] = np.minimum(gates["barrier_m"][:, side], limits_m)
        _taper_barrier(gates, side)
    gates["border_end_m"] = np.minimum(gates["border_end_m"], gates["barrier_m"])


@kernel
def _taper_barrier(gates: Records, side: int) -> None:
    """Turn steps in a barrier into 45 degree ramps, then note how near it comes to each cell."""
    cells = len(gates) - 1
    for turn in range(4 * cells):
        forward = turn < 2 * cells
        cell = turn % cells if forward else cells - 1 - turn % cells
        start, end = gates[cell], gates[(cell + 1) % cells]
        known, gate = (start, end) if forward else (end, start)
        reach_m = known.barrier_m[side] + gates[cell + 1].distance_m - start.distance_m
        gate.barrier_m[side] = max(min(gate.barrier_m[side], reach_m), gate.half_width_m)
    gates[cells].barrier_m[side] = gates[0].barrier_m[side]

    for cell in range(cells):
        nearest_m = math.inf
        for direction in (-1, 1):
            other, covered_m = cell, 0.0
            while covered_m < CAR_REACH_M:
                start, end = gates[other], gates[other + 1]
                nearest_m = min(nearest_m, start.barrier_m[side], end.barrier_m[side])
                if other != cell:
                    covered_m += end.distance_m - start.distance_m
                other = (other + direction) % cells
        gates[cell].nearest_barrier_m[side] = nearest_m


def find_overlap(track: Track, *, with_run_off: bool = False) -> tuple[float, float] | None:
    """Two distances from the start at which the track touches itself without a bridge."""
    gates = track.gates
    reach = gates["barrier_m"].max(axis=1) if with_run_off else gates["half_width_m"]
    distances_m = np.arange(0, track.length_m, 2.0)
    columns = (gates["x"], gates["y"], gates["height_m"], reach)
    samples = np.column_stack([np.interp(distances_m, gates["distance_m"], c) for c in columns])
    first, second = _first_overlap(samples, 2.0, float(reach.max()))
    return (float(distances_m[first]), float(distances_m[second])) if second else None


@kernel
def _first_overlap(
    samples: NDArray[np.float64], spacing_m: float, widest_reach_m: float
) -> tuple[int, int]:
    count = len(samples)
    for first in range(count):
        second = first + 1
        while second < count:
            dx, dy = samples[second, 0] - samples[first, 0], samples[second, 1] - samples[first, 1]
            apart_m = math.sqrt(dx * dx + dy * dy)
            reach_m = samples[first, 3] + samples[second, 3]
            along_m = min(second - first, count - second + first) * spacing_m
            level = abs(samples[second, 2] - samples[first, 2]) < BRIDGE_CLEARANCE_M
            # Points up to half a tight turn apart are neighbours, not an overlap.
            if apart_m < reach_m and along_m > 2 * reach_m and level:
                return first, second
            second += max(1, int((apart_m - 2 * widest_reach_m) / spacing_m))
    return 0, 0


def refuse_overlap(track: Track) -> None:
    if overlap := find_overlap(track):
        raise BadPlace(
            f"The road at {overlap[0]:,.0f} m overlaps the road at {overlap[1]:,.0f} m. Move them "
            f"apart, or make a bridge with {BRIDGE_CLEARANCE_M:g} m between their heights.",
            *overlap,
        )
