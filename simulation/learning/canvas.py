"""A view from above, in which a task draws a frame of video."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

SIZE_PX = np.array([640, 400])
OVERSAMPLING = 2  # Pillow draws with hard edges
SEAT_COLOURS = ("#ffd23f", "#3fa7ff", "#ff5d73", "#4fe3a1", "#c58bff", "#ff9a3c", "#f4f4f4")
INK, PANEL = "#10141a", (16, 20, 26, 190)

_CAPTION_PX, _MAP_PX, _MARGIN_PX = 30 * OVERSAMPLING, 110 * OVERSAMPLING, 10 * OVERSAMPLING
# In lengths and widths of the car, from its middle.
_BODY = np.array([(0.5, 0.28), (0.42, 0.46), (-0.44, 0.46), (-0.5, 0.36)])
_GLASS = np.array([(0.22, 0.3), (0.16, 0.36), (0.0, 0.32)])
_REAR_GLASS = np.array([(-0.22, 0.3), (-0.34, 0.32)])
_AXLES = [np.array([(at + 0.09, 0.56), (at - 0.09, 0.56)]) for at in (0.29, -0.29)]


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


class Canvas:
    """Shows `span` units across, round `centre`, with y up. Widths are pixels of the frame."""

    def __init__(self, centre: ArrayLike, span: float, background: str) -> None:
        self.size = SIZE_PX * OVERSAMPLING
        self.image = Image.new("RGB", self.size.tolist(), background)
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self._scale = self.size[0] / span * np.array([1, -1])
        self._origin = (self.size + np.array([0, _CAPTION_PX])) / 2 - centre * self._scale

    @classmethod
    def fitting(cls, low: ArrayLike, high: ArrayLike, background: str) -> "Canvas":
        size = SIZE_PX * OVERSAMPLING
        room = size - 2 * _MARGIN_PX - [0, _CAPTION_PX]
        span = (np.subtract(high, low) / room).max() * size[0]
        return cls(np.add(low, high) / 2, span, background)

    def pixels(self, points: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(points) * self._scale + self._origin

    def polygon(self, points: ArrayLike, fill: str, outline: str | None = None) -> None:
        corners = self.pixels(points).ravel().tolist()
        self.draw.polygon(corners, fill)
        if outline:
            self.draw.line(corners + corners[:2], outline, OVERSAMPLING)

    def line(self, points: ArrayLike, colour: str, width_px: float = 1) -> None:
        self.draw.line(self.pixels(points).ravel().tolist(), colour, round(width_px * OVERSAMPLING))

    def disc(self, centre: ArrayLike, radius: float, colour: str) -> None:
        radius_px = max(radius * self._scale[0], 3 * OVERSAMPLING)
        self.draw.circle(self.pixels(centre).tolist(), radius_px, colour, INK, OVERSAMPLING)

    def car(self, seat: int, centre: ArrayLike, heading: float, size: ArrayLike) -> None:
        """`size` is its length and width."""
        sin, cos = np.sin(heading), np.cos(heading)
        parts = [(axle, INK) for axle in _AXLES]
        parts += [(_BODY, seat_colour(seat)), (_GLASS, "#1c2737"), (_REAR_GLASS, "#1c2737")]
        for left_half, colour in parts:
            outline = np.concatenate([left_half, left_half[::-1] * [1, -1]]) * size
            self.polygon(outline @ [[cos, sin], [-sin, cos]] + centre, colour, INK)

    def chequers(self, left: ArrayLike, right: ArrayLike, squares: int = 12) -> None:
        """A start line."""
        across = np.subtract(right, left) / squares
        sides = np.array([across, [-across[1], across[0]]])
        for column, row in np.ndindex(squares, 2):
            corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) + np.array([column, row - 1])
            self.polygon(corners @ sides + left, "#f4f4f4" if (column + row) % 2 else INK)

    def inset_map(self, loop: NDArray[np.float64], places: Iterable[ArrayLike]) -> None:
        """A whole lap, in a corner, with a dot for each seat."""
        low, high = loop.min(axis=0), loop.max(axis=0)
        scale = _MAP_PX / (high - low).max()
        corner = self.size - 2 * _MARGIN_PX - (high - low) * scale
        panel = [*(corner - _MARGIN_PX), *(self.size - _MARGIN_PX)]
        self.draw.rounded_rectangle(panel, _MARGIN_PX / 2, PANEL)

        def on_map(points: ArrayLike) -> list[float]:
            from_corner = np.subtract(points, [low[0], high[1]]) * [scale, -scale]
            return list((from_corner + corner).ravel().tolist())

        self.draw.line(on_map([*loop, loop[0]]), "#aab3c0", 2 * OVERSAMPLING)
        for seat, place in reversed(list(enumerate(places))):
            self.draw.circle(on_map(place), 4 * OVERSAMPLING, seat_colour(seat), INK, OVERSAMPLING)

    def finish(self, *captions: str) -> Image.Image:
        self.draw.rectangle([0, 0, self.size[0], _CAPTION_PX], PANEL)
        for index, caption in enumerate(captions):
            place = _MARGIN_PX + index * self.size[0] / len(captions), _CAPTION_PX / 2
            self.draw.text(place, caption, "white", _font(), anchor="lm")
        return self.image.reduce(OVERSAMPLING)


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(15 * OVERSAMPLING)
