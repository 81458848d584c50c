"""The referee's side of learning: it plays what the learner asks for, and counts the budget.

Lessons are stepped by rounded actions, as a world is, so a replay's actions give them again.
"""

import json
import struct
from abc import ABC, abstractmethod
from dataclasses import replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Discipline, Json
from simulation.layout import Channel
from simulation.learning.task import IS_OVER, MISTAKE, RETURN
from simulation.results import MatchSpec
from simulation.schooling.curriculum import WEIGHT_STEPS
from simulation.schooling.episodes import Episodes
from simulation.schooling.network import Network
from simulation.schooling.rules import (
    RESTART_TICKS,
    WEIGHTS,
    curve_ticks,
    least_trial_ticks,
    mode_of,
)
from simulation.schooling.syllabus import syllabus_for
from simulation.scoring.runs import LEARNING_CURVE
from simulation.seats.codec import observation_size
from simulation.seeds import derive_seed
from simulation.world import Outcome

DECIMALS = 3
_TOLD = struct.Struct("=d4q")  # as `RESULT` and `FEEDBACK` both are


class Lessons(ABC):
    """To a `Recording`, it is a world of one seat that draws nothing."""

    channels: tuple[Channel, ...] = ()
    frame_rows = 0
    episode = 0
    network: Network | None = None  # where it, and not the learner, takes the exam

    def __init__(self, discipline: Discipline, spec: MatchSpec) -> None:
        """`spec` has all the rules."""
        self._syllabus = syllabus = syllabus_for(discipline, spec.venue, spec.rules)
        self._seed, self._rules, self.mode = spec.seed, spec.rules, mode_of(spec.rules)
        self.tick_seconds = discipline.tick_seconds
        self.sensors = syllabus.curriculum.sensors(self.mode, discipline.sensors(spec.rules))
        self.controls = syllabus.curriculum.controls(self.mode, discipline.controls)
        self.info = syllabus.curriculum.info(spec.rules)
        self.observation = memoryview(bytearray(observation_size(self.sensors)))
        self.active = np.ones(1, np.bool_)
        self.ticks_left = self._budget = int(spec.rules["budget"])
        self._runs = 0
        self._curve: list[float] = []
        self._curve_ticks = curve_ticks(self._budget)

    @abstractmethod
    def begin(self, setup: Json) -> None:
        """Fill the first observation, for a learner with these settings."""

    @abstractmethod
    def step(self, actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
        """False when the lessons are over."""

    def draw(self, frame: NDArray[np.int32]) -> None:  # noqa: B027
        """A replay shows only the exam."""

    def retire(self, seat: int) -> None:
        self.active[seat] = False

    def state_bytes(self) -> bytes:
        return json.dumps(self._measures()).encode()

    def added_to(self, exam: Outcome) -> Outcome:
        return replace(exam, measures=exam.measures | self._measures())

    def _measures(self) -> Json:
        return {
            "learning_ticks": self._budget - self.ticks_left,
            "learning_runs": self._runs,
            LEARNING_CURVE: list(self._curve),
        }

    def _begin_run(self, episodes: Episodes) -> None:
        episodes.begin(derive_seed(self._seed, "lesson", self._runs, bits=64))
        self._runs += 1

    def _charge(self, ticks: int) -> int:
        charged = min(ticks, self.ticks_left)
        self.ticks_left -= charged
        return charged

    def _is_point_due(self) -> bool:
        done, spent = len(self._curve), self._budget - self.ticks_left
        return done < len(self._curve_ticks) and self._curve_ticks[done] <= spent

    def _plot(self, score: float) -> None:
        while self._is_point_due():
            self._curve.append(round(score, DECIMALS) + 0.0)


class Trials(Lessons):
    """A step is a trial of some weights. When a point of the curve is due, it is instead the
    learner's best weights, which sit the exam without its being told how they did."""

    network: Network

    def __init__(self, discipline: Discipline, spec: MatchSpec) -> None:
        super().__init__(discipline, spec)
        self.network = Network(self._syllabus, spec.seed)
        self._episodes = Episodes(self._syllabus.task, discipline.seat_setup({}))
        self._examined: tuple[bytes, float] = b"", 0.0

    def begin(self, setup: Json) -> None:
        self._tell()

    def step(self, actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
        np.divide(actions[0, :-2], WEIGHT_STEPS, out=self.network.weights)
        if self._is_point_due():
            self._plot(self._mock_exam())
            self._tell()
            return self.ticks_left > 0
        asked, until_mistake = actions[0, -2:].tolist()
        episodes, syllabus = self._episodes, self._syllabus
        self._begin_run(episodes)
        most = min(asked or self.ticks_left, self.ticks_left)
        ticks = self.network.drive(episodes, most, until_mistake=bool(until_mistake))
        self._tell(
            syllabus.trial_score(episodes.state, episodes.report[0]),
            self._charge(max(ticks, least_trial_ticks(self._budget))),
            syllabus.has_finished(episodes.state),
        )
        return True

    def _tell(self, score: float = 0.0, ticks: int = 0, finished: bool = False) -> None:
        told = score, ticks, finished, self.ticks_left, self._is_point_due()
        _TOLD.pack_into(self.observation, 0, *told)

    def _mock_exam(self) -> float:
        if (weights := self.network.weights.tobytes()) != self._examined[0]:
            episodes, scores = self._episodes, []
            episodes.begin(self._seed)
            for episode in range(self._rules.get("episodes", 1)):
                if episode:
                    episodes.begin_next()
                self.network.drive(episodes, self._rules["ticks"])
                scores.append(self._syllabus.task.outcomes(episodes.state)[0].score)
            self._examined = weights, fmean(scores)
        return self._examined[1]


class Drives(Lessons):
    """A step is a tick of driving, or a restart. The learner is shown the end of an episode, and
    whatever it answers to that is a restart. The curve is its pace between two points, since a
    mock exam would be driving outside the budget."""

    def begin(self, setup: Json) -> None:
        self._episodes = Episodes(self._syllabus.task, setup)
        self._report = self._episodes.report[0].data
        self._sensed_bytes = len(self.observation) - _TOLD.size
        self._driven, self._reward, self._finishes = 0, 0.0, 0
        self._restart()

    def step(self, actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
        if self._has_ended or actions[0, -1]:
            self._charge(RESTART_TICKS)
            if self.ticks_left:
                self.episode += 1
                self._restart()
        else:
            self._charge(1)
            self._drive(actions[:, :-1])
        if self._is_point_due():
            self._plot(self._syllabus.pace(max(self._driven, 1), self._reward, self._finishes))
            self._driven, self._reward, self._finishes = 0, 0.0, 0
        return self.ticks_left > 0

    def _restart(self) -> None:
        self._begin_run(self._episodes)
        observations = self._episodes.state.observations
        self._sensed = observations.view(np.uint8).reshape(-1)[: self._sensed_bytes].data
        self._has_ended = False
        self._tell(0.0, mistake=False, finished=False)

    def _drive(self, actions: NDArray[np.int16]) -> None:
        report = self._report
        before = report[RETURN]
        self._has_ended = not self._episodes.advance(actions) or bool(report[IS_OVER])
        finished = self._has_ended and self._syllabus.has_finished(self._episodes.state)
        reward = report[RETURN] - before
        self._driven += 1
        self._reward += reward
        self._finishes += finished
        self._tell(reward, mistake=bool(report[MISTAKE]), finished=finished)

    def _tell(self, reward: float, *, mistake: bool, finished: bool) -> None:
        self.observation[: self._sensed_bytes] = self._sensed
        told = reward, mistake, finished, self._has_ended, self.ticks_left
        _TOLD.pack_into(self.observation, self._sensed_bytes, *told)


def lessons_for(discipline: Discipline, spec: MatchSpec) -> Lessons:
    return (Trials if mode_of(spec.rules) == WEIGHTS else Drives)(discipline, spec)
