"""One match as a Gymnasium environment."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from racecraft.environments import spaces
from racecraft.environments.base import RENDER_MODES, Matches, VenueLike
from simulation.learning.stepping import BAD_ACTION, REWARD, TERMINATED, TRUNCATED
from simulation.learning.task import FACTS
from simulation.world import Outcome

_ONLY = np.ones(1, np.bool_)
_FLOAT32, _FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)


class RacecraftEnv(gymnasium.Env[Any, Any]):
    """docs/reference/gymnasium.md has the spaces, rewards and keywords of each discipline.

    With several agents, observations, actions and infos have a row for each. The reward is their
    sum, and the episode lasts until it has ended for all.
    """

    metadata = {"render_modes": RENDER_MODES}

    def __init__(self, discipline: str, venue: VenueLike = None, **keywords: Any) -> None:
        self.matches = Matches(discipline, [venue], **keywords)
        batch = self.matches.batch
        self.metadata, self.render_mode = self.matches.metadata, self.matches.render_mode
        self.observation_space = spaces.of_all_agents(spaces.observation_space(batch), batch)
        self.action_space = spaces.of_all_agents(spaces.action_space(batch), batch)
        self._bind()

    def _bind(self) -> None:
        """A step takes a few microseconds, so it looks nothing up and slices nothing."""
        batch = self.matches.batch
        self._is_alone = batch.options.agents == 1
        place = (0, 0) if self._is_alone else 0
        self._observe = spaces.observer(batch, place)
        self._slot = spaces.action_slot(batch, place)
        self._shape = self._slot.shape
        self._results = batch.worlds.results[place]
        self._facts = tuple(enumerate(batch.tasks[0].facts, FACTS))
        self._step = batch.step_one
        self._opponents = self.matches.opponents

    def __getstate__(self) -> dict[str, Any]:
        bound = {"_observe", "_slot", "_results", "_step"}
        return {name: value for name, value in vars(self).items() if name not in bound}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.matches.prepare(0, seed, self.np_random)
        self.matches.batch.begin(_ONLY)
        columns = self._results.tolist() if self._is_alone else self._results.T.copy()
        return self._observe(), {name: columns[column] for column, name in self._facts}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if (
            type(action) is np.ndarray
            and action.shape == self._shape
            and (action.dtype is _FLOAT32 or action.dtype is _FLOAT64)
        ):
            self._slot[...] = action
        else:
            self._put(action)
        if self._opponents:
            self._opponents[0].act()
        if status := self._step():
            self._object(status)

        if self._is_alone:
            result = self._results.tolist()
            info = {}
            for column, name in self._facts:
                info[name] = result[column]
            terminated, truncated = result[TERMINATED] != 0.0, result[TRUNCATED] != 0.0
            return self._observe(), result[REWARD], terminated, truncated, info

        columns = self._results.T.copy()
        rewards, terminations, truncations = columns[:FACTS].tolist()
        terminated = all(terminations)
        truncated = any(truncations)  # which comes to all that are left at once
        info = {name: columns[column] for column, name in self._facts}
        return self._observe(), sum(rewards), terminated, truncated, info

    def _put(self, action: Any) -> None:
        if self._is_alone and isinstance(action, Mapping):
            self.matches.batch.act_by_name(0, 0, action)
        elif (
            not self._is_alone
            and isinstance(action, list | tuple)
            and len(action) == len(self._slot)
            and all(isinstance(each, Mapping) for each in action)
        ):
            for agent, each in enumerate(action):
                self.matches.batch.act_by_name(0, agent, each)
        else:
            spaces.put_action(self._slot, action)

    def _object(self, status: int) -> None:
        batch = self.matches.batch
        if status == BAD_ACTION:
            raise spaces.refusal(batch)
        self.matches.require_reset()
        gymnasium.logger.warn("The episode has ended, so step() does nothing. Call reset().")
        batch.worlds.results[..., REWARD] = 0

    def sensors(self, agent: int = 0) -> dict[str, Any]:
        """The `obs` that a controller would get now."""
        return self.matches.sensors(0, agent)

    def outcomes(self) -> list[Outcome]:
        """What a match would report if it ended now: for the agents, then the opponents."""
        return self.matches.outcomes(0)

    def render(self) -> NDArray[np.uint8] | None:
        return self.matches.render(0)

    def close(self) -> None:
        self.matches.close()
