"""What a stage keeps of each match. A competitor is any integer that names an entry."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from simulation.discipline import Discipline
from simulation.scoring.template import StageSpec

# The measures of an outcome that a `Run` keeps, where its discipline has them:
FINISH_TIME, OPTIMUM, GAP, UNFINISHED = "finish_time_s", "optimum", "gap", "unfinished"
GOAL_DIFFERENCE, LIFE_LEFT = "goal_difference", "life_left_s"
LEARNING_CURVE = "learning_curve"
# In the order of its fields:
RUN_MEASURES = (FINISH_TIME, OPTIMUM, GAP, UNFINISHED, GOAL_DIFFERENCE, LIFE_LEFT, LEARNING_CURVE)


@dataclass(frozen=True)
class Run:
    """What one competitor did in one match."""

    competitor: int
    venue: int
    repeat: int
    score: float
    position: int = 1
    finished: bool = True
    failed: bool = False  # its controller did
    round: int = 0
    match: int = 0  # the same for the runs of one match, and otherwise without meaning
    time: float | None = None  # what it took to finish, where the task is not one of fixed length
    # Where the discipline knows its optimum:
    optimum: float | None = None  # the best expected score
    gap: float | None = None  # an estimate of how far its own expected score is from that
    unfinished: int | None = None  # episodes
    goal_difference: float | None = None  # where the score is goals
    life_left: float | None = None  # where the score is the time lived, up to a cap
    curve: list[float] | None = None  # of a learner; it is short if that failed on the way

    @property
    def took_the_flag(self) -> bool:
        return self.finished and not self.failed

    def never_started(self, spec: StageSpec) -> bool:
        return self.failed and self.score <= spec.headway


@dataclass(frozen=True)
class Yardstick:
    """What a stage reads from each run."""

    noun: str
    unit: str
    higher_is_better: bool
    measure: str | None = None  # of the outcome; None for its score

    @classmethod
    def score_of(cls, task: Discipline) -> "Yardstick":
        return cls("score", task.score_unit, task.higher_is_better)

    def read(self, score: float | None, measures: Mapping[str, Any]) -> float | None:
        return measures.get(self.measure) if self.measure else score


def without(
    disqualified: Set[int], field: Sequence[int], runs: Sequence[Run]
) -> tuple[list[int], list[Run]]:
    """The field and the runs as if these had never played."""
    return (
        [competitor for competitor in field if competitor not in disqualified],
        [run for run in runs if run.competitor not in disqualified],
    )


def next_round(runs: Sequence[Run]) -> int:
    return max((run.round for run in runs), default=-1) + 1
