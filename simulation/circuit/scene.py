"""A track as the viewer draws it. docs/reference/replays.md lists the columns."""

import numpy as np

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.chassis import LENGTH_M, WIDTH_M
from simulation.circuit.gates import LEFT, RIGHT
from simulation.circuit.grid import grid_column
from simulation.circuit.state import MAX_CARS
from simulation.circuit.track import build_track
from simulation.discipline import Json

EDGE_TOLERANCE_M = 0.04  # under a pixel in a close view


def track_scene(blueprint: Blueprint) -> Json:
    gates = build_track(blueprint, edge_tolerance_m=EDGE_TOLERANCE_M).gates[:-1]
    columns = {
        "x_cm": 100 * gates["x"],
        "y_cm": 100 * gates["y"],
        "heading_mrad": 1000 * gates["heading"],
        "half_width_cm": 100 * gates["half_width_m"],
        "height_cm": 100 * gates["height_m"],
        "road": gates["road"],
    }
    for name, side in (("left", LEFT), ("right", RIGHT)):
        border_end_m = gates["border_end_m"][:, side]
        columns[f"{name}_border_cm"] = 100 * (border_end_m - gates["half_width_m"])
        columns[f"{name}_side_cm"] = 100 * (gates["barrier_m"][:, side] - border_end_m)
        columns[f"{name}_border"] = gates["border"][:, side]
        columns[f"{name}_side"] = gates["side"][:, side]
    length_m = blueprint.length_m
    return {
        "length_m": round(length_m, 2),
        "car": {"length_m": LENGTH_M, "width_m": WIDTH_M},
        "surfaces": [surface.look or name for name, surface in blueprint.surfaces.items()],
        "gates": {name: np.rint(values).astype(int).tolist() for name, values in columns.items()},
        "decor": {"grid": [_grid_slot(blueprint, slot, length_m) for slot in range(MAX_CARS)]},
    }


def _grid_slot(blueprint: Blueprint, slot: int, length_m: float) -> Json:
    return {
        "behind_m": round(min(blueprint.grid.behind_line_m(slot), length_m), 2),
        "left": round(grid_column(blueprint, slot) / (blueprint.grid.abreast + 1), 3),
    }
