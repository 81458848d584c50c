"""The quickest of the samples that stays on the road."""

from racer import Racer


class Controller(Racer):
    corner_speed = 52
    braking = 14
