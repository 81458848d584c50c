"""A team that genetic programming evolved against the chaser."""

from trees import act, begin


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        return act(PARAMETERS, self.memory, obs)


PARAMETERS = {
    # drive = ((cos(ball_bearing) + atan2(ball_ahead, cos(ball_bearing))) + ((0.244 + (0.278 *
    #     ball_bearing)) * ball_distance)) + (0.133 * mate_y)
    # turn = adf1(spin, (1.24 + (0.125 * ball_y)) + 0.278)
    # adf1(a, b) = ((ball_ahead * opponent_y) + (-0.139 * heading)) + (0.108 * goal_left)
    "gives_motion": 1,
    "robots": [0, 0, 0],
    "functions": [0, 29, 0, 0],
    "program": [
        0.278, 110, 0.125, 202, 1.24, 200, 200, 108, 221, 122, 0.133, 202, 115, 116, 0.278, 202,
        0.244, 200, 202, 116, 208, 113, 209, 116, 208, 200, 200, 200, 212, 118, 0.108, 202, 106,
        -0.139, 202, 126, 113, 202, 200, 200, 211
    ],
}  # fmt: skip
