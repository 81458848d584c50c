"""What lies beside a TORCS track: borders, sides and barriers, which carry on until changed."""

from simulation.circuit.importers.torcs_params import Params
from simulation.discipline import Json


class Roadside:
    """One side of the road, from segment to segment."""

    def __init__(self, side: str, main: Params, version: int) -> None:
        self._side, self._version = side, version
        self._border_m = self._start_m = self._end_m = 0.0
        self._is_wall = False
        self._surfaces = {"border": "grass", "side": "grass", "barrier": "barrier"}
        self._take(main, "border", "side", "barrier")
        section, prefix = self._part(main, "side")
        self._end_m = section.number(f"{prefix}width", 0)

    def advance(self, segment: Params) -> None:
        section, prefix = self._part(segment, "side")
        self._start_m = section.number(f"{prefix}start width", self._end_m)
        if self._version >= 4:
            self._take(segment, "border", "side", "barrier")
            self._end_m = section.number("end width", section.number("width", self._start_m))
        else:
            self._take(segment, "border", "side")
            self._end_m = section.number(f"{prefix}end width", self._start_m)

    def verge(self, share: float) -> Json:
        """A blueprint's verge, this far through the segment."""
        if self._is_wall and self._border_m > 0:
            # Nothing can be reached behind a wall, so it is the barrier.
            return {"border": 0, "side": 0, "barrier": self._surfaces["border"]}
        side_m = self._start_m + (self._end_m - self._start_m) * share
        verge = {
            "border": round(max(self._border_m, 0), 2),
            "side": round(max(side_m, 0), 2),
            "barrier": self._surfaces["barrier"],
        }
        if self._border_m > 0:
            verge["border_surface"] = self._surfaces["border"]
        if max(self._start_m, self._end_m) > 0:
            verge["side_surface"] = self._surfaces["side"]
        return verge

    def _take(self, params: Params, *strips: str) -> None:
        for strip in strips:
            section, prefix = self._part(params, strip)
            self._surfaces[strip] = section.text(f"{prefix}surface", self._surfaces[strip])
        section, prefix = self._part(params, "border")
        self._border_m = section.number(f"{prefix}width", self._border_m)
        if style := section.text(f"{prefix}style"):
            self._is_wall = style not in {"plan", "curb"}

    def _part(self, params: Params, strip: str) -> tuple[Params, str]:
        """Where a strip's settings are, and what their names begin with."""
        if self._version >= 4:
            return params.child(f"{self._side} {strip}".title()), ""
        return params, f"{self._side[0]}{strip} "
