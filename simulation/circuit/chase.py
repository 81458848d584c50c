"""Draws a race from above the first car, for the environments' videos."""

import math

import numpy as np
from PIL.Image import Image

from simulation.circuit.chassis import LENGTH_M, WIDTH_M
from simulation.circuit.picture import Outline
from simulation.circuit.state import TICK_S, Race
from simulation.discipline import Json
from simulation.learning.canvas import Canvas

SPAN_M = 110.0
GROUND = "#5b8a4c"
_CM_DOWN_TO_M_UP = np.array([0.01, -0.01])


class ChaseCamera:
    def __init__(self, scene: Json) -> None:
        self._outline = Outline(scene)
        self._lines_m = self._outline.lines * _CM_DOWN_TO_M_UP

    def picture(self, race: Race) -> Image:
        places = np.column_stack([race.cars["x"], race.cars["y"]])
        car, seen = race.cars[0], race.observations[0]
        canvas = Canvas(places[0], SPAN_M, GROUND)
        self._outline.paint(canvas.draw, canvas.pixels(self._lines_m), pen_px=4)
        canvas.chequers(*self._lines_m[2:4, 0])
        turn = np.array([[car["cos"], car["sin"]], [-car["sin"], car["cos"]]])
        for ray in car["rays"] @ turn * np.maximum(seen["track"], 0)[:, None]:
            canvas.line([places[0], places[0] + ray], "#ffd23f50")
        for seat, heading in reversed(list(enumerate(race.cars["heading"]))):
            canvas.car(seat, places[seat], heading, (LENGTH_M, WIDTH_M))
        canvas.inset_map(self._lines_m[2:4].mean(axis=0), places)
        return canvas.finish(
            f"{race.session[0]['tick'] * TICK_S:.1f} s",
            f"Lap {car['laps'] + 1}",
            f"{math.floor(car['raced_m']):,} m",
            f"{abs(seen['speedX']):.0f} km/h",
            f"Damage {car['damage']:,.0f}",
        )
