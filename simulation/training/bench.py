"""One trial, set up once and then played by one candidate after another."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from simulation.actions import control_table
from simulation.learning.mapping import sensor_layout
from simulation.learning.task import FACTS, BaseTask
from simulation.match import info_for
from simulation.pinning import Pin, State, machine_code, members_of, signature_for
from simulation.results import MatchSpec
from simulation.training import loop
from simulation.training.policy import Policy
from simulation.training.space import Vector
from simulation.training.trials import Rollout, Trial, Watch


class Bench:
    """For one thread. The candidates are all of one policy, and every rival is of some policy."""

    def __init__(self, task: BaseTask, trial: Trial, policy: Policy, watch: Watch | None) -> None:
        self._task, self._seat = task, trial.seat
        discipline, players = task.discipline, trial.line_up(policy.player)
        policies = [cast(Policy, player.family) for player in players]
        setups = [discipline.seat_setup(each.declared(discipline)) for each in policies]
        self._state = state = task.start(trial.seed, setups)
        self._loop = run = _new_loop(task, state, watch)
        self._pins = Pin(state), Pin(run)

        spec = MatchSpec(discipline.name, trial.venue, trial.rules, trial.seed, ("",) * task.seats)
        sensors = sensor_layout(task)
        action = np.dtype([(each.name, "f8", each.shape) for each in discipline.controls])
        self._held: list[tuple[NDArray[Any], ...]] = []
        for seat, (each, player) in enumerate(zip(policies, players, strict=True)):
            first = each.first_memory(info_for(discipline, spec, seat, setups[seat]))
            parameters = np.zeros(each.layout.itemsize // 8)
            parameters[: len(player.parameters)] = player.parameters
            held = parameters, first.copy(), first, state.observations[seat : seat + 1]
            self._held.append(held)
            code = each.machine_code(first.dtype, sensors, action)
            run.seats[seat] = code, *(array.ctypes.data for array in held), first.nbytes

        kernels, signature = task.kernels(), signature_for(state, run.rounded, run.report)
        run.plan[0] = (
            *(
                machine_code(each, signature) if each else 0
                for each in (kernels.advance, kernels.sense)
            ),
            _watch_code(watch, sensors) if watch else 0,
            self._pins[0].address,
            trial.seat,
            FACTS + task.facts.index(task.episode_fact) if task.episode_fact else 0,
        )
        self._play = cast(Any, loop.play).compile(signature_for(run))
        changing = [
            *_own_arrays(state, task.start(trial.seed, setups)),
            run.report,
            run.tally,
            run.ticks,
        ]
        self._beginning = [(array, array.copy()) for array in map(_as_bytes, changing)]

    def play(self, parameters: Vector, check: Callable[[], None]) -> Rollout:
        """`check` may raise, to give up."""
        for array, first in self._beginning:
            array[...] = first
        held = self._held[self._seat][0]
        held[: len(parameters)], held[len(parameters) :] = parameters, 0
        while (ending := self._play(self._pins[1].address)) not in {loop.ENDED, self._seat}:
            check()
            if ending != loop.GOING:
                raise RivalFailed
        outcome = self._task.outcomes(self._state)[self._seat]
        run, memory = self._loop, self._held[self._seat][1]
        (kept,) = _as_bytes(memory).copy().view(memory.dtype)
        return Rollout(outcome, int(run.ticks[0]), ending == self._seat, run.tally.copy(), kept)


class RivalFailed(Exception):
    """Only the match loop knows how a match goes on from there."""


def _new_loop(task: BaseTask, state: State, watch: Watch | None) -> loop.Loop:
    controls = control_table(task.discipline.controls)
    by_control = task.seats, len(controls)
    return loop.Loop(
        plan=np.zeros(1, loop.PLAN),
        seats=np.zeros(task.seats, loop.SEAT),
        controls=controls,
        limits=np.array(watch.limits if watch else (), np.float64),
        active=state.active,
        wanted=np.zeros(by_control),
        rounded=np.zeros(by_control, np.int16),
        clamped_counts=np.zeros(by_control, np.int64),
        report=np.zeros((task.seats, FACTS + len(task.facts))),
        tally=np.zeros(watch.size if watch else 0),
        ticks=np.zeros(1, np.int64),
    )


def _watch_code(watch: Watch, sensors: np.dtype) -> int:
    return machine_code(watch.compiled, (numba.from_dtype(sensors), *[numba.float64[::1]] * 2))


def _own_arrays(state: State, other: State) -> list[NDArray[Any]]:
    """Those that two states share never change."""
    pairs = zip(members_of(state), members_of(other), strict=True)
    return [a for a, b in pairs if isinstance(a, np.ndarray) and not np.may_share_memory(a, b)]


def _as_bytes(array: NDArray[Any]) -> NDArray[Any]:
    """NumPy copies records field by field, which takes as long as a hundred ticks."""
    return array.view(np.uint8) if array.dtype.names else array
