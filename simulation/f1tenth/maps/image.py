"""A map's image as grey levels."""

import io
import re
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps
from PIL.ImageFile import ImageFile

from simulation.errors import BadInput

MAX_PIXELS = 8192 * 8192
MAX_SIDE = 50_000  # a sliver would be mostly the margins that tracing adds
UNKNOWN_GREY = 205
# Pillow goes through chunks, headers and a BMP's runs in Python, and a JPEG whole for each scan.
MAX_READS, MAX_SCANS, MAX_RUN_LENGTH_PIXELS = 200_000, 30, 2048 * 2048
_BAND_PIXELS = 2**20  # converted at a time, since a large picture in colour takes 270 MB a copy

Greys = NDArray[np.uint8]


class _Counted(io.BytesIO):
    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > MAX_READS:
            raise _too_unusual()
        return super().read(size)


def read_greys(data: bytes, *, see_through: int = UNKNOWN_GREY) -> Greys:
    """As a viewer shows it, with row 0 at the bottom. Colours are averaged, as ROS does."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, or of damaged EXIF data
            image = Image.open(_Counted(data), formats=["PNG", "PPM", "BMP", "JPEG"])
            _check_cost(image, data)
            is_slow = image.format == "PPM" and image.tile[0].codec_name != "raw"
            greys = _unusual_netpbm(image, data) if is_slow else _greys(image, see_through)
            return (greys if image.format == "PPM" else _upright(greys, image))[::-1]
    except BadInput:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput("It is damaged, or is not a PNG, PGM, BMP or JPEG image.") from error


def _too_large() -> BadInput:
    return BadInput(f"It has over {MAX_PIXELS // 10**6} million pixels. Crop it to the track.")


def _too_unusual() -> BadInput:
    return BadInput("It is stored in too many pieces. Save it anew as a PNG.")


def _check_cost(image: ImageFile, data: bytes) -> None:
    pixels = image.width * image.height
    if pixels > MAX_PIXELS:
        raise _too_large()
    if max(image.size) > MAX_SIDE:
        raise BadInput(f"It has over {MAX_SIDE:,} pixels on a side. Crop it to the track.")
    if data.startswith(b"\xff\xd8") and data.count(b"\xff\xda") > MAX_SCANS:
        raise _too_unusual()
    if image.tile and image.tile[0].codec_name == "bmp_rle" and pixels > MAX_RUN_LENGTH_PIXELS:
        raise _too_unusual()


def _greys(image: Image.Image, see_through: int) -> Greys:
    greys = np.empty((image.height, image.width), np.uint8)
    for top in range(0, image.height, rows := _BAND_PIXELS // image.width):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        greys[top : top + rows] = _band_greys(band, see_through)
    return greys


def _band_greys(image: Image.Image, see_through: int) -> NDArray[np.integer]:
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        return np.where(levels == image.info.get("transparency", -1), see_through, levels >> 8)
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, (see_through,) * 3)
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    if image.mode != "L":
        image = image.convert("RGB").convert("L", (1 / 3, 1 / 3, 1 / 3, 0))
    return np.asarray(image)


def _upright(greys: Greys, image: Image.Image) -> Greys:
    """Photo viewers turn a picture by noting the turn beside its pixels."""
    if (turn := image.getexif().get(ExifTags.Base.Orientation)) not in range(2, 9):
        return greys
    turned = Image.fromarray(greys)
    turned.getexif()[ExifTags.Base.Orientation] = turn
    return np.asarray(ImageOps.exif_transpose(turned))


def _unusual_netpbm(image: ImageFile, data: bytes) -> Greys:
    """Pillow reads text and odd depths a pixel at a time, which takes seconds."""
    _, _, offset, arguments = image.tile[0]
    shape = image.height, image.width, len(image.getbands())
    white, count = arguments[-1] if isinstance(arguments, tuple) else 1, int(np.prod(shape))
    if data.startswith((b"P5", b"P6")):
        values = np.frombuffer(data, ">u2" if white > 255 else "u1", count, offset)
    else:
        if data.count(b"#") > MAX_READS:
            raise _too_unusual()
        text = re.sub(rb"#[^\r\n]*", b"", data[offset:])
        if data.startswith(b"P1"):  # a digit for each pixel, with or without spaces; 1 is black
            values = np.frombuffer(text.translate(None, b" \t\r\n"), np.uint8) == ord("0")
        else:
            values = np.fromstring(text, np.uint16, sep=" ")
    levels = np.rint(np.arange(2**16).clip(max=white) * (255 / white)).astype(np.uint8)
    pixels = levels[values[:count].astype(np.uint16)].reshape(shape)
    return _greys(Image.fromarray(pixels), 0) if shape[2] == 3 else pixels[..., 0]
