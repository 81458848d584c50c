"""What lessons need of a discipline, beside its `Task`: `class Syllabus` in its `schooling.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Discipline, Json, Venue
from simulation.learning.task import RETURN, task_for
from simulation.pinning import State
from simulation.schooling.rules import without_learning

Floats = NDArray[np.float64]


class BaseSyllabus(ABC):
    # Kernels whose first argument is the pinned `instruments`. `sense` fills the network's inputs
    # from the observation at an address. `operate` fills a row of controls from the inputs and
    # the outputs, which follow each other in one array. Both give True.
    sense: ClassVar[Callable[[Any, int, Floats], bool]]
    operate: ClassVar[Callable[[Any, Floats, Floats], bool]]

    def __init__(self, discipline: Discipline, venue: Venue, rules: Json) -> None:
        """`rules` are all the rules."""
        assert discipline.curriculum
        self.discipline, self.curriculum, self.rules = discipline, discipline.curriculum, rules
        self.task = task_for(discipline, venue, discipline.rules(without_learning(rules)), seats=1)

    @abstractmethod
    def instruments(self) -> State:
        """The arrays that `sense` and `operate` read."""

    def trial_score(self, state: State, report: Floats) -> float:
        """What the learner is told of a trial that has ended. Higher is better."""
        return float(report[RETURN])

    def has_finished(self, state: State) -> bool:
        """Whether an episode that has ended was done in full."""
        return self.task.outcomes(state)[0].finished

    @abstractmethod
    def pace(self, ticks: int, reward: float, finishes: int) -> float:
        """The exam's score, if the exam went as these ticks of driving did."""


def syllabus_for(discipline: Discipline, venue: Venue, rules: Json) -> BaseSyllabus:
    module = import_module(f"simulation.{discipline.name}.schooling")
    syllabus: BaseSyllabus = module.Syllabus(discipline, venue, rules)
    return syllabus
