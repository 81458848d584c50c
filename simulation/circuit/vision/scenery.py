"""A track and a car as meshes. docs/reference/vision.md lists the colours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.camera.model import Mesh, box, joined
from simulation.circuit.chassis import AHEAD_M, LENGTH_M, WIDTH_M
from simulation.circuit.gates import LEFT, RIGHT
from simulation.circuit.track import Track
from simulation.kernel import kernel
from simulation.records import Records

Floats = NDArray[np.float64]

WHITE, BLACK, RED, BLUE = (240, 240, 240), (20, 20, 20), (220, 40, 35), (40, 90, 200)
CAR, HILLSIDE, UNDERSIDE = (255, 200, 0), (70, 125, 55), (120, 100, 110)
CHEQUERS = (35, 35, 50), (250, 250, 225)
BARRIERS = {LEFT: BLUE, RIGHT: RED}  # so that a car can tell which way it faces
# By look: as the road, and beside it. The two differ, so that the road's edge always shows.
SURFACES = {
    "asphalt": ((72, 76, 88), (135, 125, 140)),
    "concrete": ((150, 156, 156), (200, 190, 200)),
    "kerb": ((150, 156, 156), RED),
    "dirt": ((150, 105, 65), (105, 60, 50)),
    "grass": ((125, 140, 60), (80, 160, 65)),
    "sand": ((200, 160, 90), (230, 210, 150)),
    "gravel": ((140, 130, 100), (200, 185, 160)),
}
STRIPE_SHADE = 0.93  # of every other panel, so that motion shows

PANEL_M, PANEL_RAD = 6.0, 0.12  # a panel is this long, or turns this much, or a share of each
PANELS_PER_MESH = 6
MOST_PANELS = 16_000  # only a track that does nothing but wind needs more
LINE_M, BARRIER_M, DECK_M = 0.25, 1.0, 0.8
RUN_OFF_FALL_M = 0.05  # so that a road shows through any run-off that reaches across it
GANTRY_M = 6.0
_FLAT_M = 1e-4

# The points of a cross-section, in pairs: left, then right.
_BASE, _FOOT, _TOP, _BORDER, _EDGE, _LINE = range(0, 12, 2)
_UP_THE_LEFT = [_BASE, _FOOT, _TOP, _FOOT, _BORDER, _EDGE, _LINE]
_OUTLINE = np.array([*_UP_THE_LEFT, *(point + 1 for point in _UP_THE_LEFT[::-1]), _BASE])


def car_mesh() -> Mesh:
    axles = [box(0.66, WIDTH_M, 0.6, BLACK).moved(x=ahead_m) for ahead_m in AHEAD_M[::2]]
    body = box(LENGTH_M, WIDTH_M - 0.1, 0.6, CAR, taper=0.95).moved(z=0.2)
    cabin = box(2.4, 1.6, 0.45, BLACK, taper=0.7).moved(x=-0.2, z=0.8)
    cabin.colours = np.array([CAR, *cabin.colours[1:]], np.uint8)  # its roof
    return joined([*axles, body, cabin])


def track_meshes(track: Track) -> list[Mesh]:
    gates = track.gates
    measure = gates["distance_m"] / PANEL_M
    measure[1:] += np.abs(np.diff(gates["heading"])).cumsum() / PANEL_RAD
    count = min(2 * round(measure[-1] / 2), MOST_PANELS)  # even, for the stripes
    marks = np.arange(2 * count) * (measure[-1] / (2 * count))  # panels' starts and middles
    cells = np.searchsorted(measure, marks, side="right") - 1
    shares = ((marks - measure[cells]) / np.diff(measure)[cells])[::2, None, None]
    points = _cross_sections(gates)
    starts = points[cells[::2]]
    points = starts + (points[cells[::2] + 1] - starts) * shares
    is_bridge = _put_on_the_ground(points)
    points = np.concatenate([points, points[:1]])
    panels = _panels(points, _colours(track, gates[cells[1::2]]), is_bridge)
    return [*panels, _start_line(points[0], points[1]), _gantry(points[0])]


def _cross_sections(gates: Records) -> Floats:
    """By gate, point and axis. Banking tilts the road and its borders; the run-off is level."""
    half_m, border_m = gates["half_width_m"][:, None].repeat(2, axis=1), gates["border_end_m"]
    left_m = np.hstack([*[gates["barrier_m"]] * 3, border_m, half_m, half_m - LINE_M])
    tilted_m = np.minimum(left_m, np.tile(border_m, 6))
    left_m[:, RIGHT::2] *= -1
    tilted_m[:, RIGHT::2] *= -1
    x, y, height_m, along_x, along_y, bank_sin = (
        gates[name][:, None] for name in ("x", "y", "height_m", "along_x", "along_y", "bank_sin")
    )
    z = height_m - tilted_m * bank_sin / np.sqrt(1 - bank_sin * bank_sin)
    z += np.repeat([-DECK_M, -RUN_OFF_FALL_M, BARRIER_M, 0, 0, 0], 2)
    return np.stack([x - along_y * left_m, y + along_x * left_m, z], axis=-1)


def _put_on_the_ground(points: Floats) -> NDArray[np.bool_]:
    """Lower each cross-section's base to the lowest of all, unless it bridges another."""
    left, right = points[:, _FOOT + LEFT], points[:, _FOOT + RIGHT]
    across = left - right
    reach_m = np.sqrt(across[:, 0] * across[:, 0] + across[:, 1] * across[:, 1]) / 2
    road_m = (points[:, _EDGE + LEFT, 2] + points[:, _EDGE + RIGHT, 2]) / 2
    discs = np.column_stack([(left + right)[:, :2] / 2, road_m, reach_m + PANEL_M / 2])
    is_bridge = np.zeros(len(points), np.bool_)
    _find_bridges(discs, is_bridge)
    points[~is_bridge, _BASE : _BASE + 2, 2] = points[:, _FOOT : _FOOT + 2, 2].min()
    return is_bridge


