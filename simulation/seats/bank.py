"""A controller's account of CPU time, kept from readings of its process's CPU clock."""

from array import array

import numpy as np

from simulation.seats.base import ControllerFailure, Verdict
from simulation.seats.limits import Limits
from simulation.seats.patience import no_answer

_WARNING_SHARE = 0.75


class TimeBank:
    """It starts with `bank_seconds`, gains `tick_seconds` a tick, and pays for each tick's CPU time
    less the hand-over. A tick only appends a reading; sums are done when `due_ns` is passed."""

    def __init__(self, limits: Limits, hand_over_ns: int) -> None:
        self._limits = limits
        self._hand_over_ns = hand_over_ns
        self._costs = array("f")  # seconds, per tick
        self._spent = 0.0
        self._ran_low = False
        self._ran_out = False
        self._last_ns = 0
        self.readings: list[int] = []
        self.due_ns = 0  # no limit can be passed before the clock shows this

    def resume(self, now_ns: int) -> None:
        """Leave out the time since the last tick, which was spent on starting."""
        self._enter_readings()
        self._last_ns = now_ns
        self.due_ns = 0

    def settle(self, tick: int) -> None:
        self._enter_readings()
        self._ran_low |= self._balance() < _WARNING_SHARE * self._limits.bank_seconds
        self._check(tick, self._balance())
        most = self._limits.answer_seconds
        # Asked by the relay, it may have finished this while the referee waited for another.
        if self._costs and self._costs[-1] > most:
            raise no_answer(most, tick)
        self.due_ns = self._last_ns + int(1e9 * min(self._balance(), most))

    def settle_unfinished(self, tick: int, now_ns: int) -> float:
        """Check a tick that has no answer yet, and give the CPU time that it has taken so far."""
        self._enter_readings()
        running = (now_ns - self._last_ns) / 1e9
        balance = self._balance() + self._limits.tick_seconds - running
        if balance < 0:
            self.readings.append(now_ns)
            self._enter_readings()
        self._check(tick, balance)
        return running

    def _enter_readings(self) -> None:
        if self.readings:
            elapsed_ns = np.diff(np.array([self._last_ns, *self.readings]))
            costs = np.maximum(elapsed_ns - self._hand_over_ns, 0) / 1e9
            self._costs.frombytes(costs.astype(np.float32).tobytes())
            self._spent += float(costs.sum())
            self._last_ns = self.readings[-1]
            self.readings.clear()

    def _balance(self) -> float:
        limits = self._limits
        return limits.bank_seconds + len(self._costs) * limits.tick_seconds - self._spent

    def _check(self, tick: int, balance: float) -> None:
        if balance < 0:
            self._ran_out = True
            raise ControllerFailure(
                Verdict.OUT_OF_TIME, f"the time bank was empty at tick {tick}; {self._statement()}"
            )

    def last_tick_seconds(self) -> float:
        self._enter_readings()
        return self._costs[-1]

    def figures(self) -> tuple[float, float | None, float | None]:
        """The CPU seconds of all ticks, of a typical one and of the worst."""
        self._enter_readings()
        if not self._costs:
            return 0.0, None, None
        costs = np.sort(self._costs)
        return self._spent, float(costs[len(costs) // 2]), float(costs[-1])

    def warnings(self) -> tuple[str, ...]:
        """Also when a short match ends long before the bank would."""
        _, typical, _ = self.figures()
        is_slow = self._ran_low or (typical or 0) > self._limits.tick_seconds
        if self._ran_out or not is_slow:
            return ()
        return (f"Slow: the time bank was running down; {self._statement()}",)

    def _statement(self) -> str:
        _, typical, worst = self.figures()
        return (
            f"the budget is {self._limits.bank_seconds:g} s plus {_ms(self._limits.tick_seconds)} "
            f"a tick, a typical tick took {_ms(typical)} and the worst {_ms(worst)}"
        )


def _ms(seconds: float | None) -> str:
    return f"{float(f'{1000 * (seconds or 0):.3g}'):g} ms"
