"""The arena as a task for learning: the reward is the seconds of life won or lost."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from simulation.arena.floor import floor_of
from simulation.arena.life import step
from simulation.arena.picture import match_picture
from simulation.arena.rules import Rules
from simulation.arena.sight import observe
from simulation.arena.state import ALIVE, STAND, TICKS_PER_S, Arena
from simulation.arena.world import begin, copy_of, new_arena, outcomes
from simulation.discipline import Json
from simulation.kernel import kernel
from simulation.learning.task import FACTS, BaseTask, Feature, Kernels, tell
from simulation.world import Outcome

_FACTS = ("lived_s", "life_s", "pyramids", "cubes")
_CUBES = FACTS + _FACTS.index("cubes")
LIVES_SHOWN = 4  # as a feature, life is cut off at this many times the first


@kernel
def advance(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    arena = pinned[0]
    going = step(arena, actions)
    for seat in range(len(report)):
        robot = arena.robots[seat]
        won_s = (robot.lived + robot.life - arena.session[0].life) / TICKS_PER_S
        is_over, mistake = 1.0 * (robot.state != ALIVE), 1.0 * (robot.cubes > report[seat, _CUBES])
        times_s = robot.lived / TICKS_PER_S, robot.life / TICKS_PER_S
        counts = float(robot.pyramids), float(robot.cubes)
        tell(report, seat, (won_s, is_over, mistake, *times_s, *counts))
    return going


@kernel
def sense(pinned: Any, _actions: NDArray[np.int16], _: NDArray[np.float64]) -> bool:
    observe(pinned[0])
    return True


class Task(BaseTask):
    agent_noun = "robot"
    facts = _FACTS
    choices = tuple({"move": move} for move in range(STAND))

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._floor = floor_of(self.venue)
        self._first = new_arena(self._floor, Rules.of(self.rules), 0, self.seats)

    def kernels(self) -> Kernels:
        return Kernels(advance, sense=sense)

    def first_facts(self) -> Mapping[str, float]:
        return {"life_s": self.rules["life"]}

    def features(self) -> list[Feature]:
        return [Feature("image", 0, 255), Feature("life", 0, LIVES_SHOWN * self.rules["life"])]

    def start(self, seed: int, setups: Sequence[Json]) -> Arena:
        arena = copy_of(self._first)
        begin(arena, seed)
        return arena

    def outcomes(self, state: Arena) -> list[Outcome]:
        return outcomes(state)

    def picture(self, state: Arena) -> Image:
        return match_picture(self._floor.plan, state)
