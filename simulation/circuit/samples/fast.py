"""Brakes late, and mostly gets away with it."""

from racer import Racer


class Controller(Racer):
    corner_speed = 56
    braking = 16
