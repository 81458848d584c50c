"""A race in which the cars see."""

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.state import Race
from simulation.circuit.vision.sight import Windscreens, look
from simulation.circuit.world import CircuitWorld
from simulation.kernel import without_dispatch


class SightedWorld(CircuitWorld):
    def __init__(self, race: Race, windscreens: Windscreens) -> None:
        super().__init__(race)
        sight = windscreens.sight(race)
        self.observations = sight.observations
        step, look_round = self.step, without_dispatch(look, sight)
        look_round(sight)

        def step_and_look(actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
            going = step(actions, frame)
            look_round(sight)
            return going

        self.step = step_and_look
