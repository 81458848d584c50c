"""Sets a match up on a pitch, and presents it to the match loop."""

import numpy as np
from numpy.typing import NDArray

from simulation.pinning import world_step
from simulation.rules import MAX_TICKS
from simulation.scoring.duels import scoreline
from simulation.seeds import derive_seed
from simulation.soccer import play, referee, state
from simulation.soccer.pitch import Pitch
from simulation.soccer.rules import Rules
from simulation.soccer.state import Match
from simulation.world import Outcome


def new_match(pitch: Pitch, rules: Rules, seed: int, seats: int, toss: int | None = None) -> Match:
    """`toss` is the seat that kicks off. Left out, the seed chooses."""
    sessions = np.zeros(1, state.SESSION)
    session = sessions[0]
    session["tick_limit"], session["decider"] = rules.ticks or MAX_TICKS, rules.decider
    session["half_ticks"] = session["period_ends"] = rules.half_ticks
    session["stuck_ticks"] = round(rules.stuck_seconds * state.TICKS_PER_S)
    toss = derive_seed(seed, "toss", bits=1) if toss is None else toss
    session["toss"] = session["home"] = session["awarded"] = toss
    session["random"] = derive_seed(seed, "restarts", bits=64)
    match = Match(
        table=state.new_table(pitch, state.ROBOTS),
        session=sessions,
        tallies=np.zeros(2, state.TALLY),
        observations=np.zeros(seats, state.OBSERVATION),
        active=np.ones(seats, np.bool_),
    )
    play.start(match)
    return match


def match_outcomes(match: Match) -> list[Outcome]:
    tallies, seats, winner = match.tallies, len(match.active), referee.winner(match)
    goals, conceded = zip(*_scorelines(match), strict=True)
    return [
        Outcome(
            score=float(goals[seat]),
            position=2 if winner == 1 - seat and seats == 2 else 1,
            finished=not tally["forfeited"],
            measures={
                "goals_against": conceded[seat],
                "goal_difference": goals[seat] - conceded[seat],
                "possession": round(play.possession(match, seat), 3),
                "penalties_conceded": int(tally["penalties"]),
                "shootout_goals": int(tally["shootout"]),
                "decided_by": _decided_by(match),
            },
        )
        for seat, tally in enumerate(tallies[:seats])
    ]


def _scorelines(match: Match) -> list[tuple[int, int]]:
    """Each seat's goals for and against, as they count."""
    sides = match.tallies, match.tallies[::-1]
    return [scoreline(side["goals"].tolist(), side["forfeited"].tolist()) for side in sides]


def _decided_by(match: Match) -> str:
    session, (first, second) = match.session[0], match.tallies
    if first["forfeited"] or second["forfeited"]:
        return "forfeit"
    if first["goals"] != second["goals"]:
        return "golden goal" if session["period"] == state.GOLDEN_GOAL else "goals"
    if not session["decider"]:
        return "draw"
    if first["shootout"] != second["shootout"]:
        return "penalties"
    return "possession" if first["held"] != second["held"] else "lots"


class SoccerWorld:
    episode = 0
    frame_rows = state.ROBOTS + 1

    def __init__(self, match: Match) -> None:
        self.match = match
        self.active = match.active
        seats = len(match.active)
        self.observations = match.observations.view(np.float64).reshape(seats, -1)
        self.step = world_step(play.step_and_draw, match)

    def draw(self, frame: NDArray[np.int32]) -> None:
        play.draw(self.match, frame)

    def retire(self, seat: int) -> None:
        self.active[seat] = False
        self.match.tallies["forfeited"][seat] = 1
        self.match.tallies["goals"] = [goals for goals, _ in _scorelines(self.match)]

    def state_bytes(self) -> bytes:
        match = self.match
        return match.table.bodies.tobytes() + match.session.tobytes() + match.tallies.tobytes()

    def outcomes(self) -> list[Outcome]:
        return match_outcomes(self.match)