@kernel
def _find_bridges(discs: Floats, is_bridge: NDArray[np.bool_]) -> None:
    for upper in range(len(discs)):
        for lower in range(len(discs)):
            if discs[upper, 2] - discs[lower, 2] > 3 * BARRIER_M:
                dx, dy = discs[upper, 0] - discs[lower, 0], discs[upper, 1] - discs[lower, 1]
                reach_m = discs[upper, 3] + discs[lower, 3]
                is_bridge[upper] |= dx * dx + dy * dy < reach_m * reach_m


def _colours(track: Track, gates: Records) -> Floats:
    """By panel, step along the outline, and channel."""
    looks = [surface.look or name for name, surface in track.blueprint.surfaces.items()]
    palette = np.array([SURFACES.get(look, SURFACES["asphalt"]) for look in looks])
    is_odd = np.arange(len(gates))[:, None] % 2 == 1
    odd_ones = np.where((palette == RED).all(axis=2, keepdims=True), WHITE, palette * STRIPE_SHADE)

    def paint(surfaces: NDArray[np.int32], beside: int) -> Floats:
        return np.where(is_odd, odd_ones[surfaces, beside], palette[surfaces, beside])

    def verge(side: int) -> list[Any]:
        barrier = np.where(is_odd, WHITE, BARRIERS[side])
        strips = [paint(gates[strip][:, side], 1) for strip in ("side", "border")]
        return [HILLSIDE, barrier, barrier, *strips, WHITE]

    steps = [*verge(LEFT), paint(gates["road"], 0), *verge(RIGHT)[::-1], UNDERSIDE]
    return np.stack(np.broadcast_arrays(*steps), axis=1)


def _panels(points: Floats, colours: Floats, is_bridge: NDArray[np.bool_]) -> list[Mesh]:
    width, vertices = points.shape[1], points.reshape(-1, 3)
    left, right = _OUTLINE[:-1], _OUTLINE[1:]
    quads = np.column_stack([left, right, right + width, left + width])
    quads = quads + width * np.arange(len(colours))[:, None, None]
    a, b, c, d = np.moveaxis(vertices[quads], 2, 0)
    normals = np.cross(c - a, d - b)
    areas = np.abs(normals).max(axis=-1)
    shows = areas > _FLAT_M
    shows[:, -1] &= is_bridge | np.roll(is_bridge, -1)  # the underside
    x, y, z = np.moveaxis(normals * (b - a), -1, 0)
    is_twisted = np.abs(x + y + z) > _FLAT_M * areas

    # A twisted quad becomes two triangles.
    first = np.where(is_twisted[..., None], quads[..., [0, 1, 2, 2]], quads)
    faces = np.hstack([first, quads[..., [0, 2, 3, 3]]])
    colours, shows = np.hstack([colours, colours]), np.hstack([shows, shows & is_twisted])
    meshes = []
    for start in range(0, len(faces), PANELS_PER_MESH):
        part, own = slice(start, start + PANELS_PER_MESH), points[start:][: PANELS_PER_MESH + 1]
        shown = shows[part]
        meshes.append(Mesh(own, faces[part][shown] - start * width, colours[part][shown]))
    return meshes


def _chequers(origin: Floats, across: Floats, along: Floats, columns: int) -> Mesh:
    """Two rows, on a parallelogram."""
    vertices = [
        origin + across * (column / columns) + along * (row / 2)
        for row in range(3)
        for column in range(columns + 1)
    ]
    starts = [at for at in range(2 * (columns + 1)) if at % (columns + 1) < columns]
    faces = [(at, at + 1, at + columns + 2, at + columns + 1) for at in starts]
    return Mesh(vertices, faces, [CHEQUERS[at % 2] for at in starts])


def _start_line(first: Floats, second: Floats) -> Mesh:
    left, right = first[_EDGE : _EDGE + 2]
    return _chequers(left, right - left, (second[_EDGE] - left) / 3, 10).moved(z=0.03)


def _gantry(points: Floats) -> Mesh:
    """A banner above the start line, on a post at each barrier."""
    feet = points[_FOOT : _FOOT + 2]
    bottom_m = feet[:, 2].max() + GANTRY_M
    left, right = (np.array([x, y, bottom_m]) for x, y, _ in feet)
    up = np.array([0, 0, 2.0])
    posts = [box(0.5, 0.5, bottom_m + 2 - z, WHITE).moved(x, y, z) for x, y, z in feet]
    sides = [_chequers(left, right - left, up, 16), _chequers(right, left - right, up, 16)]
    return joined([*posts, *sides])
