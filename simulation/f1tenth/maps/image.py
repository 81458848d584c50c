"""A map's image as grey levels."""

import io
import re
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageFile import ImageFile

from simulation.errors import BadInput

MAX_PIXELS = 8192 * 8192
UNKNOWN_GREY = 205

Greys = NDArray[np.uint8]


def read_greys(data: bytes, *, see_through: int = UNKNOWN_GREY) -> Greys:
    """With row 0 at the bottom. Colours are averaged, as ROS does."""
    too_large = BadInput(f"It has over {MAX_PIXELS // 10**6} million pixels. Crop it to the track.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=["PNG", "PPM", "BMP", "JPEG"])
        if image.width * image.height <= MAX_PIXELS:
            if data.startswith((b"P2", b"P5")) and image.tile[0].codec_name != "raw":
                return _unusual_pgm(image, data)[::-1]
            return _greys(image, see_through)[::-1]
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput("It is damaged, or is not a PNG or PGM image.") from error
    raise too_large


def _greys(image: Image.Image, see_through: int) -> Greys:
    if image.mode.startswith("I"):
        return (np.asarray(image) >> 8).astype(np.uint8)
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, (see_through,) * 3)
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    if image.mode != "L":
        image = image.convert("RGB").convert("L", (1 / 3, 1 / 3, 1 / 3, 0))
    return np.asarray(image)


def _unusual_pgm(image: ImageFile, data: bytes) -> Greys:
    """Pillow reads text and odd depths a pixel at a time, which takes seconds."""
    _, _, offset, arguments = image.tile[0]
    assert isinstance(arguments, tuple)
    white, count = arguments[-1], image.width * image.height
    if data.startswith(b"P2"):
        values = np.fromstring(re.sub(rb"#[^\r\n]*", b"", data[offset:]), np.uint16, sep=" ")
    else:
        values = np.frombuffer(data, ">u2" if white > 255 else "u1", count, offset)
    levels = np.rint(np.arange(2**16).clip(max=white) * (255 / white)).astype(np.uint8)
    return levels[values[:count]].reshape(image.height, image.width)
