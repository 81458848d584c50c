"""A team that genetic programming evolved against the chaser."""

from trees import act, begin


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        return act(PARAMETERS, self.memory, obs)


# Made by: racecraft train soccer standard --method gp
PARAMETERS = {
    # drive = cos(abs(adf0(mate_ahead, opponent_x + (0.602 * mate_left))))
    # turn = adf0(cos(abs(adf0(mate_ahead, goal_x) + (-0.748 * if_less(ball_vy, ball_y,
    #     opponent_ahead, mate_left)))), ball_distance) + (0.277 * (opponent_left + (0.021 *
    #     goal_bearing)))
    # adf0(a, b) = (ball_distance * (ball_bearing / (b + (0.354 * b)))) + (0.562 * ball_vy)
    "gives_motion": 1,
    "robots": [0, 0, 0],
    "functions": [33, 0, 0, 0],
    "program": [
        120, 0.021, 202, 128, 200, 0.277, 202, 115, 124, 127, 110, 112, 210, -0.748, 202, 103, 123,
        220, 200, 206, 208, 220, 200, 124, 0.602, 202, 125, 200, 123, 220, 206, 208, 212, 112,
        0.562, 202, 101, 0.354, 202, 101, 200, 116, 203, 115, 202, 200, 211
    ],
}  # fmt: skip
