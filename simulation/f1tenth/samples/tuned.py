"""Follow the Gap, with the parameters that Kim and Kim's (2023) search finds on our four maps."""

from simple import policy

# Made by: racecraft train f1tenth hall corridors slalom sweepers --method leaky-pnc --set
#   population=24
PARAMETERS = {
    "BUBBLE_RADIUS": 120,
    "PREPROCESS_CONV_SIZE": 5,
    "BEST_POINT_CONV_SIZE": 120,
    "MAX_LIDAR_DIST": 16,
    "STRAIGHTS_SPEED": 9.5,
    "CORNERS_SPEED": 6.5,
}  # fmt: skip


class Controller:
    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, {}, obs, action)
        return action
