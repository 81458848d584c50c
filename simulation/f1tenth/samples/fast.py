"""Follow the Gap at 8 m/s on straights and 5 m/s in corners. Tight maps can put it in the wall."""

from simple import PARAMETERS, policy

PARAMETERS = PARAMETERS | {"STRAIGHTS_SPEED": 8.0, "CORNERS_SPEED": 5.0}


class Controller:
    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, {}, obs, action)
        return action
