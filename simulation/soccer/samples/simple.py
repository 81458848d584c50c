"""A keeper, a defender and a striker. The last two swap when the other is better placed."""

from skills import (
    Ball,
    Pitch,
    Robot,
    Unjammer,
    Wheels,
    follow,
    go_to,
    keep_goal,
    keep_out,
    patrol,
    strike,
)

SWAP_MARGIN_M = 0.03  # or the two would swap on every tick


class Controller:
    def reset(self, info: dict) -> None:
        self.pitch = Pitch(info["pitch"])
        self.striker = 2
        self.unjam = {1: Unjammer(), 2: Unjammer()}

    def act(self, obs: dict) -> dict:
        ball = Ball(obs["ball"].tolist())
        team = [Robot(row) for row in obs["team"].tolist()]
        if len(team) == 1:  # ball following
            return {"wheels": [follow(team[0], ball)]}

        defender = 3 - self.striker
        if cost(team[defender], ball) + SWAP_MARGIN_M < cost(team[self.striker], ball):
            self.striker = defender
        opponents = [Robot(row) for row in obs["opponents"].tolist()]
        wheels = [keep_goal(team[0], ball, self.pitch)]
        for number, robot in enumerate(team[1:], start=1):
            if number == self.striker:
                wanted = strike(robot, ball, self.pitch, team + opponents)
            else:
                wanted = self.support(robot, ball)
            wheels.append(
                self.unjam[number](robot, ball, keep_out(robot, ball, self.pitch, wanted))
            )
        return {"wheels": wheels}

    def support(self, robot: Robot, ball: Ball) -> Wheels:
        """Stay behind the ball, between it and our goal."""
        if ball.at.real < -0.3:
            return patrol(robot, ball, self.pitch.area_x + 0.13, 0.25)
        return go_to(robot, complex(ball.at.real - 0.22, 0.25 * ball.at.imag))


def cost(robot: Robot, ball: Ball) -> float:
    """How far it has to go to strike, which is farther from the wrong side."""
    way = ball.at - robot.at
    return abs(way) + (0.25 if way.real < 0 else 0)
