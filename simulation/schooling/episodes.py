"""One car's episodes on one venue, stepped by the kernels of the discipline's `Task`."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Json
from simulation.learning.task import FACTS, BaseTask
from simulation.pinning import Pin, machine_code, signature_for


class Episodes:
    def __init__(self, task: BaseTask, setup: Json) -> None:
        self._task, self._setup = task, setup
        self.report = np.zeros((1, FACTS + len(task.facts)))
        self._no_action = np.zeros((1, sum(c.size for c in task.discipline.controls)), np.int16)
        self.begin(seed=0)
        self._kernels = task.kernels()
        self._signature = signature_for(self.state, self._no_action, self.report)
        self.advance_code = machine_code(self._kernels.advance, self._signature)
        self._advance = cast(Any, self._kernels.advance).compile(self._signature)

    def begin(self, seed: int) -> None:
        """The first episode of a match with this seed."""
        self.state = self._task.start(seed, [self._setup])
        self._pin = Pin(self.state)
        self.address = self._pin.address
        self.report[:] = 0

    def begin_next(self) -> None:
        """Where a match has many."""
        restart = cast(Any, self._kernels.restart).compile(self._signature)
        restart(self.address, self._no_action, self.report)
        self.report[:] = 0

    def advance(self, actions: NDArray[np.int16]) -> bool:
        """Play a tick, and fill `report`. False if none follows."""
        return bool(self._advance(self.address, actions, self.report))
