"""Makes a map's document of a ROS map's files."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage

from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.f1tenth.maps.assembly import (
    LEFT,
    RIGHT,
    STEP_M,
    lefts_of,
    turned_round,
    walls_document,
    with_loop,
)
from simulation.f1tenth.maps.derivation import derive_line
from simulation.f1tenth.maps.files import RosFiles, blaming
from simulation.f1tenth.maps.image import UNKNOWN_GREY, read_greys
from simulation.f1tenth.maps.model import Floats, area_m2
from simulation.f1tenth.maps.raster import LIGHTEST_WALL, Raster, readings
from simulation.f1tenth.maps.settings import Settings
from simulation.f1tenth.maps.shapes import clearances_m, outlines_of, road_along
from simulation.f1tenth.maps.table import read_line

MOST_BLOCKED, MOST_ASTRAY = 0.1, 0.02  # shares of a centreline: on obstacles, and beyond walls
OPEN_FLOOR_M = 2.5  # from the nearest wall
WIDEST_SIDE = 2.5  # times the usual room
START_SLACK_M, START_ROOM_M = 0.3, 0.35
ALONG_X_RAD = math.radians(10)
GRID_M, RUN_UP_M = 6.0, 4.0  # the straight that a start should have behind it, and ahead


def ros_document(files: RosFiles) -> Json:
    """Walls alone, with the cause, if no way of reading the image gives a loop."""
    settings = files.settings
    unknown = 255 - UNKNOWN_GREY if settings.negate else UNKNOWN_GREY
    with blaming(files.image.name):
        greys = read_greys(files.image.data, see_through=unknown)
    failure: Json = {}
    for raster in readings(greys, settings):
        walls = walls_document(raster.walls, settings.resolution)
        try:
            line, source = _centreline(files, raster)
        except BadInput as error:
            failure = failure or walls | {"why_no_loop": str(error)}
        else:
            return with_loop(walls, _road(raster, line), line, source)
    return failure


def _centreline(files: RosFiles, raster: Raster) -> tuple[Floats, str]:
    settings = files.settings
    if table := files.centreline:
        with blaming(table.name):
            line = _fitted(read_line(table.data), raster)
        first = _start_given(line, raster, settings) if settings.start else 0
        return _directed(np.roll(line, -first, axis=0), settings), "a centreline file"

    anchor = np.array((settings.start or [0.0, 0.0])[:2])
    line = derive_line(raster, anchor, must_hold_anchor=bool(settings.start))
    line = _widened(turned_round(line) if area_m2(line) > 0 else line, raster)
    if settings.start:
        first, yaw = _start_given(line, raster, settings), None
    elif (nearest := _nearest_on_track(line, raster, anchor)) is not None:
        # A mapping tool puts the origin where the car set off, with the x axis ahead of it, and
        # those who draw a track along that axis mean the same.
        is_along_x = abs(lefts_of(line)[nearest, 0]) < math.sin(ALONG_X_RAD)
        first, yaw = nearest, 0.0 if is_along_x or raster.unknown.any() else None
    else:
        line = _directed(line, settings)
        first, yaw = _best_start(line, raster), None
    return _directed(np.roll(line, -first, axis=0), settings, yaw), "derived from the map"


def _widened(line: Floats, raster: Raster) -> Floats:
    """From the room all round each point to the room on either side, short of side rooms."""
    most_m, wider = WIDEST_SIDE * float(np.median(line[:, LEFT])), line.copy()
    for side, towards in ((LEFT, lefts_of(line)), (RIGHT, -lefts_of(line))):
        room_m = raster.room_m(line[:, :2], towards, most_m)
        if np.median(room_m) < most_m:  # or else it looks through a row of cones
            wider[:, side] = np.maximum(line[:, side], room_m)
    return wider


def _fitted(line: Floats, raster: Raster) -> Floats:
    """Checked against the walls, which also give the widths that a table lacks."""
    regions = ndimage.label(raster.greys > LIGHTEST_WALL)[0]
    on_line = regions[raster.to_cells(line[:, :2])]
    own = np.bincount(on_line, on_line > 0).argmax()
    for is_wrong, most, fault in (
        (~shapely.contains_xy(raster.image, line[:, :2]), 0, "is off the image"),
        (on_line == 0, MOST_BLOCKED, "is in a wall"),
        ((on_line > 0) & (on_line != own), MOST_ASTRAY, "is beyond a wall"),
    ):
        if is_wrong.mean() > most:
            x, y = line[is_wrong.argmax(), :2]
            raise _misfit(f"({x:.1f}, {y:.1f}) {fault}")
    room_m = clearances_m(line[:, :2], raster.walls).clip(max=OPEN_FLOOR_M)
    if np.median(room_m) == OPEN_FLOOR_M and _track_region(raster, regions) not in {None, own}:
        raise _misfit("it lies beside the track")
    if line[:, LEFT:].any():
        return line
    return _widened(np.column_stack([line[:, :2], room_m, room_m]), raster)


def _misfit(fault: str) -> BadInput:
    return BadInput(
        f"It does not fit the map: {fault}. Check that it is this map's, in metres, or remove it "
        "to have a centreline derived."
    )


def _track_region(raster: Raster, regions: NDArray[np.int32]) -> int | None:
    try:
        line = derive_line(raster, np.zeros(2), must_hold_anchor=False)
    except BadInput:
        return None
    return int(np.bincount(regions[raster.to_cells(line[:, :2])]).argmax())


def _nearest_on_track(line: Floats, raster: Raster, point: Floats) -> int | None:
    """The nearest point of the line that has room for a car, if `point` is on the track."""
    away_m = np.hypot(*(line[:, :2] - point).T)
    nearest = away_m.argmin()
    side = LEFT if (point - line[nearest, :2]) @ lefts_of(line)[nearest] > 0 else RIGHT
    if away_m[nearest] > line[nearest, side] + START_SLACK_M:
        return None
    is_cramped = clearances_m(line[:, :2], raster.walls) < START_ROOM_M
    return int(np.lexsort([away_m, is_cramped])[0])


def _start_given(line: Floats, raster: Raster, settings: Settings) -> int:
    x, y, *_ = settings.start or []
    nearest = _nearest_on_track(line, raster, np.array([x, y]))
    if nearest is None:
        raise BadInput(f"The start in its YAML, ({x:g}, {y:g}), is not on the track.")
    return nearest


def _directed(line: Floats, settings: Settings, yaw: float | None = None) -> Floats:
    """As the YAML says, or else towards `yaw`, or else as it is."""
    if settings.start and len(settings.start) == 3:
        yaw = settings.start[2]
    if settings.direction:
        is_wrong = (area_m2(line) < 0) != (settings.direction == "clockwise")
    else:
        x, y = (line[1, :2] - line[-1, :2]).tolist()
        is_wrong = yaw is not None and x * math.cos(yaw) + y * math.sin(yaw) < 0
    return turned_round(line) if is_wrong else line


def _best_start(line: Floats, raster: Raster) -> int:
    """The middle of the stretch that is straightest and has most room, specks counted."""
    points, behind, ahead = line[:, :2], round(GRID_M / STEP_M), round(RUN_UP_M / STEP_M)
    chords_m = np.hypot(*(np.roll(points, -ahead, axis=0) - np.roll(points, behind, axis=0)).T)
    room_m = clearances_m(points, raster.walls)
    least_m = ndimage.minimum_filter1d(room_m.clip(max=1), 2 * behind, mode="wrap")
    return int(ndimage.uniform_filter1d(chords_m + 3 * least_m, ahead, mode="wrap").argmax())


def _road(raster: Raster, line: Floats) -> list[Floats]:
    """The free space that the track lies in, or just the track if that space has no end."""
    regions = ndimage.label(raster.free)[0]
    on_line = regions[raster.to_cells(line[:, :2])]
    number = np.bincount(on_line, on_line > 0).argmax()
    if number in {0, regions[-1, -1]}:
        room_m = np.minimum(line[:, LEFT:].min(axis=1), clearances_m(line[:, :2], raster.walls))
        return outlines_of(road_along(np.column_stack([line[:, :2], room_m, room_m])))
    is_elsewhere = (regions != number) & (raster.greys > LIGHTEST_WALL)
    return raster.outlines(np.where(is_elsewhere, 0, raster.greys))
