"""A keeper, a defender and a striker. The last two swap when the other is better placed."""

from math import copysign

from skills import Ball, Pitch, Robot, Wheels, follow, go_to, keep_goal, keep_out, strike

SWAP_MARGIN_M = 0.1  # or the two would swap on every tick


class Controller:
    def reset(self, info: dict) -> None:
        self.pitch = Pitch(info["pitch"])
        self.striker = 2

    def act(self, obs: dict) -> dict:
        ball = Ball(obs["ball"].tolist())
        team = [Robot(row) for row in obs["team"].tolist()]
        if len(team) == 1:  # ball following
            return {"wheels": [follow(team[0], ball)]}

        defender = 3 - self.striker
        if cost(team[defender], ball) + SWAP_MARGIN_M < cost(team[self.striker], ball):
            self.striker = defender
        target = self.target([Robot(row) for row in obs["opponents"].tolist()])
        wheels = [keep_goal(team[0], ball, self.pitch)]
        for number, robot in enumerate(team[1:], start=1):
            if number == self.striker:
                wanted = strike(robot, ball, self.pitch, target)
            else:
                wanted = self.support(robot, ball)
            wheels.append(keep_out(robot, ball, self.pitch, wanted))
        return {"wheels": wheels}

    def target(self, opponents: list[Robot]) -> complex:
        """The side of their goal that their hindmost robot leaves open."""
        keeper = max(opponents, key=lambda robot: robot.at.real)
        return complex(self.pitch.end + 0.03, copysign(0.55 * self.pitch.post, -keeper.at.imag))

    def support(self, robot: Robot, ball: Ball) -> Wheels:
        """Stay well behind the ball, between it and our goal."""
        x = max(ball.at.real - 0.45, self.pitch.area_x + 0.08)
        return go_to(robot, complex(x, 0.4 * ball.at.imag))


def cost(robot: Robot, ball: Ball) -> float:
    """How far it has to go to strike, which is farther from the wrong side."""
    way = ball.at - robot.at
    return abs(way) + (0.25 if way.real < 0 else 0)
