"""A ball follower that genetic programming evolved on eight scenarios."""

from trees import act, begin


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        return act(PARAMETERS, self.memory, obs)


# Made by: racecraft train soccer follow-eight --method gp
PARAMETERS = {
    # left = (((((atan2(ball_ahead, ball_bearing) + (0.467 * -0.712)) + (0.222 * ball_distance)) +
    #     (0.369 * heading)) + ((0.342 * heading) * ball_left)) + (0.369 * heading)) + (0.456 * y)
    # right = ((((cos(ball_bearing) + ((((0.038 * adf0(heading, y)) + (0.504 * abs(ball_x))) *
    #     ball_left) / ball_ahead)) + (0.354 * (ball_left + (0.36 * y)))) + (0.008 *
    #     if_less(ball_ahead, ball_distance, ball_y, ball_y))) + ((0.56 + (0.188 * ball_bearing)) *
    #     if_less(-1.432, ball_ahead, ball_ahead, ball_y))) + (0.182 * ball_x)
    # adf0(a, b) = (abs(if_less(max(y + max(y + (-0.715 * 0.487), y), y), min(min(ball_y, heading),
    #     sin(ball_left)), max(1.827 + (-0.686 * a), x) + (0.231 * x), 0.231)) + cos(y / ball_x)) +
    #     ((-0.06 + (0.002 * a)) * b)
    "gives_motion": 0,
    "robots": [0, 0, 0],
    "functions": [79, 0, 0, 0],
    "program": [
        109, 0.182, 202, 110, 113, 113, -1.432, 210, 116, 0.188, 202, 0.56, 200, 202, 110, 110, 115,
        113, 210, 0.008, 202, 105, 0.36, 202, 114, 200, 0.354, 202, 113, 114, 109, 206, 0.504, 202,
        105, 106, 220, 0.038, 202, 200, 202, 203, 116, 208, 200, 200, 200, 200, 200, 105, 0.456,
        202, 106, 0.369, 202, 114, 106, 0.342, 202, 202, 106, 0.369, 202, 115, 0.222, 202, -0.712,
        0.467, 202, 116, 113, 209, 200, 200, 200, 200, 200, 200, 212, 101, 100, 0.002, 202, -0.06,
        200, 202, 109, 105, 203, 208, 0.231, 104, 0.231, 202, 104, 100, -0.686, 202, 1.827, 200,
        205, 200, 114, 207, 106, 110, 204, 204, 105, 105, 0.487, -0.715, 202, 105, 200, 205, 105,
        200, 205, 210, 206, 200, 200, 211
    ],
}  # fmt: skip
