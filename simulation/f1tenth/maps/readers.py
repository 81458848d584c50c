"""Tells what kind of map a file is, when it is no ROS map, and reads it."""

import numpy as np

from simulation.circuit.blueprint import MIN_WIDTH_M
from simulation.circuit.importers.centreline_table import read_points
from simulation.circuit.importers.files import format_of, read_toml, unpacked
from simulation.discipline import Venue
from simulation.f1tenth.maps.floor_plan import read_floor_plan
from simulation.f1tenth.maps.model import map_of
from simulation.files.paths import meant
from simulation.files.venues import stored_venue


def read_map_file(filename: str, data: bytes) -> Venue:
    filename, data = unpacked(filename, data)
    venue = _read(filename, data)
    return Venue(venue.name or meant(filename).stem, venue.document)


def _read(filename: str, data: bytes) -> Venue:
    kind = format_of(filename, data)
    if kind == "stored" and "walls" in (stored := stored_venue(data, "The map")).document:
        from simulation.f1tenth.course import course_of

        course_of(map_of(stored))  # only here are a map's bridges not of our own making
        return stored
    if kind == "plan" and "course" in (table := read_toml(data)):
        return read_floor_plan(table)

    from simulation.circuit.venues import parse_venue
    from simulation.f1tenth.maps import scaled

    if kind == "centreline":
        points = read_points(data)
        if len(points.lines) and np.median(points.left + points.right) < MIN_WIDTH_M:
            return scaled.from_table(points)
    return scaled.from_circuit(parse_venue(filename, data))
