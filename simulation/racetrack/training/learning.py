"""Q-learning and SARSA. Estimates start at zero moves, so whatever is untried looks best."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from simulation.racetrack.optimum import optimum
from simulation.racetrack.state import ACTIONS, SPEEDS
from simulation.racetrack.training import Learning
from simulation.racetrack.training.course import EXACT, ROUGH, Course, Policies
from simulation.racetrack.training.kernels import Lesson, practise
from simulation.racetrack.training.outcome import Mastered, on_each_track
from simulation.seeds import derive_seed
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Progress, Trained

POINTS = 100  # on the curve; the rates fall from each to the next
EPISODES_PER_CELL, MOST_EPISODES = 10_000, 10**7  # by default
MOVES_PER_CALL = 2 * 10**7  # at most, so that Ctrl-C is prompt
# The default learning rate: as low as still lets the estimates rise to their values in time.
RATE_SCALE, LOWEST_RATE, HIGHEST_RATE = 300, 0.03, 0.8
LAST_RATE = 0.02  # of the first


class Learner:
    """One table serves all start cells, which is exact but for the cost of a restart."""

    def __init__(self, course: Course, settings: Learning, seed: int, *, on_policy: bool) -> None:
        self._course, self._settings, self._on_policy = course, settings, on_policy
        cells = len(course.track.places)
        self.episodes = settings.episodes or min(EPISODES_PER_CELL * cells, MOST_EPISODES)
        needed = RATE_SCALE * cells / self.episodes
        self._rate = settings.learning_rate or min(max(needed, LOWEST_RATE), HIGHEST_RATE)
        self._costs = np.zeros((cells * SPEEDS**2, ACTIONS))
        self._draws = np.array([derive_seed(seed, "learning", *course.track.grid)], np.uint64)
        self.done = self.updates = 0

    def advance_to(self, episodes: int, progress: Progress) -> float:
        """Gives the mean moves of the episodes that began on the start line."""
        settings, limit = self._settings, self._course.rules.ticks
        left = 1 - self.done / self.episodes if settings.decay else 1.0
        races = race_moves = 0
        while self.done < episodes:
            lesson = Lesson(
                episodes=min(episodes - self.done, max(MOVES_PER_CALL // limit, 1)),
                move_limit=limit,
                learning_rate=self._rate * (LAST_RATE + (1 - LAST_RATE) * left),
                exploration=settings.exploration * left * left,
                discount=settings.discount,
                random_starts=settings.random_starts,
                on_policy=self._on_policy,
            )
            updates, count, moves = practise(self._course.problem, lesson, self._costs, self._draws)
            self.done += lesson.episodes
            self.updates += updates
            races, race_moves = races + count, race_moves + moves
            progress(self.done / self.episodes)
        return race_moves / races if races else math.nan

    def state(self) -> dict[str, Any]:
        return {"costs": self._costs, "draws": self._draws, "counts": (self.done, self.updates)}

    def restore(self, state: Mapping[str, Any]) -> None:
        self._costs, self._draws = state["costs"], state["draws"]
        self.done, self.updates = state["counts"].tolist()

    def policies(self) -> Policies:
        greedy = self._costs.argmin(axis=1).astype(np.int8).reshape(-1, SPEEDS, SPEEDS)
        return [greedy] * len(self._course.track.starts)


def learn(job: Job, *, on_policy: bool) -> Trained:
    def master(course: Course, progress: Progress) -> Mastered:
        best = optimum(course.track, course.rules).mean
        learner = Learner(course, job.settings, job.seed, on_policy=on_policy)
        points = min(POINTS, learner.episodes)
        episodes = [learner.episodes * (point + 1) // points for point in range(points)]
        snapshot, rows = job.journal.snapshot(*course.track.grid), []
        if kept := snapshot.load():
            learner.restore(kept)
            rows = kept["rows"].tolist()
        for goal in episodes[len(rows) :]:
            moves = learner.advance_to(goal, progress)
            negligible = EXACT if goal == learner.episodes else ROUGH
            expected, _ = course.evaluate(learner.policies(), negligible)
            rows.append((moves, expected, learner.updates))
            snapshot.save_now_and_then(rows=rows, **learner.state())
        training, greedy, updates = zip(*rows, strict=True)
        curve = Curve(
            course.name,
            Column("episode", episodes, "Episodes"),
            (
                Column("expected_moves", greedy, "Greedy policy, expected"),
                Column("training_moves", training, "While learning, mean"),
                Column("updates", updates),
            ),
            "Moves from the start line to the finish",
            best,
        )
        return Mastered(learner.policies(), best, curve, learner.updates, learner.episodes)

    return on_each_track(job, master, "Give it more episodes.")
