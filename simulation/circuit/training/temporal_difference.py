"""The trainer that the organizers promised. In each round, several cars learn as they drive, from
the same weights, and then pool what they learned. The search only tests and keeps the result."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from simulation.circuit.discipline import DISCIPLINE
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.seeds import derive_seed
from simulation.training.curves import Column
from simulation.training.method import Job, Trained
from simulation.training.optimizers.base import Optimizer
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.search import Search
from simulation.training.source import joined
from simulation.training.space import Vector
from simulation.training.trials import Trial

LAST_SHARE = 0.1  # of the step size and the exploration
DECIMALS = 2  # of an entry's weights


def learning_policy() -> Policy:
    path = Path(__file__).with_name("sarsa_policy.py")
    entry = Entry({**DISCIPLINE.sample("td").files, "controller.py": path.read_bytes()})
    return Policy(joined(entry), path, is_shipped=True)


def pooled(weights: Vector, learned: Sequence[Vector]) -> Vector:
    """Each weight moves by the mean change among the cars that changed it."""
    changes = np.array(learned) - weights
    return weights + changes.sum(axis=0) / np.maximum(np.count_nonzero(changes, axis=0), 1)


def _as_lesson(trial: Trial) -> Trial:
    """A learner crashes often, so it feels damage but is not wrecked by it. It meets only the
    rivals that can be compiled, since no memory comes back from a real match."""
    rivals = tuple(rival for rival in trial.rivals if isinstance(rival.family, Policy))
    rules = trial.rules | {"damage": False}
    return replace(trial, rules=rules, rivals=rivals, seat=min(trial.seat, len(rivals)))


class Sarsa(Optimizer):
    """Its one candidate is the greedy driver after another round. It needs no fitness."""

    def __init__(self, search: Search, entry_size: int) -> None:
        self._search, self._job, self._entry_size = search, search.job, entry_size
        policy = learning_policy()
        self._rollouts = Rollouts(self._job, DISCIPLINE, policy)
        self.weights = np.zeros(policy.layout["weights"].shape)
        self.mishaps: list[float] = []  # to a car, in each round
        self._given: list[Trial] = []
        self._lessons: list[Trial] = []

    def ask(self) -> list[Vector]:
        text, ticks, mishaps = self._job.journal.step([self.weights.tobytes()], self._round)
        packed = zlib.decompress(base64.b64decode(text))
        self.weights = np.frombuffer(packed, "<f4").astype(np.float64)
        self._search.ticks += ticks
        self.mishaps.append(mishaps)
        own = self.weights[: self._entry_size]
        return [np.round(own, DECIMALS) + 0.0]  # adding zero turns -0.0 into 0.0

    def tell(self, fitnesses: Sequence[float]) -> None:
        pass

    def _trials(self, number: int) -> list[Trial]:
        trials = self._search.schedule.trials(number, self._search.champions)
        if trials != self._given:  # the same ones need no setting up again
            self._given = trials
            self._lessons = [_as_lesson(trial) for trial in trials]
        return self._lessons

    def _round(self) -> tuple[str, int, float]:
        settings, number = self._job.settings, len(self.mishaps)
        share = 1 - (1 - LAST_SHARE) * number / settings.generations
        rates = settings.step_size * share, settings.exploration * share
        cars = [
            np.concatenate(
                [
                    [1 + derive_seed(self._job.seed, "exploration", number, car, bits=32) // 4],
                    [*rates, settings.discount, settings.trace_decay],
                    self.weights,
                ]
            )
            for car in range(settings.population)
        ]
        trials = self._trials(number)
        played = [each for own in self._rollouts.play(cars, trials) for each in own]
        if any(each.memory is None for each in played):
            raise BadInput("An opponent failed while td was learning. Train without it.")
        weights = pooled(self.weights, [each.memory["weights"] for each in played])
        text = base64.b64encode(zlib.compress(weights.astype("<f4").tobytes(), 1)).decode()
        mishaps = fmean(each.memory["mishaps"] for each in played)
        return text, sum(each.ticks for each in played), mishaps


def train(job: Job) -> Trained:
    driver = Policy.of_sample(DISCIPLINE, "td")
    search = Search(job, DISCIPLINE, driver)
    learner = Sarsa(search, len(driver.parameters["weights"]))
    trained = search.run(lambda seed: learner)
    (curve,), history = trained.curves, search.history
    tested = "On validation venues" if search.schedule.test_trials else ""
    columns = (
        Column("best", history.best, "The greedy driver"),
        Column("validation", history.validation, tested),
        Column("mishaps", learner.mishaps),
        Column("ticks", history.ticks),
    )
    warnings = trained.warnings
    if not all(isinstance(each.family, Policy) for each in search.schedule.opponents):
        warnings += ("Opponents that are not policies took part in the tests, not in learning.",)
    return replace(trained, curves=(replace(curve, columns=columns),), warnings=warnings)
