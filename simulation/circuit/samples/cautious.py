"""Takes the racing line, but brakes early and leaves everyone room."""

from racer import Racer


class Controller(Racer):
    top_speed = 150
    corner_speed = 40
    braking = 5
    room = 1.3
