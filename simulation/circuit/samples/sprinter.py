"""Flat out on the straights and timid in the bends."""

from racer import Racer


class Controller(Racer):
    corner_speed = 30
    braking = 10
