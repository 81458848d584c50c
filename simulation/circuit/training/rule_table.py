"""Perez and Saez's entry: a base individual found by trial, and its evolution a rule at a time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.discipline import DISCIPLINE
from simulation.training.method import Job, Trained
from simulation.training.optimizers.base import Optimizer
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.search import Search
from simulation.training.space import Vector
from simulation.training.trials import UNFINISHED_S, Objective, Rollout, Trial, Watch, race_time_s

Table = NDArray[np.int64]  # a row for each rule: its pedal and steering, in tenths

CLASSES = (5, 2, 4, 3)  # of angle, position, speed and sight
RULE_COUNT = 120
TENTHS = 10
EFFECTOR_STEP = 3  # the most that a mutation adds or takes
BASE_ACTIONS = tuple(product((-3, 0, 2, 4, 7), (0, 1, 2, 3, 5, 7, 10)))
TIME_WEIGHT, DAMAGE_WEIGHT = 0.4, 0.6
BASE_SHARE = 0.3  # of the progress bar
PATIENCE_M, PATIENCE_TICKS = 30.0, 500  # a car that gets less far in that time is given up
_MARK_M, _WAITED, _ANGLES = range(3)  # of the tally


class Rule(NamedTuple):
    row: int  # which stands for its condition
    effectors: tuple[int, ...]


def as_parameters(table: Table, recovery: bool) -> Vector:
    return np.concatenate([[recovery], table.ravel() / TENTHS])


def _follow(obs: Any, tally: Vector, limits: Vector) -> bool:
    """The one limit is how far from the middle the car may go."""
    tally[_ANGLES] += abs(obs["angle"])
    tally[_WAITED] += 1
    if obs["distRaced"] > tally[_MARK_M] + PATIENCE_M:
        tally[_MARK_M], tally[_WAITED] = obs["distRaced"], 0
    return tally[_WAITED] < PATIENCE_TICKS and abs(obs["trackPos"]) <= limits[0]


class Base:
    """The first rule that fires is tried with each action, while all the others copy it. Then each
    further rule that fires is tried with each action, the busiest first."""

    def __init__(self, job: Job, policy: Policy, trials: Sequence[Trial]) -> None:
        self._job, self._trials = job, trials

        self._rollouts = Rollouts(job, DISCIPLINE, policy, Watch(_follow, 3, (1.0,)))
        self.ticks = self.evaluations = 0

    def find(self) -> Table:
        table, fired = self._best_of([np.tile(each, (RULE_COUNT, 1)) for each in BASE_ACTIONS])
        tried: list[int] = []
        while waiting := [row for row in fired if row not in tried]:
            self._job.tell(f"Base individual: rule {len(tried) + 1}")
            self._job.progress(BASE_SHARE * len(tried) / RULE_COUNT)
            tried.append(waiting[0])
            others = (with_rules(table, [Rule(waiting[0], each)]) for each in BASE_ACTIONS)
            table, fired = self._best_of([table, *(o for o in others if (o != table).any())])
        return table

    def _best_of(self, tables: Sequence[Table]) -> tuple[Table, list[int]]:
        """The first of the best, and the rules that fired in it."""

        def play() -> tuple[int, list[int], int]:
            candidates = [as_parameters(table, self._job.settings.recovery) for table in tables]
            played = self._rollouts.play(candidates, self._trials)
            best = max(range(len(played)), key=lambda index: _merit(played[index]))
            times = np.sum([rollout.memory["times_fired"] for rollout in played[best]], axis=0)
            fired = np.argsort(-times, kind="stable")[: np.count_nonzero(times)]
            return best, fired.tolist(), sum(each.ticks for own in played for each in own)

        best, fired, ticks = self._job.journal.step((table.tobytes() for table in tables), play)
        self.ticks, self.evaluations = self.ticks + ticks, self.evaluations + len(tables)
        return tables[best], fired


def _merit(rollouts: Sequence[Rollout]) -> tuple[float, ...]:
    """To end the laps without leaving the road, or else to get far; and then a small angle."""
    ended = [_has_lapped(each) for each in rollouts]
    short_m = sum(r.outcome.score for r, has in zip(rollouts, ended, strict=True) if not has)
    return sum(ended), short_m, -fmean(each.tally[_ANGLES] / each.ticks for each in rollouts)


def _has_lapped(rollout: Rollout) -> bool:
    return rollout.outcome.finished and bool(rollout.outcome.measures["lap_times_s"])


def with_rules(table: Table, rules: Sequence[Rule]) -> Table:
    """Every condition has its row, so the rule most like a new one is the one of its condition."""
    changed = table.copy()
    for rule in rules:
        changed[rule.row] = rule.effectors
    return changed


def bred_rule(table: Table, rng: np.random.Generator) -> Rule:
    """By uniform crossover of two at random, and mutation."""
    rows = rng.choice(RULE_COUNT, 2, replace=False)
    parents = np.column_stack([*np.unravel_index(rows, CLASSES), table[rows]])
    genes = np.where(rng.random(parents.shape[1]) < 0.5, *parents)
    condition = genes[:-2] + rng.integers(-1, 2, len(CLASSES))
    effectors = genes[-2:] + rng.integers(-EFFECTOR_STEP, EFFECTOR_STEP + 1, 2)
    row = np.ravel_multi_index(tuple(condition), CLASSES, mode="clip")
    return Rule(int(row), tuple(np.clip(effectors, -TENTHS, TENTHS).tolist()))


class SteadyState(Optimizer):
    """One individual, in which a new rule stays unless it makes it worse.

    To use many cores, several new rules are tried at a time, each alone. If any is a gain, the best
    stays, and the others that did no harm are tried again beside it."""

    def __init__(self, table: Table, population: int, recovery: bool, seed: int) -> None:
        self.table, self._population, self._recovery = table, population, recovery
        self._rng = np.random.default_rng(seed)
        self._new: list[Rule] = []

    def ask(self) -> list[Vector]:
        while len(self._new) < self._population - 1:
            self._new.append(bred_rule(self.table, self._rng))
        tables = [self.table, *(with_rules(self.table, [rule]) for rule in self._new)]
        return [as_parameters(table, self._recovery) for table in tables]

    def tell(self, fitnesses: Sequence[float]) -> None:
        own, *others = fitnesses
        ranked = sorted(zip(others, self._new, strict=True), key=lambda pair: -pair[0])
        harmless = [rule for fitness, rule in ranked if fitness >= own]
        staying = 1 if max(others) > own else len(harmless)
        self.table, self._new = with_rules(self.table, harmless[:staying]), harmless[staying:]


def _cost(rollout: Rollout) -> float:
    measures = rollout.outcome.measures
    if not _has_lapped(rollout):
        return race_time_s(rollout)
    return TIME_WEIGHT * fmean(measures["lap_times_s"]) + DAMAGE_WEIGHT * measures["damage"]


def train(job: Job) -> Trained:
    settings, policy = job.settings, Policy.of_sample(DISCIPLINE, "rules")
    objective = Objective(
        "0.4 x lap time (s) + 0.6 x damage",
        _cost,
        higher_is_better=False,
        watch=Watch(_follow, 3, (np.inf,)),
    )
    search = Search(job.part(BASE_SHARE, 1 - BASE_SHARE), DISCIPLINE, policy, objective)
    base = Base(job, policy, search.schedule.on(job.venues, job.seed, ()))
    table = base.find()
    search.ticks, search.evaluations = base.ticks, base.evaluations
    trained = search.run(
        lambda seed: SteadyState(table, settings.population, settings.recovery, seed)
    )
    if trained.best_fitness < UNFINISHED_S / len(search.schedule.fixed_trials) or trained.warnings:
        return trained
    return replace(trained, warnings=("A run with no whole lap counts as a million and more.",))
