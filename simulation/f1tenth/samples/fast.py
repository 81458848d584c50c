"""Follow the Gap at 8 m/s on straights and 5 m/s in corners. Tight maps can put it in the wall."""

from simple import Controller as GapFollower


class Controller(GapFollower):
    STRAIGHTS_SPEED = 8.0
    CORNERS_SPEED = 5.0
