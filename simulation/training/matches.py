"""Trials as real matches, in worker processes: for controllers that cannot be compiled."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.match import play
from simulation.results import MatchSpec
from simulation.seats.base import Briefing, MatchStopped, Seat
from simulation.seats.choice import python_seat
from simulation.seats.libraries import numpy_environment
from simulation.training.policy import Player
from simulation.training.trials import Rollout, Trial, Watch

_IDLE_S = 30  # after which a worker ends, even if this process was killed
_AT_A_TIME = 1024  # each holds its entries in memory


@dataclass(frozen=True)
class _Order:
    spec: MatchSpec
    entries: tuple[Entry, ...]
    seat: int
    watch: Watch | None
    trusted: bool


def play_matches(
    discipline: str,
    pairs: Sequence[tuple[Trial, Player]],
    watch: Watch | None,
    *,
    workers: int,
    trusted: bool,
) -> list[Rollout]:
    # Unlike the standard library's pool, loky's does not run the user's script again.
    from loky import BrokenProcessPool, get_reusable_executor

    def order(trial: Trial, candidate: Player) -> _Order:
        entries = tuple(each.family.entry(each.parameters) for each in trial.line_up(candidate))
        spec = MatchSpec(discipline, trial.venue, trial.rules, trial.seed, ("",) * len(entries))
        return _Order(spec, entries, trial.seat, watch, trusted)

    environment = numpy_environment() | {"PYTHONHASHSEED": "0"}  # as in the sandbox
    pool = get_reusable_executor(
        workers, timeout=_IDLE_S, initializer=_leave_ctrl_c_to_parent, env=environment
    )
    rollouts: list[Rollout] = []
    try:
        for first in range(0, len(pairs), _AT_A_TIME):
            rollouts += pool.map(_play, [order(*pair) for pair in pairs[first:][:_AT_A_TIME]])
    except BaseException as error:
        pool.shutdown(kill_workers=True)
        if trusted and isinstance(error, BrokenProcessPool):
            raise BadInput(
                "A controller ended the process that it ran in. Train without trusted=true."
            ) from error
        raise
    return rollouts


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(order: _Order, *, may_try_again: bool = True) -> Rollout:
    seats = [python_seat(entry, trusted=order.trusted) for entry in order.entries]
    tally = np.zeros(order.watch.size if order.watch else 0)
    if order.watch:
        seats[order.seat] = cast(Seat, _Watched(seats[order.seat], order.watch, tally))
    match = play(order.spec, seats)
    verdicts = [each.failure.verdict for each in match.results if each.failure]
    if may_try_again and any(verdict.may_be_our_fault for verdict in verdicts):
        return _play(order, may_try_again=False)
    own = match.results[order.seat]
    return Rollout(own.outcome, match.ticks, own.failure is not None, tally, own.detail)


class _Watched:
    """It sees each tick's readings as the next begins, and so misses those of the last."""

    def __init__(self, seat: Seat, watch: Watch, tally: Any) -> None:
        self._seat, self._tally = seat, tally
        self._function, self._limits = watch.compiled, np.array(watch.limits, np.float64)

    def open(self, briefing: Briefing) -> dict[str, Any]:
        self._layout = np.dtype([(each.name, each.dtype, each.shape) for each in briefing.sensors])
        return self._seat.open(briefing)

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        (obs,) = np.frombuffer(observation, self._layout)
        if tick and not self._function(obs, self._tally, self._limits):
            raise MatchStopped
        self._seat.act(tick, observation, action)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._seat, name)
