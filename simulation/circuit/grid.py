"""Puts cars on the starting grid."""

import random

import numpy as np

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.gates import between
from simulation.circuit.track import Track
from simulation.portable_math import sin_cos
from simulation.records import Record

JITTER_ALONG_M, JITTER_ACROSS_M, JITTER_RAD = 1.0, 0.3, 0.02
NEAREST_TO_LINE_M = 0.01  # a car on the line itself would have its first lap counted at once


def put_on_grid(car: Record, track: Track, slot: int, jitter: random.Random | None) -> None:
    grid = track.blueprint.grid
    along, across, turned = (2 * jitter.random() - 1 if jitter else 0.0 for _ in range(3))
    behind_m = grid.behind_line_m(slot) + along * JITTER_ALONG_M
    car["grid_m"] = min(max(behind_m, NEAREST_TO_LINE_M), track.length_m)
    from_line_m = track.length_m - car["grid_m"]
    cell = int(np.searchsorted(track.gates["distance_m"], from_line_m, side="right")) - 1
    gate, following = track.gates[cell], track.gates[cell + 1]
    fraction = (from_line_m - gate["distance_m"]) / (following["distance_m"] - gate["distance_m"])

    def here(field: str) -> float:
        return between(float(gate[field]), float(following[field]), float(fraction))

    column = grid_column(track.blueprint, slot)
    offset_m = column * here("half_width_m") / (grid.abreast + 1) + across * JITTER_ACROSS_M
    sin, cos = sin_cos(here("heading"))
    car["x"], car["y"], car["cell"] = here("x") - sin * offset_m, here("y") + cos * offset_m, cell
    car["heading"] = here("heading") + turned * JITTER_RAD
    car["sin"], car["cos"] = sin_cos(float(car["heading"]))


def grid_column(blueprint: Blueprint, slot: int) -> int:
    """Steps to the left of the centre, where `abreast` + 1 of them reach the road's edge."""
    toward_pole = blueprint.grid.abreast - 1 - 2 * (slot % blueprint.grid.abreast)
    return toward_pole if _pole_is_left(blueprint) else -toward_pole


def _pole_is_left(blueprint: Blueprint) -> bool:
    if blueprint.grid.pole:
        return blueprint.grid.pole == "left"
    return next(section.turn for section in blueprint.sections if section.turn) > 0
