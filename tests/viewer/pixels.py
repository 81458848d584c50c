"""Reading a picture from the studio."""

import numpy as np


def patch(screen, picture, point, half_px=2):
    x, y = np.rint(screen.call("find", [point])[0]).astype(int)
    assert half_px <= x < picture.shape[1] - half_px
    assert half_px <= y < picture.shape[0] - half_px
    return picture[y - half_px : y + half_px + 1, x - half_px : x + half_px + 1]


def count(pixels, colour, within=12):
    return int((abs(pixels - colour).max(axis=-1) <= within).sum())


def changed(before, after, by=20):
    return int((abs(before - after).max(axis=-1) > by).sum())


def liveries(screen, names):
    script = """async (names) => {
        const { livery } = await import("/static/viewer/liveries.js");
        return names.map((_, seat) => livery(seat, names));
    }"""
    return screen.page.evaluate(script, list(names))


def paint_of(screen, names, seat):
    return tuple(bytes.fromhex(liveries(screen, names)[seat]["paint"][1:]))
