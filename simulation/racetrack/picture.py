"""Draws a track as a still picture."""

import numpy as np
from PIL import Image, ImageColor

from simulation.racetrack.state import WALL
from simulation.racetrack.track import Track

LONG_SIDE_PX = 1200
COLOURS = ("#dfe7d8", "#4b5058", "#2f9e5b", "#d8443c")  # wall, road, start and finish
RULING = "#7b818b"
LEAST_RULED_PX = 6


def track_picture(track: Track) -> Image.Image:
    cell_px = LONG_SIDE_PX // max(track.cells.shape)
    cells = track.cells.repeat(cell_px, axis=0).repeat(cell_px, axis=1)
    pixels = np.array([ImageColor.getrgb(colour) for colour in COLOURS], np.uint8)[cells]
    if cell_px >= LEAST_RULED_PX:
        y, x = np.ogrid[: len(cells), : cells.shape[1]]
        is_ruled = (x % cell_px == 0) | (y % cell_px == 0)
        pixels[is_ruled & (cells != WALL)] = ImageColor.getrgb(RULING)
    return Image.fromarray(pixels)
