"""Draws a track's scene as a still picture."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from simulation.discipline import Json

LONG_SIDE_PX = 1200
MARGIN_PX = 30
OVERSAMPLING = 3  # Pillow draws with hard edges
BACKGROUND = "#f2f4ef"
EDGE = "#ffffff"
BARRIER = "#30343b"
COLOURS = {
    "asphalt": "#4b5058",
    "concrete": "#a9adb3",
    "kerb": "#d8443c",
    "dirt": "#a9794a",
    "grass": "#8cc07a",
    "sand": "#e6d39b",
    "gravel": "#cdbf9f",
}
OTHER_SURFACE = "#8d939c"


class Outline:
    """Six lines round the track, from the left barrier to the right, in cm with y down."""

    def __init__(self, scene: Json) -> None:
        gates = {name: np.array([*column, column[0]]) for name, column in scene["gates"].items()}
        centres = np.column_stack([gates["x_cm"], -gates["y_cm"]])
        headings = gates["heading_mrad"] / 1000
        lefts = np.column_stack([-np.sin(headings), -np.cos(headings)])

        road = gates["half_width_cm"]
        left_border, right_border = road + gates["left_border_cm"], -road - gates["right_border_cm"]
        offsets = [
            left_border + gates["left_side_cm"],
            left_border,
            road,
            -road,
            right_border,
            right_border - gates["right_side_cm"],
        ]
        self.lines = np.array([centres + lefts * offset[:, None] for offset in offsets])
        self._has_width = np.diff(offsets, axis=0) != 0
        self._gates, self._surfaces = gates, scene["surfaces"]

    def paint(self, draw: ImageDraw.ImageDraw, lines: NDArray[np.float64], pen_px: int) -> None:
        """`lines` are our own, in pixels."""
        gates, has_width = self._gates, self._has_width
        strips = ("left_side", "left_border", "road", "right_border", "right_side")
        low, high = lines.min(axis=0), lines.max(axis=0)
        low, high = np.minimum(low[:-1], low[1:]), np.maximum(high[:-1], high[1:])
        in_view = np.flatnonzero(((high >= 0) & (low <= draw.im.size)).all(axis=1))
        # Low cells first, so that a bridge covers the road beneath it.
        for cell in in_view[np.argsort(gates["height_cm"][in_view], kind="stable")]:
            ends = lines[:, cell : cell + 2]
            for line, strip in enumerate(strips):
                colour = COLOURS.get(self._surfaces[gates[strip][cell]], OTHER_SURFACE)
                if has_width[line, cell] or has_width[line, cell + 1]:
                    draw.polygon([*ends[line].flat, *ends[line + 1][::-1].flat], fill=colour)
            for edge in ends[2:4]:
                draw.line(list(edge.flat), fill=EDGE, width=pen_px - 1)
            for barrier in (ends[0], ends[-1]):
                draw.line(list(barrier.flat), fill=BARRIER, width=pen_px)


def track_picture(scene: Json) -> Image.Image:
    outline = Outline(scene)
    low, span = outline.lines.min(axis=(0, 1)), np.ptp(outline.lines, axis=(0, 1))
    scale = (LONG_SIDE_PX - 2 * MARGIN_PX) / span.max()
    lines = ((outline.lines - low) * scale + MARGIN_PX) * OVERSAMPLING
    width, height = (np.rint(span * scale).astype(int) + 2 * MARGIN_PX) * OVERSAMPLING

    image = Image.new("RGB", (int(width), int(height)), BACKGROUND)
    draw = ImageDraw.Draw(image)
    outline.paint(draw, lines, OVERSAMPLING)

    line_left, line_right = lines[2, 0], lines[3, 0]
    across = line_left - line_right
    tip = (line_left + line_right) / 2 + 1.5 * np.array([-across[1], across[0]])
    draw.polygon([*line_left, *tip, *line_right], fill="white")
    return image.reduce(OVERSAMPLING)
