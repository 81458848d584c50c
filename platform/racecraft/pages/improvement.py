"""How one solo run compares with another on the same venue and seed."""

from dataclasses import dataclass

from competitions.matches.selectors import MatchView
from simulation.scoring.runs import FINISH_TIME, GOAL_DIFFERENCE


@dataclass(frozen=True)
class Improvement:
    amount: float  # above zero is better
    unit: str

    @property
    def size(self) -> float:
        return abs(self.amount)


def improvement(match: MatchView, earlier: MatchView) -> Improvement | None:
    """None where a difference would mislead, as between a run that failed and one that did not."""
    now, then = match.seats[0], earlier.seats[0]
    if now.score is None or then.score is None:
        return None
    if now.verdict or then.verdict or now.finished != then.finished:
        return None
    if now.measures.get(FINISH_TIME) and then.measures.get(FINISH_TIME):
        return Improvement(then.measures[FINISH_TIME] - now.measures[FINISH_TIME], "s")
    if match.goals:
        gain = now.measures[GOAL_DIFFERENCE] - then.measures[GOAL_DIFFERENCE]
        return Improvement(gain, "in goal difference")
    sign = 1 if match.task.higher_is_better else -1
    return Improvement(sign * (now.score - then.score), match.task.score_unit)
