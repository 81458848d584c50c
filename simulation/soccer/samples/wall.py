"""Defence first: a keeper, a second one in front of the goal area, and a lone striker."""

from skills import Ball, Pitch, Robot, follow, keep_goal, keep_out, patrol, strike


class Controller:
    def reset(self, info: dict) -> None:
        self.pitch = Pitch(info["pitch"])

    def act(self, obs: dict) -> dict:
        ball, pitch = Ball(obs["ball"].tolist()), self.pitch
        team = [Robot(row) for row in obs["team"].tolist()]
        if len(team) == 1:  # ball following
            return {"wheels": [follow(team[0], ball)]}

        keeper, back, striker = team
        blocking = patrol(back, ball, pitch.area_x + 0.09, pitch.side - 0.2)
        striking = strike(striker, ball, pitch, team)
        return {
            "wheels": [
                keep_goal(keeper, ball, pitch),
                keep_out(back, ball, pitch, blocking),
                keep_out(striker, ball, pitch, striking),
            ]
        }
