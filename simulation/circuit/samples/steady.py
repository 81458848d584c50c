"""Quick enough, and seldom in trouble."""

from racer import Racer


class Controller(Racer):
    top_speed = 230
    corner_speed = 48
    braking = 9
