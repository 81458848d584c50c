"""One match as a PettingZoo parallel environment, with an agent in each seat."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from racecraft.environments import spaces
from racecraft.environments.base import Matches, VenueLike
from racecraft.registration import environment_ids
from simulation.errors import BadInput
from simulation.learning.stepping import BAD_ACTION, REWARD, TERMINATED, TRUNCATED
from simulation.learning.task import FACTS
from simulation.world import Outcome

ByAgent = dict[str, Any]


def parallel_env(
    discipline: str, venue: VenueLike = None, **keywords: Any
) -> "RacecraftParallelEnv":
    """`discipline` is a name such as "circuit", or a Gymnasium id. The keywords are Gymnasium's."""
    name = environment_ids().get(discipline.removeprefix("racecraft:"), discipline)
    return RacecraftParallelEnv(Matches(name, [venue], usual_agents=2, **keywords))


class RacecraftParallelEnv(ParallelEnv):
    def __init__(self, matches: Matches) -> None:
        self.matches = matches
        batch, task = matches.batch, matches.batch.tasks[0]
        self.metadata = matches.metadata | {"name": f"{task.discipline.name}_v0"}
        self.render_mode = matches.render_mode
        names = [f"{task.agent_noun}_{seat}" for seat in range(batch.options.agents)]
        self.possible_agents = names
        self.agents: list[str] = []
        self.observation_spaces = {name: spaces.observation_space(batch) for name in names}
        self.action_spaces = {name: spaces.action_space(batch) for name in names}
        self.np_random = seeding.np_random()[0]
        self._seats = {name: seat for seat, name in enumerate(names)}
        self._bind()

    def _bind(self) -> None:
        batch, seats = self.matches.batch, self._seats.items()
        self._observers = {name: spaces.observer(batch, (0, seat)) for name, seat in seats}
        self._slots = {name: spaces.action_slot(batch, (0, seat)) for name, seat in seats}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_observers": None, "_slots": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._bind()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        if seed is not None:
            self.np_random = seeding.np_random(seed)[0]
        self.matches.prepare(0, seed, self.np_random)
        self.matches.batch.begin(np.ones(1, np.bool_))
        self.agents = self.possible_agents.copy()
        observations, *_, infos = self._results()
        return observations, infos

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        self.matches.require_reset()
        batch = self.matches.batch
        if not isinstance(actions, Mapping):
            raise BadInput("Give the actions as a dict, by agent.")
        for name in actions.keys() - self._seats:
            raise BadInput(f"There is no agent {name!r}. Choose from: {', '.join(self._seats)}.")
        for name, seat in self._seats.items():
            if name not in self.agents:
                batch.let_go(0, seat)
            elif name not in actions:
                raise BadInput(f"There is no action for {name}.")
            elif isinstance(actions[name], Mapping):
                batch.act_by_name(0, seat, actions[name])
            else:
                spaces.put_action(self._slots[name], actions[name])
        for opponents in self.matches.opponents:
            opponents.act()
        if batch.step_one() == BAD_ACTION:
            raise spaces.refusal(batch)
        results = _, _, terminated, truncated, _ = self._results()
        self.agents = [name for name in self.agents if not (terminated[name] or truncated[name])]
        return results

    def _results(self) -> tuple[ByAgent, ...]:
        batch = self.matches.batch
        facts, by_seat = batch.tasks[0].facts, batch.worlds.results[0].tolist()
        rows = [(name, by_seat[self._seats[name]]) for name in self.agents]
        return (
            {name: self._observers[name]() for name in self.agents},
            {name: row[REWARD] for name, row in rows},
            {name: bool(row[TERMINATED]) for name, row in rows},
            {name: bool(row[TRUNCATED]) for name, row in rows},
            {name: dict(zip(facts, row[FACTS:], strict=True)) for name, row in rows},
        )

    def sensors(self, agent: str) -> dict[str, Any]:
        """The `obs` that a controller would get now."""
        return self.matches.sensors(0, self._seats[agent])

    def outcomes(self) -> list[Outcome]:
        """What a match would report if it ended now: for the agents, then the opponents."""
        return self.matches.outcomes(0)

    def render(self) -> NDArray[np.uint8] | None:
        return self.matches.render(0)

    def close(self) -> None:
        self.matches.close()
