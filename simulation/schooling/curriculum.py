"""What a discipline offers its learners, and what they sense and answer. It loads no kernels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simulation.layout import Control, Sensor
from simulation.schooling.rules import RESTART_TICKS, WEIGHTS, least_trial_ticks, mode_of

HIDDEN_UNITS = 4
MOST_WEIGHT, WEIGHT_STEPS = 30, 1000
LONGEST_ASKED_TRIAL = 30_000  # actions are 16 bits wide

# Of the last trial, whose `ticks` are 0 when there is nothing new to tell.
RESULT = (
    Sensor("score"),
    *(Sensor(name, dtype="int64") for name in ("ticks", "finished", "ticks_left", "wants_best")),
)
# Of the last tick. They follow the discipline's own sensors, and are all 0 in the exam.
FEEDBACK = (
    Sensor("reward"),
    *(Sensor(name, dtype="int64") for name in ("mistake", "finished", "ended", "ticks_left")),
)
RESTART = Control("restart", 0, 1)


@dataclass(frozen=True)
class Curriculum:
    """The rest is `class Syllabus`, in the discipline's `schooling.py`."""

    inputs: tuple[str, ...]  # of the standard network
    outputs: tuple[str, ...]
    driving_samples: tuple[str, ...]  # that suit that mode; the first is its starter

    @property
    def weight_count(self) -> int:
        inputs = len(self.inputs) + 1  # the last is always 1
        return HIDDEN_UNITS * inputs + len(self.outputs) * (inputs + HIDDEN_UNITS)

    def samples(self, mode: str) -> tuple[str, ...]:
        """The starter first."""
        return ("evolver", "guesser") if mode == WEIGHTS else self.driving_samples

    def sensors(self, mode: str, own: tuple[Sensor, ...]) -> tuple[Sensor, ...]:
        return RESULT if mode == WEIGHTS else (*own, *FEEDBACK)

    def controls(self, mode: str, own: tuple[Control, ...]) -> tuple[Control, ...]:
        if mode != WEIGHTS:
            return (*own, RESTART)
        return (
            Control("weights", -MOST_WEIGHT, MOST_WEIGHT, WEIGHT_STEPS, shape=(self.weight_count,)),
            Control("ticks", 1, LONGEST_ASKED_TRIAL),
            Control("until_mistake", 0, 1),
        )

    def info(self, rules: Mapping[str, Any]) -> dict[str, Any]:
        """`info["learning"]`. `rules` are all the rules."""
        shared = {"mode": mode_of(rules), "budget": rules["budget"], "is_exam": False}
        if mode_of(rules) != WEIGHTS:
            return shared | {"restart_ticks": RESTART_TICKS}
        return shared | {
            "weights": self.weight_count,
            "network": [len(self.inputs), HIDDEN_UNITS, len(self.outputs)],
            "least_trial_ticks": least_trial_ticks(rules["budget"]),
        }
