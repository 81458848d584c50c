"""What people call the columns of a centreline, and their units."""

import re
import unicodedata

from simulation.errors import BadInput

_OF_A_SIDE = "{0},{0} w,{0} width,half {0} width,{1},{1} w,{1} width,w{1},{1}w"
_COLUMNS = {
    "x": ("x", "cx", "px", "east", "easting"),
    "y": ("y", "cy", "py", "north", "northing"),
    "z": ("z", "height", "elevation", "altitude", "elev", "alt"),
    "left": _OF_A_SIDE.format("left", "l").split(","),
    "right": _OF_A_SIDE.format("right", "r").split(","),
    "width": ("width", "w", "trackwidth"),
    "half": ("half width", "half w", "halfwidth"),
    "degrees": ("lat", "latitude", "lon", "lng", "longitude"),
}
_IN_ENGLISH = {
    word: english
    for english, words in {
        "left": "links gauche izquierda sinistra esquerda",
        "right": "rechts droite derecha destra direita",
        "width": "breite largeur ancho anchura larghezza largura breedte",
        "height": "hohe hoehe hauteur altura altezza hoogte",
    }.items()
    for word in words.split()
}
_ROLES = {frozenset(name.split()): role for role, names in _COLUMNS.items() for name in names}
_FILLER = {
    *("tr", "track", "road", "total", "full", "to", "dist", "distance", "edge", "ref", "deg"),
    *("pos", "position", "coord", "coordinate", "center", "centre", "centerline", "centreline"),
    *("in", "m", "meter", "meters", "metre", "metres"),
}
_UNITS = {"km": 1000.0, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "feet": 0.3048, "inches": 0.0254}

Columns = dict[str, tuple[int, float]]  # by role: its place, and the metres in its unit


def columns_named(names: list[str], line: int) -> Columns:
    """Empty unless these are the names of a header."""
    found = []
    for place, words in enumerate(map(_words, names)):
        unit = next((_UNITS[word] for word in _UNITS if word in words), 1.0)
        if role := _ROLES.get(frozenset(words - _FILLER - _UNITS.keys())):
            found.append((role, (place, unit)))
    columns, roles = dict(found), [role for role, _ in found]
    if not {"x", "y"} <= columns.keys():
        if roles.count("degrees") == 2:
            raise BadInput(f"Line {line}: convert latitude and longitude to x and y in metres.")
        return {}
    columns.pop("degrees", None)
    if twice := [role for role in columns if roles.count(role) > 1]:
        raise BadInput(f"Line {line}: two columns could be {twice[0]!r}. Remove one.")
    return columns


def _words(name: str) -> set[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented).lower())
    if words[-1:] in (["in"], ["inch"]):  # anywhere else, it is as in "x in mm"
        words[-1] = "inches"
    return {_IN_ENGLISH.get(word, word) for word in words}
