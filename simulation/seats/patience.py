"""How long the referee waits for a controller that computes, sleeps or keeps its keeper busy."""

import time

from simulation.sandbox.launcher import Lodging
from simulation.sandbox.linux import cpu_clock
from simulation.seats.base import ControllerFailure, Verdict
from simulation.seats.diagnosis import moment
from simulation.seats.limits import Limits


def no_answer(seconds: float, tick: int | None) -> ControllerFailure:
    return ControllerFailure(Verdict.NOT_RESPONDING, f"No answer for {seconds:g} s {moment(tick)}")


class Patience:
    """Sleep is sampled at each nudge, not timed, so that waiting for a busy core never counts."""

    def __init__(self, limits: Limits, cell: Lodging) -> None:
        self._limits = limits
        self._cell = cell
        self._keeper_seconds = 0.0
        self._idle_now = 0.0  # in this request
        self._idle_in_all = 0.0  # in all ticks
        self._resetting = 0.0  # in all resets but the first

    def begin_request(self) -> None:
        self._idle_now = 0.0

    def charge_reset(self, episode: int, computing_seconds: float) -> None:
        """Call when the reset for an episode after the first has been answered."""
        self._resetting += computing_seconds + self._idle_now
        most = self._limits.later_resets_seconds
        if self._resetting > most + episode * self._limits.tick_seconds:
            raise ControllerFailure(
                Verdict.OUT_OF_TIME,
                f"reset had taken over {most:g} s in all by episode {episode}; what is the same "
                'in every episode can be worked out once, when info["episode"] is 0',
            )

    def check(self, tick: int | None, computing_seconds: float, nudge_seconds: float) -> None:
        limits = self._limits
        keeper_seconds = time.clock_gettime(cpu_clock(self._cell.keeper_pid))
        asleep = nudge_seconds if nudge_seconds and self._cell.is_asleep() else 0.0
        # The keeper cannot nudge while it works for the controller, so sampling would miss that.
        idle = max(asleep, keeper_seconds - self._keeper_seconds)
        self._keeper_seconds = keeper_seconds

        self._idle_now += idle
        most = limits.start_seconds if tick is None else limits.answer_seconds
        if computing_seconds + self._idle_now > most:
            raise no_answer(most, tick)
        if tick is None:
            return
        self._idle_in_all += idle
        if self._idle_in_all > limits.bank_seconds + tick * limits.tick_seconds:
            raise ControllerFailure(
                Verdict.NOT_RESPONDING,
                f"Asleep or waiting on files for {self._idle_in_all:.1f} s in all by tick {tick}; "
                "the race waits for every answer, so there is no need to sleep",
            )
