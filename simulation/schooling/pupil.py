"""A seat whose controller takes its lessons before the first tick. The match is then its exam."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.actions import clampings, control_table, round_actions
from simulation.discipline import Json
from simulation.layout import described
from simulation.packing import pack
from simulation.recording import Recording
from simulation.schooling.lessons import Lessons
from simulation.seats.base import Briefing, ControllerFailure, Printed, Seat, SeatReport
from simulation.seats.limits import Limits
from simulation.seats.stamps import BEFORE_START
from simulation.seeds import derive_seed


class PupilSeat:
    def __init__(self, seat: Seat, lessons: Lessons, check: Callable[[], None]) -> None:
        """`check` is called now and then during the lessons, and may raise to abandon them."""
        self._seat, self.lessons = seat, lessons
        self.chunks: list[bytes] = []  # of its actions in the lessons, packed
        self.recording = Recording(lessons, lessons, self._keep, on_batch=lambda _: check())
        self.wall_seconds = 0.0
        self._controls = control_table(lessons.controls)
        self._wanted = np.full((1, len(self._controls)), np.nan)
        self._action = self._wanted.data.cast("B")
        self._clamped_counts = np.zeros(self._wanted.shape, np.int64)

    def _keep(self, actions: NDArray[np.int16], _: NDArray[np.int32]) -> None:
        self.chunks.append(pack(actions, [False] * actions.shape[2]))

    def open(self, briefing: Briefing) -> dict[str, Any]:
        lessons = self.lessons
        self._declarations = () if lessons.network else briefing.declarations
        return self._seat.open(
            replace(
                briefing,
                sensors=lessons.sensors,
                controls=lessons.controls,
                declarations=self._declarations,
                learning=lessons.mode,
            )
        )

    def reset(self, info: dict[str, Any]) -> None:
        lessons = self.lessons
        info = info | described(lessons.sensors, lessons.controls) | {"learning": lessons.info}
        if not self.recording.is_over:
            started = time.perf_counter()
            try:
                self._learn(info)
            except ControllerFailure as failure:
                when = f"while learning, with {lessons.ticks_left:,} ticks of the budget left"
                raise _explained(failure, when) from failure
            finally:
                self.wall_seconds = time.perf_counter() - started
            lessons.observation[:] = bytes(len(lessons.observation))
        if not lessons.network:
            # Episodes are counted on, so that a learner is told of episode 0 only once.
            episode = lessons.episode + 1 + info["episode"]
            exam = {"episode": episode, "learning": lessons.info | {"is_exam": True}}
            self._seat.reset(info | exam)

    def _learn(self, info: Json) -> None:
        seat, lessons, recording = self._seat, self.lessons, self.recording
        lessons.begin({name: info[name] for name in self._declarations})
        episode = -1
        while not recording.is_over:
            if episode != lessons.episode:
                episode = lessons.episode
                seed = derive_seed(info["seed"], "lesson", episode)
                seat.reset(info | {"episode": episode, "seed": seed})
            seat.act(recording.ticks, lessons.observation, self._action)
            round_actions(
                self._wanted, self._controls, recording.next_actions, self._clamped_counts
            )
            recording.step()

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        lessons, first_tick = self.lessons, self.recording.ticks
        if network := lessons.network:
            network.decide(observation)
            action[:] = network.wanted
            return
        lessons.observation[: len(observation)] = observation
        try:
            self._seat.act(first_tick + tick, lessons.observation, self._action)
        except ControllerFailure as failure:
            when = f"in the exam, which began at its tick {first_tick}"
            raise _explained(failure, when) from failure
        action[:] = self._action[: len(action)]

    def last_act_seconds(self) -> float:
        return self._seat.last_act_seconds()

    def close(self) -> SeatReport:
        report = self._seat.close()
        clamped = clampings(self.lessons.controls, self._clamped_counts[0])
        return replace(
            report,
            warnings=(*report.warnings, *(f"{each} while learning" for each in clamped)),
            printed=self._by_exam_tick(report.printed),
        )

    def _by_exam_tick(self, printed: Printed) -> Printed:
        """The end of what it printed while learning comes before the start."""
        first = self.recording.ticks + (not self.recording.is_over)
        before = "".join(text for tick, text in printed if tick < first)
        during = tuple((tick - first, text) for tick, text in printed if tick >= first)
        return ((BEFORE_START, before[-Limits.kept_output_bytes :]), *during) if before else during


def _explained(failure: ControllerFailure, when: str) -> ControllerFailure:
    return ControllerFailure(failure.verdict, f"{failure.explanation} ({when})")
