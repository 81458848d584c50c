"""All-out attack: nobody keeps goal, and all three hunt the ball."""

from skills import Ball, Pitch, Robot, follow, keep_out, strike


class Controller:
    def reset(self, info: dict) -> None:
        self.pitch = Pitch(info["pitch"])

    def act(self, obs: dict) -> dict:
        ball = Ball(obs["ball"].tolist())
        team = [Robot(row) for row in obs["team"].tolist()]
        if len(team) == 1:  # ball following
            return {"wheels": [follow(team[0], ball)]}

        first, *others = [strike(robot, ball, self.pitch, team) for robot in team]
        # One robot may go into our goal area.
        kept_out = zip(team[1:], others, strict=True)
        return {"wheels": [first, *(keep_out(robot, ball, self.pitch, w) for robot, w in kept_out)]}
