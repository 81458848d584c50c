"""The standard network, and the kernels in which it drives."""

import random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.actions import control_table, round_actions
from simulation.kernel import kernel, parallel_kernel
from simulation.learning.task import IS_OVER, MISTAKE
from simulation.pinning import Pin, call, machine_code, signature_for
from simulation.portable_math import clamp
from simulation.schooling.curriculum import HIDDEN_UNITS
from simulation.schooling.episodes import Episodes
from simulation.schooling.syllabus import BaseSyllabus, Floats
from simulation.seeds import derive_seed


class Wiring(NamedTuple):
    sense: int  # machine code
    operate: int
    instruments: int  # an address
    weights: Floats
    # The network's nth input or output is the signal `wires[n]`, times `signs[n]`.
    wires: NDArray[np.int64]
    signs: Floats
    signals: Floats  # the discipline's inputs, then its outputs
    units: Floats  # the network's inputs, a 1, then its hidden units
    controls: Floats
    wanted: Floats
    rounded: NDArray[np.int16]
    clamped_counts: NDArray[np.int64]


@kernel
def _weighted(weights: Floats, first: int, units: Floats, count: int) -> float:
    total = 0.0
    for index in range(count):
        total += weights[first + index] * units[index]
    return total


@kernel
def _decide(pinned: Any, observation: int) -> None:
    wiring = pinned[0]
    units, signals = wiring.units, wiring.signals
    inputs = len(units) - HIDDEN_UNITS - 1
    call(wiring.sense, wiring.instruments, observation, signals)
    for index in range(inputs):
        units[index] = wiring.signs[index] * signals[wiring.wires[index]]
    first = 0
    for index in range(inputs + 1, len(units)):
        total = _weighted(wiring.weights, first, units, inputs + 1)
        units[index] = total / (1 + abs(total))
        first += inputs + 1
    for index in range(inputs, len(signals)):
        total = _weighted(wiring.weights, first, units, len(units))
        signals[wiring.wires[index]] = wiring.signs[index] * clamp(total, -1.0, 1.0)
        first += len(units)
    call(wiring.operate, wiring.instruments, signals, wiring.wanted[0])
    round_actions(wiring.wanted, wiring.controls, wiring.rounded, wiring.clamped_counts)


@parallel_kernel  # so that a long run keeps no worker from renewing its lease
def _drive(
    pinned: Any,
    advance: int,
    state: int,
    observation: int,
    report: Floats,
    most_ticks: int,
    until_mistake: bool,
) -> int:
    for tick in range(most_ticks):
        _decide(pinned, observation)
        going = call(advance, state, pinned[0].rounded, report)
        if not going or report[0, IS_OVER] or (until_mistake and report[0, MISTAKE]):
            return tick + 1
    return most_ticks


class Network:
    """Its inputs and outputs are wired in an order, and with signs, that follow from the match's
    seed. A search does not notice. Weights that were trained or worked out beforehand are lost."""

    def __init__(self, syllabus: BaseSyllabus, seed: int) -> None:
        curriculum, kind = syllabus.curriculum, type(syllabus)
        inputs, outputs = len(curriculum.inputs), len(curriculum.outputs)
        # Of a generator's methods, Python promises the same numbers in every release for this one.
        draw = random.Random(derive_seed(seed, "wiring", bits=256)).random
        wires = sorted(range(inputs + outputs), key=lambda wire: (wire >= inputs, draw()))
        controls = control_table(syllabus.discipline.controls)
        signals = np.zeros(inputs + outputs)
        self._instruments = Pin(instruments := syllabus.instruments())
        self.weights = np.zeros(curriculum.weight_count)
        wiring = Wiring(
            sense=machine_code(kind.sense, signature_for(instruments, 0, signals)),
            operate=machine_code(kind.operate, signature_for(instruments, signals, signals)),
            instruments=self._instruments.address,
            weights=self.weights,
            wires=np.array(wires, np.int64),
            signs=np.array([1.0 if draw() < 0.5 else -1.0 for _ in wires]),
            signals=signals,
            units=np.ones(inputs + 1 + HIDDEN_UNITS),
            controls=controls,
            wanted=np.full((1, len(controls)), np.nan),
            rounded=np.zeros((1, len(controls)), np.int16),
            clamped_counts=np.zeros((1, len(controls)), np.int64),
        )
        self._pin = Pin(wiring)
        self._decide = self._pin.bound(_decide, 0)
        self._drive = self._pin.bound(_drive, 0, 0, 0, wiring.wanted, 0, True)
        self.wanted, self.rounded = wiring.wanted.data.cast("B"), wiring.rounded

    def decide(self, observation: memoryview) -> None:
        """Fill `wanted` and `rounded` with its action."""
        self._decide(np.frombuffer(observation, np.uint8).ctypes.data)

    def drive(self, episodes: Episodes, most_ticks: int, *, until_mistake: bool = False) -> int:
        """Play the present episode, and give the ticks that it took."""
        observation = episodes.state.observations.ctypes.data
        arguments = episodes.advance_code, episodes.address, observation, episodes.report
        return int(self._drive(*arguments, most_ticks, until_mistake))
