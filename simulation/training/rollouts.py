"""Plays candidates' trials on all the workers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Lock

from simulation.discipline import Discipline
from simulation.learning.task import BaseTask, task_for
from simulation.training.bench import Bench
from simulation.training.method import Job, Progress
from simulation.training.policy import Policy
from simulation.training.space import Vector
from simulation.training.trials import Rollout, Trial, Watch


class Rollouts:
    def __init__(
        self, job: Job, discipline: Discipline, policy: Policy, watch: Watch | None = None
    ) -> None:
        self._job = replace(job, progress=lambda share: None)
        self._discipline, self._policy, self._watch = discipline, policy, watch
        self._tasks: dict[tuple[int, str, int], BaseTask] = {}
        self._benches: list[dict[Trial, Bench]] = [{} for _ in range(job.workers)]
        self._setting_up = Lock()

    def play(self, candidates: Sequence[Vector], trials: Sequence[Trial]) -> list[list[Rollout]]:
        """For each candidate, a rollout of each trial. No result depends on who played it."""
        jobs = [(trial, candidate) for trial in trials for candidate in candidates]
        waiting = iter(range(len(jobs)))
        done: dict[int, Rollout] = {}

        def work(benches: dict[Trial, Bench], report: Progress) -> None:
            def check() -> None:
                report(0.0)

            for old in benches.keys() - trials:
                del benches[old]
            for index in waiting:
                trial, candidate = jobs[index]
                done[index] = self._play(benches, trial, candidate, check)
                check()

        self._job.map(work, self._benches[: len(jobs)])
        count = len(candidates)
        return [[done[at] for at in range(first, len(jobs), count)] for first in range(count)]

    def _play(
        self,
        benches: dict[Trial, Bench],
        trial: Trial,
        candidate: Vector,
        check: Callable[[], None],
    ) -> Rollout:
        if trial not in benches:
            with self._setting_up:
                benches[trial] = Bench(self._task(trial), trial, self._policy, self._watch)
        return benches[trial].play(candidate, check)

    def _task(self, trial: Trial) -> BaseTask:
        seats = 1 + len(trial.rivals)
        key = id(trial.venue), repr(trial.rules), seats  # the task keeps its venue alive
        if key not in self._tasks:
            self._tasks[key] = task_for(self._discipline, trial.venue, trial.rules, seats)
        return self._tasks[key]
