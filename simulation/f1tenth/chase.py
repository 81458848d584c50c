"""Draws a race from above the first car, for the environments' videos."""

import numpy as np
from PIL.Image import Image

from simulation.f1tenth.lidar.beams import BEAM_STEP_RAD, BEAMS, FIRST_BEAM_RAD
from simulation.f1tenth.maps.model import Map, area_m2, points_of
from simulation.f1tenth.state import Race
from simulation.learning.canvas import Canvas

SPAN_M = 16.0
GROUND, FLOOR, WALL, SCAN = "#232a35", "#59616e", "#e8ecf2", "#ffd23f30"
_BEAMS_RAD = FIRST_BEAM_RAD + BEAM_STEP_RAD * np.arange(BEAMS)


class ChaseCamera:
    def __init__(self, map_: Map) -> None:
        self._map = map_
        rings = map(points_of, map_.document.road_rings)
        self._floors = sorted(rings, key=lambda ring: -abs(area_m2(ring)))

    def picture(self, race: Race) -> Image:
        places = np.column_stack([race.cars["x"], race.cars["y"]])
        car, session, map_ = race.cars[0], race.session[0], self._map
        canvas = Canvas(places[0], SPAN_M, GROUND)
        for ring in self._floors:
            canvas.polygon(ring, FLOOR if area_m2(ring) > 0 else GROUND)
        if map_.has_loop:
            across = np.outer([map_.left_m[0], -map_.right_m[0]], _unit(map_.start[2] + np.pi / 2))
            canvas.chequers(*map_.centreline[0] + across)
        ends = _unit(car["heading"] + _BEAMS_RAD) * race.observations["scan"][0, :, None]
        canvas.polygon(np.vstack([[0, 0], ends]) + places[0], SCAN)
        walls = map_.walls.reshape(-1, 2, 2) - places[0]
        is_near = ((walls.min(axis=1) < SPAN_M / 2) & (walls.max(axis=1) > -SPAN_M / 2)).all(axis=1)
        for wall in walls[is_near] + places[0]:
            canvas.line(wall, WALL, 2)
        for seat, heading in reversed(list(enumerate(race.cars["heading"]))):
            canvas.car(seat, places[seat], heading, race.chassis[["length", "width"]][seat].item())
        if map_.has_loop:
            canvas.inset_map(map_.centreline, places)
        return canvas.finish(
            f"{session['tick'] * session['tick_s']:.1f} s",
            f"Lap {car['laps'] + 1}",
            f"{int(car['raced_m']):,} m",
            f"{abs(car['speed_m_s']):.1f} m/s",
            f"Collisions {car['damage']}",
        )


def _unit(angles_rad: np.ndarray | float) -> np.ndarray:
    return np.stack([np.cos(angles_rad), np.sin(angles_rad)], axis=-1)
