"""Draws a map as a still picture."""

import numpy as np
from PIL import Image, ImageDraw

from simulation.circuit.picture import BACKGROUND, COLOURS, LONG_SIDE_PX, OVERSAMPLING
from simulation.f1tenth.maps.assembly import lefts_of
from simulation.f1tenth.maps.model import Floats, Map, area_m2, points_of

MARGIN_PX = 50
DECK_POINTS = 20  # to either side of a crossing
WALL = "#15181d"
ROAD = "#c9ced6"
CENTRELINE = "#ffffff"
START = COLOURS["kerb"]


def map_picture(track: Map) -> Image.Image:
    walls = [points_of(ring) for ring in track.document.walls]
    road = [points_of(ring) for ring in track.document.road_rings]
    shown = np.vstack([track.centreline, *(road or walls or [np.eye(2)])])
    low, span = shown.min(axis=0), np.ptp(shown, axis=0)
    scale = (LONG_SIDE_PX - 2 * MARGIN_PX) / span.max() * OVERSAMPLING
    margin = MARGIN_PX * OVERSAMPLING
    width, height = (np.rint(span * scale).astype(int) + 2 * margin).tolist()

    def placed(points: Floats) -> list[float]:
        return (((points - low) * scale + margin) * [1, -1] + [0, height]).ravel().tolist()

    image = Image.new("RGB", (width, height), BACKGROUND)
    draw = ImageDraw.Draw(image)
    for ring in sorted(road, key=lambda ring: -abs(area_m2(ring))):
        draw.polygon(placed(ring), fill=ROAD if area_m2(ring) > 0 else BACKGROUND)
    for first in range(0, len(track.centreline) - 2, 4):
        draw.line(placed(track.centreline[first : first + 3]), CENTRELINE, 2 * OVERSAMPLING)
    for ring in walls:
        draw.line(placed(np.vstack([ring, ring[:2]])), WALL, 2 * OVERSAMPLING, joint="curve")
    for _, upper in track.bridges:
        deck = np.arange(upper - DECK_POINTS, upper + DECK_POINTS + 1) % len(track.centreline)
        for room_m in (track.left_m, -track.right_m):
            railing = track.centreline + lefts_of(track.centreline) * room_m[:, None]
            draw.line(placed(railing[deck]), WALL, 2 * OVERSAMPLING)
    if track.has_loop:
        x, y, yaw = track.start_shown
        to_world = np.array([[np.cos(yaw), np.sin(yaw)], [-np.sin(yaw), np.cos(yaw)]])
        left_m, right_m = track.left_m[0], track.right_m[0]
        line = np.array([[0, left_m], [0, -right_m]])
        arrow = np.array([[0.5, 0.6], [2, 0], [0.5, -0.6]]) * max(left_m / 1.5, 24 / scale)
        draw.line(placed(line @ to_world + [x, y]), START, 3 * OVERSAMPLING)
        draw.polygon(placed(arrow @ to_world + [x, y]), START)

    bar_m = max(each for each in (0, 1, 2, 5, 10, 20, 50, 100) if each <= span.max() / 6)
    left, level = margin, height - margin / 2.5
    draw.line([left, level, left + bar_m * scale, level], WALL, OVERSAMPLING * 2)
    label = (left + bar_m * scale + margin / 5, level)
    draw.text(label, f"{bar_m} m", WALL, anchor="lm", font_size=18 * OVERSAMPLING)
    return image.reduce(OVERSAMPLING)
