"""The loop of every method that tries candidates: ask, play, tell."""

import hashlib
import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import fmean, median

import numpy as np

from simulation.discipline import Discipline
from simulation.errors import BadInput
from simulation.seeds import derive_seed
from simulation.training.figures import figures_by_venue
from simulation.training.history import History
from simulation.training.method import Job, Trained
from simulation.training.optimizers import optimizer_named
from simulation.training.optimizers.base import WORST, Optimizer
from simulation.training.policy import Family, Player, Policy
from simulation.training.rollouts import Rollouts
from simulation.training.schedule import Schedule, shortened_trial
from simulation.training.space import Space, Vector
from simulation.training.trials import (
    Objective,
    Rollout,
    Trial,
    score_objective,
)

FINALISTS = 10  # where trials change, the last champions are compared on the same ones
TESTS = 20  # points of the validation curve


def tune(
    job: Job,
    discipline: Discipline,
    policy: Policy,
    space: Space,
    objective: Objective | None = None,
    schedule: Schedule | None = None,
) -> Trained:
    """The whole of a method whose candidates are real vectors."""
    return Search(job, discipline, policy, objective, schedule).through(space)


class Search:
    def __init__(
        self,
        job: Job,
        discipline: Discipline,
        policy: Family,
        objective: Objective | None = None,
        schedule: Schedule | None = None,
    ) -> None:
        self.job, self.policy = job, policy
        self.schedule = schedule or Schedule(job, discipline)
        self.objective = objective or score_objective(self.schedule.discipline, job.rules)
        self._sign = 1 if self.objective.higher_is_better else -1
        self._rollouts = Rollouts(job, discipline, policy, self.objective.watch)
        self._unwatched = (
            Rollouts(job, discipline, policy) if self.objective.watch else self._rollouts
        )
        self._known: dict[tuple[bytes, float], float] = {}
        self._sources = b""  # a controller that was edited since must not get the old fitnesses
        self.history = History()
        self.champions: list[Player] = []
        self.ticks = self.evaluations = self.failures = 0
        self._most_trials = 1

    def through(self, space: Space, to_beat: Vector | None = None) -> Trained:
        """Run the optimizer of real vectors that the settings name."""
        kind = optimizer_named(self.job.settings.optimizer)
        return self.run(lambda seed: kind(space, self.job.settings.population, seed), to_beat)

    def run(
        self, make_optimizer: Callable[[int], Optimizer], to_beat: Vector | None = None
    ) -> Trained:
        """`make_optimizer` is given a seed. Afterwards, `best` has the entry's parameters, which
        are `to_beat` unless others did better."""
        with self._seeded("start") as seed:
            optimizer = make_optimizer(seed)
        generations, leader = self.job.settings.generations, (WORST, np.zeros(0))
        for generation in range(generations):
            with self._seeded("ask", generation):
                candidates = [np.asarray(each, np.float64) for each in optimizer.ask()]
            if not candidates:
                break
            fitnesses = self._generation(generation, candidates, optimizer.effort)
            best = optimizer.champion(fitnesses)
            if optimizer.effort == 1 and fitnesses[best] > leader[0]:
                leader = fitnesses[best], candidates[best]
            is_whole = optimizer.effort == 1
            self._record(generation, candidates[best], fitnesses if is_whole else [])
            with self._seeded("tell", generation):
                optimizer.tell(fitnesses)
            self.job.progress((generation + 1) / generations)
        is_settled = leader[0] > WORST and not self.schedule.changes
        last = [champion.parameters for champion in self.champions[-FINALISTS:]]
        kept = [] if to_beat is None else [to_beat]
        return self._finish(self._best_of(kept + ([leader[1]] if is_settled else last)))

    @contextmanager
    def _seeded(self, *purpose: str | int) -> Iterator[int]:
        kept = random.getstate(), np.random.get_state()
        seed = derive_seed(self.job.seed, "optimizer", *purpose)
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield seed
        finally:
            random.setstate(kept[0])
            np.random.set_state(kept[1])

    def _generation(self, generation: int, candidates: list[Vector], effort: float) -> list[float]:
        """A candidate that has had these trials before is not played again."""
        trials = self.schedule.trials(generation, self.champions)
        if effort < 1:
            trials = [shortened_trial(trial, effort) for trial in trials]
        if self.schedule.changes:
            self._known.clear()
        keys = [(hashlib.sha256(each.tobytes()).digest(), effort) for each in candidates]
        new = {
            key: each for key, each in zip(keys, candidates, strict=True) if key not in self._known
        }
        self._known.update(zip(new, self.fitnesses(list(new.values()), trials), strict=True))
        fitnesses = [self._known[key] for key in keys]
        self.evaluations += len(fitnesses)
        self.failures += fitnesses.count(WORST)
        return fitnesses

    def fitnesses(self, candidates: Sequence[Vector], trials: Sequence[Trial]) -> list[float]:
        def play() -> tuple[list[float], int]:
            played = self._rollouts.play(candidates, trials)
            return list(map(self._fitness, played)), sum(r.ticks for rs in played for r in rs)

        if candidates and not self._sources:
            self._sources = _digest([Player(self.policy, candidates[0]), *self.schedule.opponents])
        given = [self._sources, *(each.tobytes() for each in candidates)]
        fitnesses, ticks = self.job.journal.step(given, play)
        self.ticks += ticks
        self._most_trials = max(self._most_trials, len(trials))
        return fitnesses

    def _fitness(self, rollouts: Sequence[Rollout]) -> float:
        if any(rollout.failed for rollout in rollouts):
            return WORST
        values = [float(self.objective.measure(rollout)) for rollout in rollouts]
        return self._sign * fmean(values) if all(map(math.isfinite, values)) else WORST

    def _record(self, generation: int, best: Vector, fitnesses: Sequence[float]) -> None:
        self.champions.append(Player(self.policy, best))
        valid = [each for each in fitnesses if each > WORST] or [math.nan]
        history, last = self.history, self.job.settings.generations - 1
        is_due = (last - generation) % math.ceil((last + 1) / TESTS) == 0
        trials = self.schedule.test_trials if is_due and fitnesses else []
        (tested,) = self.fitnesses([best], trials) if trials else [WORST]
        history.ticks.append(self.ticks)
        history.best.append(self._sign * max(valid))
        history.median.append(self._sign * median(valid))
        history.mean.append(self._sign * fmean(valid))
        history.validation.append(self._sign * tested if tested > WORST else math.nan)
        best_text = f": best {history.best[-1]:,.6g}" if not math.isnan(history.best[-1]) else ""
        self.job.tell(f"Generation {generation + 1} of {last + 1}{best_text}")

    def _best_of(self, finalists: list[Vector]) -> tuple[float, Vector]:
        trials = self.schedule.final_trials(self.champions)
        fitnesses = self.fitnesses(finalists, trials)
        if max(fitnesses, default=WORST) == WORST:
            self.job.journal.discard()  # or the same command would be told the same failures
            played = self._rollouts.play(finalists[:1], trials)
            details = (each.detail for own in played for each in own if each.failed)
            cause = next(details, "") or "It raised an exception, or an action was NaN."
            raise BadInput(f"Every candidate failed. {cause}")
        return max(zip(fitnesses, finalists, strict=True), key=lambda pair: pair[0])

    def _finish(self, leader: tuple[float, Vector]) -> Trained:
        fitness, self.best = leader
        failed = f"{self.failures:,} of {self.evaluations:,} candidates failed, and scored worst."
        by_venue = figures_by_venue(self.best, self.schedule, self._unwatched)
        figures, setbacks = zip(*by_venue, strict=True)
        return Trained(
            entry=self.policy.entry(self.best, self.job.command),
            curves=(self.history.curve(self.schedule, self.objective, self._most_trials),),
            ticks=self.ticks,
            evaluations=self.evaluations,
            best_fitness=self._sign * fitness,
            venues=figures,
            warnings=tuple(filter(None, [failed if self.failures else "", *setbacks])),
        )


def _digest(players: Sequence[Player]) -> bytes:
    files = [sorted(each.family.entry(each.parameters).files.items()) for each in players]
    return hashlib.sha256(repr(files).encode()).digest()
