"""Small track files of our own."""

import numpy as np

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.venues import track_of

DOCTYPE = """<!DOCTYPE params SYSTEM "params.dtd" [
<!ENTITY default-surfaces SYSTEM "surfaces.xml">
]>"""


def section(name, *children, **values):
    """A keyword's underscores are spaces, and a pair is a number and its unit."""
    leaves = []
    for key, value in values.items():
        value, unit = value if isinstance(value, tuple) else (value, "")
        tag = "attstr" if isinstance(value, str) else "attnum"
        leaves.append(f'<{tag} name="{key.replace("_", " ")}" val="{value}" unit="{unit}"/>')
    return f'\n<section name="{name}">{"".join(leaves)}{"".join(children)}</section>'


def straight(name, *children, lg=200, **values):
    return section(name, *children, type="str", lg=lg, **values)


def bend(name, *children, arc=180, radius=50, **values):
    return section(name, *children, type="lft", arc=(arc, "deg"), radius=radius, **values)


def torcs(*, version=4, main=(), surfaces="", extra="", doctype=DOCTYPE, width=12, **segments):
    """An oval of the segments a to d: 200 m, half a circle of 50 m, and the same again."""
    oval = {"a": straight("a"), "b": bend("b"), "c": straight("c"), "d": bend("d")} | segments
    listed = section("Track Segments" if version == 4 else "segments", *oval.values())
    surfaces = f"&default-surfaces;{surfaces}"
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}\n<params name="t">'
        + section("Surfaces", surfaces if version == 4 else section("List", surfaces))
        + section("Header", '<attstr name="name" val="Paperclip"/>', version=version)
        + section("Main Track", *main, listed, width=width)
        + f"{extra}</params>"
    ).encode()


def egg(count=200):
    """Rows of x, y, right width and left width."""
    t = np.arange(count) * 2 * np.pi / count
    widths = 6 + np.sin(t)
    return np.column_stack([1200 + 200 * np.cos(t), 120 * np.sin(t), widths - 1, widths]).round(3)


def eight(count=300):
    t = 1 + np.arange(count) * 2 * np.pi / count
    return np.column_stack([300 * np.sin(t), 130 * np.sin(2 * t), *np.full((2, count), 5)]).round(3)


def table(rows, header="# x_m,y_m,w_tr_right_m,w_tr_left_m", separator=",", cell=str):
    lines = [separator.join(map(cell, row)) for row in np.asarray(rows).tolist()]
    return "\n".join([header, *lines] if header else lines) + "\n"


def venue_from(data, filename="track"):
    return DISCIPLINE.read_venue(filename, data.encode() if isinstance(data, str) else data)


def track_from(data):
    return track_of(venue_from(data))


def at(track, distance_m, field, side=None):
    values = track.gates[field] if side is None else track.gates[field][:, side]
    return np.interp(distance_m, track.gates["distance_m"], values)
