"""The loop of every method that tries candidates: ask, play, tell."""

import hashlib
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import fmean, median

import numpy as np

from simulation.discipline import Discipline, Json
from simulation.errors import BadInput
from simulation.names import counted
from simulation.seeds import derive_seed
from simulation.training.curriculum import Curriculum, shortened_trial
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Trained
from simulation.training.optimizers import optimizer_named
from simulation.training.optimizers.base import WORST, Optimizer
from simulation.training.policy import Family, Player, Policy
from simulation.training.rollouts import Rollouts
from simulation.training.space import Space, Vector
from simulation.training.trials import (
    UNFINISHED_S,
    Objective,
    Rollout,
    Trial,
    race_time_s,
    score_objective,
)

FINALISTS = 10  # where trials change, the last champions are compared on the same ones
TESTS = 20  # points of the validation curve


@dataclass
class History:
    """A value for each generation, in the objective's unit."""

    ticks: list[float] = field(default_factory=list)  # simulated so far
    best: list[float] = field(default_factory=list)
    median: list[float] = field(default_factory=list)
    mean: list[float] = field(default_factory=list)
    validation: list[float] = field(default_factory=list)  # of its best, now and then


def tune(
    job: Job,
    discipline: Discipline,
    policy: Policy,
    space: Space,
    objective: Objective | None = None,
    curriculum: Curriculum | None = None,
) -> Trained:
    """The whole of a method whose candidates are real vectors."""
    return Search(job, discipline, policy, objective, curriculum).through(space)


class Search:
    def __init__(
        self,
        job: Job,
        discipline: Discipline,
        policy: Family,
        objective: Objective | None = None,
        curriculum: Curriculum | None = None,
    ) -> None:
        self.job, self.policy = job, policy
        self.curriculum = curriculum or Curriculum(job, discipline)
        self.objective = objective or score_objective(self.curriculum.discipline, job.rules)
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
        is_settled = leader[0] > WORST and not self.curriculum.changes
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
        trials = self.curriculum.trials(generation, self.champions)
        if effort < 1:
            trials = [shortened_trial(trial, effort) for trial in trials]
        if self.curriculum.changes:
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
            self._sources = _digest(
                [Player(self.policy, candidates[0]), *self.curriculum.opponents]
            )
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
        trials = self.curriculum.test_trials if is_due and fitnesses else []
        (tested,) = self.fitnesses([best], trials) if trials else [WORST]
        history.ticks.append(self.ticks)
        history.best.append(self._sign * max(valid))
        history.median.append(self._sign * median(valid))
        history.mean.append(self._sign * fmean(valid))
        history.validation.append(self._sign * tested if tested > WORST else math.nan)
        best_text = f": best {history.best[-1]:,.6g}" if not math.isnan(history.best[-1]) else ""
        self.job.tell(f"Generation {generation + 1} of {last + 1}{best_text}")

    def _best_of(self, finalists: list[Vector]) -> tuple[float, Vector]:
        trials = self.curriculum.final_trials(self.champions)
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
        figures, setbacks = zip(*self._figures(), strict=True)
        return Trained(
            entry=self.policy.entry(self.best, self.job.command),
            curves=(self._curve(),),
            ticks=self.ticks,
            evaluations=self.evaluations,
            best_fitness=self._sign * fitness,
            venues=figures,
            warnings=tuple(filter(None, [failed if self.failures else "", *setbacks])),
        )

    def _figures(self) -> Iterator[tuple[Json, str]]:
        """What the entry scores in whole matches, which `racecraft run` can repeat, and any
        warning about them."""
        curriculum = self.curriculum
        ranking = score_objective(curriculum.discipline, self.job.rules)
        uses = {"training": curriculum.fixed_trials, "validation": curriculum.test_trials}
        for use, trials in uses.items():
            (played,) = self._unwatched.play([self.best], trials)
            for venue in {id(trial.venue): trial.venue for trial in trials}.values():
                pairs = [
                    pair for pair in zip(trials, played, strict=True) if pair[0].venue is venue
                ]
                figures = {
                    "name": venue.name,
                    "use": use,
                    "score": fmean(ranking.measure(rollout) for _, rollout in pairs),
                    "unfinished": self._unfinished(rollout for _, rollout in pairs),
                    "matches": [
                        {"seed": trial.seed, "seat": trial.seat, "score": rollout.outcome.score}
                        for trial, rollout in pairs
                    ],
                }
                yield figures, self._setback(venue.name, [rollout for _, rollout in pairs])

    def _unfinished(self, rollouts: Iterable[Rollout]) -> int:
        is_race = bool(self.job.rules.get("laps"))
        return sum(is_race and race_time_s(each) >= UNFINISHED_S for each in rollouts)

    def _setback(self, venue: str, rollouts: Sequence[Rollout]) -> str:
        of_all = f"of {counted(len(rollouts), 'run')} on {venue}"
        if failed := [each.detail for each in rollouts if each.failed]:
            return f"The entry fails in {len(failed)} {of_all}. {failed[0]}".rstrip()
        if unfinished := self._unfinished(rollouts):
            return (
                f"The entry does not finish {unfinished} {of_all}. Each counts as a million "
                "seconds and more."
            )
        return ""

    def _curve(self) -> Curve:
        history = self.history
        tested = "Its best, on validation venues" if self.curriculum.test_trials else ""
        is_timed = self.job.rules.get("laps") and not self.objective.higher_is_better
        return Curve(
            venue=", ".join(venue.name for venue in self.job.venues),
            x=Column("generation", range(1, len(history.best) + 1), "Generation"),
            columns=(
                Column("best", history.best, "Best"),
                Column("median", history.median, "Median"),
                Column("mean", history.mean),
                Column("validation", history.validation, tested),
                Column("ticks", history.ticks),
            ),
            y_label=self.objective.label,
            # A fitness is a mean over its trials, and a median may be the mean of two.
            unfinished_from=UNFINISHED_S / (2 * self._most_trials) if is_timed else math.inf,
        )


def _digest(players: Sequence[Player]) -> bytes:
    files = [sorted(each.family.entry(each.parameters).files.items()) for each in players]
    return hashlib.sha256(repr(files).encode()).digest()
