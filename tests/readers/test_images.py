"""A map's image gives the same greys however it was saved."""

import numpy as np
import pytest
from PIL import ExifTags, Image

from simulation.f1tenth.maps.image import read_greys
from tests.maps.drawing import encoded

# In blocks that JPEG keeps, and unlike any turn or mirror image of itself.
GREYS = np.array([[0, 205, 254], [254, 254, 0]], np.uint8).repeat(8, 0).repeat(8, 1)
IMAGE = Image.fromarray(GREYS)
RGB = np.dstack([GREYS] * 3)
IS_UNKNOWN = GREYS == 205


def shuffled_palette():
    image = Image.fromarray(255 - GREYS)
    image.putpalette([255 - index for index in range(256) for _ in "rgb"])
    return image


def netpbm(kind, white, body):
    return b"%s\r\n# CREATOR: map_saver.cpp\r\n24 16\r\n%s\n" % (kind, white) + body


def words(values):
    return b"# rows\r\n" + b"\r\n".join(b"%d" % value for value in values.flat)


def turned(orientation, pixels, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return encoded(np.ascontiguousarray(pixels), kind, exif=exif, quality=100)


IMAGES = {
    "PNG": encoded(GREYS),
    "16-bit PNG": encoded(GREYS.astype(np.uint16) * 257),
    "16-bit PNG with a see-through grey": encoded(
        np.where(IS_UNKNOWN, 7, GREYS.astype(np.uint16) * 257).astype(np.uint16), transparency=7
    ),
    "RGB": encoded(RGB),
    "RGBA": encoded(IMAGE.convert("RGBA")),
    "palette": encoded(shuffled_palette()),
    "palette with a see-through colour": encoded(shuffled_palette(), transparency=50),
    "grey and alpha": encoded(np.dstack([GREYS * ~IS_UNKNOWN, 255 * ~IS_UNKNOWN]).astype(np.uint8)),
    "P5": netpbm(b"P5", b"255", GREYS.tobytes()),
    "P2": netpbm(b"P2", b"255", words(GREYS)),
    "P3": netpbm(b"P3", b"255", words(RGB)),
    "P6": encoded(RGB, "PPM"),
    "16-bit PGM": netpbm(b"P5", b"65535", (GREYS.astype(int) * 257).astype(">u2").tobytes()),
    "10-bit PGM": netpbm(b"P5", b"1020", (GREYS.astype(int) * 4).astype(">u2").tobytes()),
    "16-bit PPM": netpbm(b"P6", b"65535", (RGB.astype(int) * 257).astype(">u2").tobytes()),
    "BMP": encoded(RGB, "BMP"),
    "JPEG": encoded(RGB, "JPEG", quality=100),
    "progressive CMYK JPEG": encoded(IMAGE.convert("CMYK"), "JPEG", quality=100, progressive=True),
    "JPEG turned by EXIF": turned(6, np.rot90(GREYS), "JPEG"),
    "PNG turned by EXIF": turned(3, np.rot90(GREYS, 2), "PNG"),
    "PNG mirrored by EXIF": turned(2, GREYS[:, ::-1], "PNG"),
}


@pytest.mark.parametrize("kind", IMAGES)
def test_every_kind_of_image_gives_the_same_greys(kind):
    assert read_greys(IMAGES[kind]).tolist() == GREYS[::-1].tolist()


@pytest.mark.parametrize(
    "data",
    [encoded(GREYS > 0), encoded(GREYS > 0, "PPM"), netpbm(b"P1", b"", words(GREYS == 0))],
    ids=["PNG", "P4", "P1"],
)
def test_one_bit_is_black_or_white(data):
    assert read_greys(data).tolist() == (255 * (GREYS[::-1] > 0)).tolist()
