"""Reads a TORCS track, of format version 3 or 4."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from simulation.circuit.blueprint import MAX_SECTIONS, Grid
from simulation.circuit.importers.sections import TrackFile, assemble, check_width, needed_knots
from simulation.circuit.importers.torcs_params import Params, parse_params
from simulation.circuit.importers.torcs_profile import Profile, is_spline
from simulation.circuit.importers.torcs_surfaces import Surfaces
from simulation.circuit.importers.torcs_verges import Roadside
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.files.text import joined
from simulation.validation import validated

MAX_PIECES = 50_000
HEIGHT_TOLERANCE_M = 0.05
STEP_M = 0.5  # a blueprint's widths change evenly, so a step in one is a ramp this long
_DIRECTIONS = {"str": 0, "lft": 1, "rgt": -1}
_GRID_ATTRIBUTES = {
    "first": "distance to start",
    "spacing": "distance between columns",
    "stagger": "offset within a column",
}


def read_torcs(data: bytes) -> TrackFile:
    root = parse_params(data)
    header = root.child("Header")
    version = int(header.number("version", 0))
    if version > 4:
        raise BadInput(f"It is in track format {version}. TORCS's formats 3 and 4 can be read.")
    sections = list(_with_steps(list(_stretches(root.child("Main Track"), version))))
    read = assemble(
        sections,
        Surfaces(root, version).get,
        description=header.text("description")[:500],
        grid=_grid(root.child("Starting Grid")),
    )
    return replace(read, name=joined(header.text("name")))


def _stretches(main: Params, version: int) -> Iterator[tuple[Json, Json]]:
    """Each section, and the verges with which it ends."""
    width_m, surface = main.number("width", 15), main.text("surface", "asphalt")
    check_width(width_m, f"Line {main.line}, in 'Main Track'")
    profile = Profile(width_m)
    roadsides = {side: Roadside(side, main, version) for side in ("left", "right")}
    pieces_left = MAX_PIECES
    for segment in _segments(main, version):
        nominal_m, piece_m, turns = _pieces(segment, main, pieces_left)
        count = len(turns)
        pieces_left -= count
        surface = segment.text("surface", surface)
        for roadside in roadsides.values():
            roadside.advance(segment)
        if not count:
            continue
        edges = profile.advance(segment, nominal_m, count)
        is_spiral = turns[0] != turns[-1]
        knots = range(count) if is_spiral else needed_knots(edges, 0, count, HEIGHT_TOLERANCE_M)
        verges = {
            knot: {side: roadside.verge(knot / count) for side, roadside in roadsides.items()}
            for knot in (*knots, count)
        }
        for first, last in pairwise(verges):
            height_m, bank_deg = profile.height_and_bank(edges[first])
            section = {
                "line": segment.line,
                "length": piece_m * (last - first),
                "turn": turns[first] * (last - first),
                "width": width_m,
                "surface": surface,
                "height": height_m,
                "bank": bank_deg,
            }
            yield section | verges[first], verges[last]


def _segments(main: Params, version: int) -> list[Params]:
    if main.includes:
        raise BadInput(
            f"Part of the track is in {main.includes[0]!r}, and no other file is ever opened. "
            f"Paste that file's sections in where it is included."
        )
    list_name = "Track Segments" if version >= 4 else "segments"
    segments = [child for child in main.child(list_name).children if "type" in child.values]
    if not segments:
        raise BadInput(
            f"It is not a TORCS track of format {max(version, 3)}: there are no segments in "
            f"'Main Track/{list_name}'."
        )
    if len(segments) > MAX_SECTIONS:
        raise BadInput(f"It has over {MAX_SECTIONS:,} segments.")
    return segments


def _pieces(segment: Params, main: Params, most: int) -> tuple[float, float, list[float]]:
    """A segment's nominal length, the length that its pieces share, and the turn of each."""
    place = f"Line {segment.line}: the segment {segment.name[:40]!r}"
    direction = _DIRECTIONS.get(segment.text("type"))
    if direction is None:
        raise BadInput(f"{place} must have the type str, lft or rgt.")
    arc, radius_m = segment.number("arc", 0), segment.number("radius", 0)
    end_radius_m = segment.number("end radius", radius_m)
    if direction and min(radius_m, end_radius_m) < 0.01:
        raise BadInput(f"{place} needs a radius above 0.")
    nominal_m = arc * (radius_m + end_radius_m) / 2 if direction else segment.number("lg", 0)
    if nominal_m < 0:
        raise BadInput(f"{place} has a negative length.")
    if nominal_m < 1e-6:
        return 0, 0, []

    count = int(segment.number("profil steps", 1)) if is_spline(segment) else 1
    step_m = segment.number("profil steps length", main.number("profil steps length", 0))
    if is_spline(segment) and count == 1 and step_m:
        count = int(min(nominal_m / step_m, MAX_PIECES)) + 1 if step_m > 0 else 0
    if count < 1:
        raise BadInput(f"{place} has no profil steps.")
    if count > most:
        raise BadInput(f"{place} takes the track past {MAX_PIECES:,} profil steps.")

    if not direction or radius_m == end_radius_m or count == 1:
        return nominal_m, nominal_m / count, [direction * arc / count] * count
    # A spiral is arcs of one length and evenly spaced radii, which together turn by `arc`.
    radii_m = [radius_m + (end_radius_m - radius_m) * step / (count - 1) for step in range(count)]
    length_m = arc / math.fsum(1 / radius for radius in radii_m)
    return nominal_m, length_m, [direction * length_m / radius for radius in radii_m]


def _with_steps(stretches: list[tuple[Json, Json]]) -> Iterator[Json]:
    for (section, ends), (following, _) in pairwise([*stretches, *stretches[:1]]):
        steps = any(
            ends[side][strip] != following[side][strip]
            for side in ends
            for strip in ("border", "side")
        )
        if not steps or section["length"] < 2 * STEP_M:
            yield section
            continue
        share = STEP_M / section["length"]
        yield section | {key: section[key] * (1 - share) for key in ("length", "turn")}
        yield (
            section
            | ends
            | {key: section[key] * share for key in ("length", "turn")}
            | {k: following[k] + (section[k] - following[k]) * share for k in ("height", "bank")}
        )


def _grid(params: Params) -> Grid:
    grid: Json = {
        key: params.number(name, 0)
        for key, name in _GRID_ATTRIBUTES.items()
        if name in params.values
    }
    grid["abreast"] = max(int(params.number("rows", Grid().abreast)), 1)
    if side := params.text("pole position side"):
        grid["pole"] = "left" if side == "left" else "right"
    return validated(Grid, grid, f"Line {params.line}: the starting grid")
