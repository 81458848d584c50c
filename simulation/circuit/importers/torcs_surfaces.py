"""The surfaces of a TORCS track: its own, and the standard ones that it takes for granted."""

from simulation.circuit.blueprint import Look, Surface
from simulation.circuit.importers.torcs_params import Params
from simulation.errors import BadInput
from simulation.validation import validated

STANDARD_FILES = {"surfaces.xml", "objects.xml"}
FITTED_ROUGHNESS_M, FITTED_WAVELENGTH_M = 0.05, 4.0

# Friction, rolling resistance and roughness. The figures are those of TORCS 1.3.7's surfaces.xml.
_NAMES_BY_FIGURES = {
    (1.4, 0.0025, 0.05): "curb-5cm-r curb-5cm-l",
    (1.4, 0.0025, 0.005): "curb-l",
    (1.4, 0.0012, 0.0): "asphalt2-lines asphalt2-l-left asphalt2-l-right asphalt2-l-both",
    (1.25, 0.001, 0.0): "asphalt2",
    (1.2, 0.05, 0.0): "asphalt-pits road1-pits",
    (1.2, 0.001, 0.0): (
        "asphalt-lines asphalt-l-left asphalt-l-right asphalt-l-both asphalt b-asphalt "
        "b-asphalt-l1 b-asphalt-l1p"
    ),
    (1.1, 0.05, 0.0008): "concrete-pits",
    (1.1, 0.002, 0.0): "road1",
    (1.1, 0.0015, 0.0005): "concrete4",
    (1.1, 0.001, 0.0): "road1-asphalt asphalt-road1",
    (1.0, 0.01, 0.01): "tar-sand b-asphalt-sand3 b-asphalt-sand3-l1",
    (1.0, 0.005, 0.01): "tar-grass3-l tar-grass3-r",
    (1.0, 0.002, 0.0): "concrete2 b-road1",
    (0.9, 0.01, 0.01): "b-road1-sand3",
    (0.9, 0.006, 0.02): "dirt",
    (0.9, 0.002, 0.0008): "b-concrete4-concrete-l1 b-concrete4-concrete-l1p",
    (0.8, 0.01, 0.02): "b-road1-sand3-l2",
    (0.8, 0.006, 0.01): "dirt-b",  # 0.04 m, over 8 m
    (0.8, 0.005, 0.03): (
        "b-asphalt-grass7 b-asphalt-grass7-l1 b-asphalt-grass6 b-asphalt-grass6-l1"
    ),
    (0.8, 0.0035, 0.001): "concrete",
    (0.8, 0.002, 0.005): "b-road1-l2 b-road1-l2p",
    (0.7, 0.05, 0.01): "b-road1-gravel-l2",
    (0.7, 0.005, 0.03): "b-road1-grass6-l2",
    (0.7, 0.005, 0.02): "b-road1-grass6",
    (0.7, 0.003, 0.0): "concrete3",
    (0.6, 0.15, 0.03): "gravel",
    (0.6, 0.12, 0.03): "sand3",
    (0.6, 0.1, 0.03): "sand",
    (0.4, 0.015, 0.05): "grass6 grass7",
    (0.4, 0.01, 0.05): "grass grass5 grass3",
    (0.4, 0.001, 0.03): "barrier-turn barrier-grille",
    (0.1, 0.001, 0): "wall2",
    (0.05, 0.001, 0): "wall",
    (0.0, 0.001, 0.03): "barrier barrier2",
}
_STANDARD = {
    name: dict(zip(("friction", "rolling_resistance", "roughness"), figures, strict=True))
    for figures, names in _NAMES_BY_FIGURES.items()
    for name in names.split()
} | {"tire-wall": {"friction": 1.0, "rebound": 0.1, "damage": 1.0}}

_ATTRIBUTES = {
    "friction": "friction",
    "rolling_resistance": "rolling resistance",
    "roughness": "roughness",
    "damage": "dammage",
    "rebound": "rebound",
}
# The first match wins, so a strip named for both road and grass is the verge between them.
_LOOKS_BY_WORD: dict[str, Look] = {
    "curb": "kerb",
    "kerb": "kerb",
    "gravel": "gravel",
    "sand": "sand",
    "grass": "grass",
    "dirt": "dirt",
    "mud": "dirt",
    "conc": "concrete",
    "wall": "concrete",
    "asphalt": "asphalt",
    "road": "asphalt",
    "tarmac": "asphalt",
}


class Surfaces:
    def __init__(self, root: Params, version: int) -> None:
        listed = root.child("Surfaces") if version >= 4 else root.child("Surfaces").child("List")
        self._own = {section.name: section for section in reversed(listed.children)}
        self._unread = sorted(set(listed.includes) - STANDARD_FILES)
        self._defaults = {"friction": 0.8, "rebound": 0.5 if version >= 4 else 1.0}

    def get(self, name: str) -> Surface:
        figures = dict(self._defaults)
        if own := self._own.get(name):
            given = {key: word for key, word in _ATTRIBUTES.items() if word in own.values}
            figures |= {key: round(own.number(word, 0), 6) for key, word in given.items()}
            wavelength_m = own.number("roughness wavelength", 1)
            figures["roughness"] = _felt_m(figures.get("roughness", 0), wavelength_m)
        elif name in _STANDARD:
            figures |= _STANDARD[name]
        elif self._unread:
            raise BadInput(
                f"The surface {name[:40]!r} is not in this file, and {self._unread[0]!r} is never "
                f"opened. Paste that file's sections in where it is included."
            )
        surface = validated(Surface, figures, f"The surface {name[:40]!r}")
        return surface.model_copy(update={"look": _look(name, surface)})


def _felt_m(roughness_m: float, wavelength_m: float) -> float:
    """Our loss of grip was fitted to short, low bumps. Long swells jolt a car much less, and
    nothing is known of higher bumps."""
    shortness = FITTED_WAVELENGTH_M / max(wavelength_m, FITTED_WAVELENGTH_M)
    return round(min(roughness_m * shortness * shortness, FITTED_ROUGHNESS_M), 4)


def _look(name: str, surface: Surface) -> Look:
    for word, look in _LOOKS_BY_WORD.items():
        if word in name.lower():
            return look
    if surface.rolling_resistance >= 0.08:
        return "sand"
    if surface.friction < 0.65:
        return "grass"
    return "dirt" if surface.friction < 1 and surface.roughness >= 0.01 else "asphalt"
