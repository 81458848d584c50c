"""Trials as real matches, in worker processes: for controllers that cannot be compiled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from itertools import islice, starmap
from typing import Any, TypeVar, cast

import numpy as np

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.match import play
from simulation.processes import pool_of
from simulation.records import record_of
from simulation.results import MatchResult, MatchSpec
from simulation.seats.base import Briefing, MatchStopped, Seat
from simulation.seats.choice import python_seat
from simulation.training.policy import Player
from simulation.training.trials import Rollout, Trial, Watch

T = TypeVar("T")

_AT_A_TIME = 1024  # each holds its entries in memory


@dataclass(frozen=True)
class LineUp:
    spec: MatchSpec
    entries: tuple[Entry, ...]
    watched_seat: int = 0
    watch: Watch | None = None


def play_matches(
    discipline: str,
    pairs: Sequence[tuple[Trial, Player]],
    watch: Watch | None,
    *,
    workers: int,
    trusted: bool,
) -> list[Rollout]:
    def line_up(trial: Trial, candidate: Player) -> LineUp:
        entries = tuple(each.family.entry(each.parameters) for each in trial.line_up(candidate))
        spec = MatchSpec(discipline, trial.venue, trial.rules, trial.seed, ("",) * len(entries))
        return LineUp(spec, entries, trial.seat, watch)

    return _on_workers(_rollout, starmap(line_up, pairs), workers, trusted)


def play_line_ups(line_ups: Iterable[LineUp], *, workers: int, trusted: bool) -> list[MatchResult]:
    return [match for match, _ in _on_workers(_play, iter(line_ups), workers, trusted)]


def _on_workers(
    work: Callable[[LineUp, bool], T], line_ups: Iterator[LineUp], workers: int, trusted: bool
) -> list[T]:
    done: list[T] = []
    try:
        with pool_of(workers) as pool:
            while batch := list(islice(line_ups, _AT_A_TIME)):
                done += pool.map(work, batch, [trusted] * len(batch))
    except BrokenProcessPool as error:
        if trusted:
            raise BadInput(
                "A controller ended the process that it ran in. Train without trusted=true."
            ) from error
        raise
    return done


def _rollout(line_up: LineUp, trusted: bool) -> Rollout:
    match, tally = _play(line_up, trusted)
    own = match.results[line_up.watched_seat]
    return Rollout(own.outcome, match.ticks, own.failure is not None, tally, detail=own.detail)


def _play(line_up: LineUp, trusted: bool, *, may_try_again: bool = True) -> tuple[MatchResult, Any]:
    """With the watch's tally."""
    seats = [python_seat(entry, trusted=trusted) for entry in line_up.entries]
    watch, watched = line_up.watch, line_up.watched_seat
    tally = np.zeros(watch.size if watch else 0)
    if watch:
        seats[watched] = cast(Seat, _Watched(seats[watched], watch, tally))
    match = play(line_up.spec, seats)
    verdicts = [each.failure.verdict for each in match.results if each.failure]
    if may_try_again and any(verdict.may_be_our_fault for verdict in verdicts):
        return _play(line_up, trusted, may_try_again=False)
    return match, tally


class _Watched:
    """It sees each tick's readings as the next begins, and so misses those of the last."""

    def __init__(self, seat: Seat, watch: Watch, tally: Any) -> None:
        self._seat, self._tally = seat, tally
        self._function, self._limits = watch.compiled, np.array(watch.limits, np.float64)

    def open(self, briefing: Briefing) -> dict[str, Any]:
        self._layout = record_of(briefing.sensors)
        return self._seat.open(briefing)

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        (obs,) = np.frombuffer(observation, self._layout)
        if tick and not self._function(obs, self._tally, self._limits):
            raise MatchStopped
        self._seat.act(tick, observation, action)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._seat, name)
