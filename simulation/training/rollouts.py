"""Plays candidates' trials on all the workers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Lock
from typing import cast

from simulation.discipline import Discipline
from simulation.learning.task import BaseTask, task_for
from simulation.training.bench import Bench, RivalFailed
from simulation.training.matches import play_matches
from simulation.training.method import Job, Progress
from simulation.training.policy import Family, Player, Policy
from simulation.training.space import Vector
from simulation.training.trials import Rollout, Trial, Watch

_BENCHES_KEPT = 256  # by each worker


class Rollouts:
    """Compiled where every player is a policy, and else as real matches."""

    def __init__(
        self, job: Job, discipline: Discipline, family: Family, watch: Watch | None = None
    ) -> None:
        self._job = replace(job, progress=lambda share: None)
        self._discipline, self._family, self._watch = discipline, family, watch
        self._tasks: dict[tuple[int, str, int], BaseTask] = {}
        self._benches: list[dict[Trial, Bench]] = [{} for _ in range(job.workers)]
        self._setting_up = Lock()

    def play(self, candidates: Sequence[Vector], trials: Sequence[Trial]) -> list[list[Rollout]]:
        """For each candidate, a rollout of each trial. No result depends on who played it."""
        pairs = [(trial, candidate) for trial in trials for candidate in candidates]
        done = self._play_compiled(pairs, set(filter(self._can_be_compiled, trials)))
        if rest := [index for index in range(len(pairs)) if index not in done]:
            played = play_matches(
                self._discipline.name,
                [(pairs[index][0], Player(self._family, pairs[index][1])) for index in rest],
                self._watch,
                workers=self._job.workers,
                trusted=getattr(self._job.settings, "trusted", False),
            )
            done.update(zip(rest, played, strict=True))
        count = len(candidates)
        return [[done[at] for at in range(first, len(pairs), count)] for first in range(count)]

    def _can_be_compiled(self, trial: Trial) -> bool:
        families = self._family, *(rival.family for rival in trial.rivals)
        are_policies = all(isinstance(family, Policy) for family in families)
        if not (are_policies and self._discipline.has_environment):
            return False
        # A task that restarts plays one episode, where its match has many.
        return not self._task(trial).kernels().restart

    def _play_compiled(
        self, pairs: Sequence[tuple[Trial, Vector]], trials: set[Trial]
    ) -> dict[int, Rollout]:
        waiting = iter([index for index, (trial, _) in enumerate(pairs) if trial in trials])
        done: dict[int, Rollout] = {}

        def work(benches: dict[Trial, Bench], report: Progress) -> None:
            def check() -> None:
                report(0.0)

            for index in waiting:
                trial, candidate = pairs[index]
                with suppress(RivalFailed):
                    done[index] = self._bench(benches, trial).play(candidate, check)
                check()

        self._job.map(work, self._benches[: len(pairs)])
        return done

    def _bench(self, benches: dict[Trial, Bench], trial: Trial) -> Bench:
        if trial not in benches:
            if len(benches) == _BENCHES_KEPT:
                del benches[next(iter(benches))]
            with self._setting_up:
                policy = cast(Policy, self._family)
                benches[trial] = Bench(self._task(trial), trial, policy, self._watch)
        return benches[trial]

    def _task(self, trial: Trial) -> BaseTask:
        seats = 1 + len(trial.rivals)
        key = id(trial.venue), repr(trial.rules), seats  # the task keeps its venue alive
        if key not in self._tasks:
            self._tasks[key] = task_for(self._discipline, trial.venue, trial.rules, seats)
        return self._tasks[key]
