"""Brakes too late and leaves no room: it wins or it crashes."""

from racer import Racer


class Controller(Racer):
    corner_speed = 62
    braking = 19
    room = 0.5
