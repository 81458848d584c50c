"""Draws a pitch, and the play on it."""

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from simulation.learning.canvas import INK, Canvas, seat_colour
from simulation.soccer.pitch import AREA_DEPTH_M, CIRCLE_M, Pitch
from simulation.soccer.state import BALL_RADIUS_M, MILLI, ROBOT_M, TEAM

SURROUND, FLOOR, LINES, BALL = "#1b222c", "#1f5c3d", "#e8efe9", "#ff7a1a"
_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) / 2
_NOSE = np.array([(0.42, 0), (0.05, 0.28), (0.05, -0.28)])


def pitch_picture(pitch: Pitch) -> Image:
    size = f"{pitch.length_m:g} x {pitch.width_m:g} m"
    return _marked_out(pitch).finish(size, f"Goals {pitch.goal_width_m:g} m wide")


def play_picture(pitch: Pitch, frame: NDArray[np.int32], *captions: str) -> Image:
    canvas = _marked_out(pitch)
    *robots, ball = frame[:, :3] / MILLI
    for row, (x, y, heading) in enumerate(robots):
        sin, cos = np.sin(heading), np.cos(heading)
        for shape, colour in ((_SQUARE, seat_colour(row // TEAM)), (_NOSE, INK)):
            canvas.polygon(ROBOT_M * shape @ [[cos, sin], [-sin, cos]] + (x, y), colour, INK)
    canvas.disc(ball[:2], BALL_RADIUS_M, BALL)
    return canvas.finish(*captions)


def _marked_out(pitch: Pitch) -> Canvas:
    walls = np.array(pitch.outline())
    canvas = Canvas.fitting(walls.min(axis=0), walls.max(axis=0), SURROUND)
    canvas.polygon(walls, FLOOR)
    canvas.line([(0, -pitch.width_m / 2), (0, pitch.width_m / 2)], LINES)
    turn = np.linspace(0, 2 * np.pi, 65)
    canvas.line(CIRCLE_M * np.stack([np.cos(turn), np.sin(turn)], axis=1), LINES)
    for side in (-1, 1):
        middle = side * (pitch.length_m - AREA_DEPTH_M) / 2, 0
        area = _SQUARE * (AREA_DEPTH_M, pitch.area_width_m) + middle
        canvas.polygon(area, FLOOR, LINES)
    for mark in pitch.marks():
        canvas.polygon(_SQUARE * 0.012 + mark, LINES)
    canvas.line([*walls, *walls[:2]], LINES, 2.5)
    return canvas
