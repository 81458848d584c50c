"""Brakes too late and leaves no room: it wins or it crashes."""

from racer import Racer


class Controller(Racer):
    corner_speed = 64
    braking = 22
    room = 0.5
