"""A grid that has been checked, as the arrays that kernels read."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.racetrack.state import FINISH, START, SYMBOLS, WALL
from simulation.validation import Strict, validated

MAX_SIDE = 500
MAX_DRIVABLE = 20_000
MAX_STARTS = 200
STRAIGHT, DIAGONAL = 5, 7  # a step's length in `distances`
_STEPS = [
    (dx, dy, DIAGONAL if dx and dy else STRAIGHT)
    for dx in (-1, 0, 1)
    for dy in (-1, 0, 1)
    if dx or dy
]


class Document(Strict):
    grid: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Track:
    grid: tuple[str, ...]  # grid[y][x] is one of `SYMBOLS`
    cells: NDArray[np.int8]  # [y, x]: WALL, ROAD, START or FINISH
    starts: NDArray[np.int64]  # a row of x, y for each, in reading order
    distances: NDArray[np.int32]  # [y, x]: the shortest way to the finish; -1 where there is none
    # The drivable cells that lead to the finish, the nearest to it first:
    places: NDArray[np.int64]  # a row of x, y for each
    numbers: NDArray[np.int32]  # [y, x]: its row in `places`, or -1


def track_of(venue: Venue) -> Track:
    return build_track(validated(Document, venue.document, "The track").grid)


def check_size(rows: int, columns: int, where: str = "") -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise BadInput(
            f"{where}A track may have 1 to {MAX_SIDE} rows and columns, "
            f"not {rows:,} rows of {columns:,}."
        )


@lru_cache(maxsize=16)
def build_track(grid: tuple[str, ...], lines: Sequence[int] = range(1, MAX_SIDE + 1)) -> Track:
    """`lines` are those of the rows in their file, for a refusal to name."""
    check_size(len(grid), max(map(len, grid), default=0))
    if len(set(map(len, grid))) > 1 or set("".join(grid)) - set(SYMBOLS):
        raise BadInput(f"A track's rows must be of one length, and hold only {SYMBOLS}.")
    cells = np.array([[SYMBOLS.index(symbol) for symbol in row] for row in grid], np.int8)
    everywhere = f"Line {lines[0]} to line {lines[len(grid) - 1]}"
    starts = np.ascontiguousarray(np.argwhere(cells == START)[:, ::-1], np.int64)
    finishes = np.argwhere(cells == FINISH)[:, ::-1].tolist()
    if not len(starts):
        raise BadInput(f"{everywhere}: There is no start cell. Mark at least one with S.")
    if not finishes:
        raise BadInput(f"{everywhere}: There is no finish cell. Mark at least one with F (or G).")
    drivable = np.count_nonzero(cells != WALL) - len(finishes)
    for count, most, noun in (
        (drivable, MAX_DRIVABLE, "drivable"),
        (len(starts), MAX_STARTS, "start"),
    ):
        if count > most:
            raise BadInput(f"A track may have {most:,} {noun} cells, and this has {count:,}.")

    ways = _ways_to(finishes, grid)
    for x, y in starts.tolist():
        if (x, y) not in ways:
            finish_x, finish_y = finishes[0]
            raise BadInput(
                f"Line {lines[finish_y]}, column {finish_x + 1}: The finish is unreachable "
                f"from the start on line {lines[y]}, column {x + 1}. Walls close it off."
            )
    distances, numbers = np.full((2, *cells.shape), -1, np.int32)
    reached = np.array(list(ways), np.int64)
    distances[reached[:, 1], reached[:, 0]] = list(ways.values())
    places = reached[len(finishes) :]
    numbers[places[:, 1], places[:, 0]] = np.arange(len(places))
    return Track(grid, cells, starts, distances, places, numbers)


def _ways_to(finishes: list[list[int]], grid: Sequence[str]) -> dict[tuple[int, int], int]:
    """Each cell's distance, the nearest first. A car can creep to any of its eight neighbours."""
    unseen = {(x, y) for y, row in enumerate(grid) for x, symbol in enumerate(row) if symbol != "#"}
    waiting, ways = sorted((0, x, y) for x, y in finishes), {}
    while waiting:
        distance, x, y = heapq.heappop(waiting)
        if (x, y) in unseen:
            unseen.remove((x, y))
            ways[x, y] = distance
            for dx, dy, length in _STEPS:
                if (x + dx, y + dy) in unseen:
                    heapq.heappush(waiting, (distance + length, x + dx, y + dy))
    return ways
