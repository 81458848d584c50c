"""Value iteration: the least expected number of moves, and the policy that takes them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput
from simulation.racetrack import sweeps
from simulation.racetrack.rules import Rules
from simulation.racetrack.state import ACTIONS, AX, AY, COAST, MAX_SPEED, SPEEDS
from simulation.racetrack.sweeps import FIRST, OVER, VELOCITIES
from simulation.racetrack.track import Track
from simulation.records import Records

TOLERANCE = 1e-10
MAX_UPDATES = 2 * 10**9  # of a state, in one solving
_UPDATES_PER_CALL = 1000  # take as long as calling a kernel
NO_REGRET = 1e-7  # actions that differ by less are equally good
_NEVER = 1e200  # moves: more than any race that can be solved


class _Model:
    """The states that a car can reach, and where each action takes it."""

    def __init__(self, track: Track, rules: Rules) -> None:
        self.track, self.failure = track, rules.failure
        size = FIRST + len(track.places) * VELOCITIES
        start_slots = self._slots(track.starts[:, 0], track.starts[:, 1], 0, 0)
        is_found, leads_to = np.zeros(size, np.bool_), np.full(size, -1, np.int32)
        sweeps.explore(
            *(track.cells, track.places, track.numbers, rules.crash == "restart"),
            *(start_slots, np.empty(size, np.int32), is_found, leads_to),
        )
        self.slots = np.flatnonzero(is_found)
        self._state_of = np.zeros(size, np.uint32)
        self.successors = np.zeros((len(self.slots), ACTIONS), np.uint32)
        sweeps.link(self.slots, leads_to, self._state_of, self.successors)
        self.start_states = self._state_of[start_slots]
        self._updates = 0

    def _slots(self, x: NDArray, y: NDArray, vx: NDArray | int, vy: NDArray | int) -> NDArray:
        return sweeps.slot_of.py_func(self.track.numbers[y, x].astype(np.int64), vx, vy)  # type: ignore[attr-defined]

    def states(self, x: NDArray, y: NDArray, vx: NDArray | int, vy: NDArray | int) -> NDArray:
        """`OVER` for those that cannot be reached."""
        return self._state_of[self._slots(x, y, vx, vy)]

    def by_slot(self, per_state: NDArray, elsewhere: float) -> NDArray:
        spread = np.full(len(self._state_of), elsewhere, per_state.dtype)
        spread[self.slots] = per_state
        return spread[FIRST:].reshape(-1, SPEEDS, SPEEDS)

    def count_sweep(self) -> None:
        self._updates += len(self.slots) + _UPDATES_PER_CALL
        if self._updates > MAX_UPDATES:
            raise BadInput(
                "The optimum of this track cannot be found in reasonable time under these rules. "
                "Use a lower failure probability, fewer start cells or a smaller track."
            )


@dataclass(frozen=True)
class Solution:
    """The optimum for races from some of a track's start cells."""

    starts: list[int]  # rows of `Track.starts`
    moves: list[float]  # from each of them
    changes: list[float]  # the largest of each sweep
    estimates: list[float]  # of the mean of `moves`, after each sweep
    _model: _Model
    _values: NDArray[np.float64]  # per state, less `_base`
    _base: float = 0.0

    @property
    def states(self) -> int:
        return len(self._values) - FIRST

    def values(self) -> NDArray[np.float64]:
        """[place, vy + 5, vx + 5]: the moves still to come. NaN where no car can be."""
        return self._model.by_slot(self._values + self._base, np.nan)

    def values_at_rest(self) -> NDArray[np.float64]:
        places = self._model.track.places
        states = self._model.states(places[:, 0], places[:, 1], 0, 0)
        return np.where(states == OVER, np.nan, self._values[states] + self._base)

    def policy(self) -> NDArray[np.int8]:
        """[place, vy + 5, vx + 5]: the number of a best action."""
        best = self._values[self._model.successors].argmin(axis=1)
        return self._model.by_slot(best.astype(np.int8), COAST)

    def regrets(self, seen: Records, actions: NDArray[np.int16]) -> NDArray[np.float64]:
        """Q*(s, a) - V*(s) for each observation and the action taken on it."""
        states = self._model.states(seen["x"], seen["y"], seen["vx"], seen["vy"])
        choices = self._values[self._model.successors[states]]
        chosen = choices[np.arange(len(states)), COAST + 3 * actions[:, AY] + actions[:, AX]]
        regrets = (1 - self._model.failure) * (chosen - choices.min(axis=1))
        return np.where(regrets < NO_REGRET, 0.0, regrets)


def solve(track: Track, rules: Rules, tolerance: float = TOLERANCE) -> Iterator[Solution]:
    """One solution for all start cells or, where a crash restarts the race, one for each.
    Sweeps end when none changes a value by more than `tolerance`."""
    model = _Model(track, rules)
    # Values fall to the optimum far sooner than they rise to it, so they start high.
    ample_moves = (int(track.distances.max()) + MAX_SPEED) / (1 - rules.failure)
    solver = _solve_restarting if rules.crash == "restart" else _solve_stopping
    return solver(model, ample_moves, tolerance)


def _solve_stopping(model: _Model, ample_moves: float, tolerance: float) -> Iterator[Solution]:
    values = np.full(len(model.slots), ample_moves)
    values[:FIRST] = 0
    changes: list[float] = []
    estimates: list[float] = []
    while not changes or changes[-1] > tolerance:
        model.count_sweep()
        changes.append(sweeps.sweep(model.successors, model.failure, values))
        moves = values[model.start_states].tolist()
        estimates.append(math.fsum(moves) / len(moves))
    yield Solution(list(range(len(moves))), moves, changes, estimates, model, values)


def _solve_restarting(model: _Model, ample_moves: float, tolerance: float) -> Iterator[Solution]:
    """A race is attempts from the start until one finishes, so it takes the moves of an attempt
    over its chance of finishing. Each start cell begins with the last one's policy."""
    attempts = np.zeros((len(model.slots), 2))
    attempts[FIRST:, 0], attempts[OVER, 1] = ample_moves, 1.0
    for start, state in enumerate(model.start_states):
        values, changes, estimates = np.empty(len(attempts)), list[float](), list[float]()
        race_moves = _NEVER
        while True:
            moves, chance = attempts[state].tolist()
            before, race_moves = race_moves, min(moves / chance, _NEVER) if chance else race_moves
            estimates.append(race_moves)
            if changes and changes[-1] <= tolerance:
                if race_moves == _NEVER:
                    raise BadInput("At this failure probability, no car would ever finish here.")
                if abs(race_moves - before) <= tolerance * race_moves:
                    break
            model.count_sweep()
            changes.append(
                sweeps.sweep_attempts(model.successors, model.failure, race_moves, attempts, values)
            )
        yield Solution([start], [race_moves], changes, estimates[1:], model, values, before)


@dataclass(frozen=True)
class Optimum:
    per_start: tuple[float, ...]
    value_map: NDArray[np.float64]  # [y, x]: from rest, over all start cells; NaN where none is
    states: int

    @property
    def mean(self) -> float:
        return math.fsum(self.per_start) / len(self.per_start)


@lru_cache(maxsize=16)
def optimum(track: Track, rules: Rules) -> Optimum:
    per_start: list[float] = []
    at_rest = []
    for solution in solve(track, rules):
        per_start += solution.moves
        at_rest.append(solution.values_at_rest())
    value_map = np.full(track.cells.shape, np.nan)
    value_map[track.places[:, 1], track.places[:, 0]] = sum(at_rest) / len(at_rest)
    return Optimum(tuple(per_start), value_map, solution.states)
