"""Many matches as one Gymnasium vector environment."""

import operator
from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from pydantic import Field

from racecraft.cores import usable_cores
from racecraft.environments import spaces
from racecraft.environments.base import RENDER_MODES, Matches, VenueLike
from simulation.errors import BadInput
from simulation.learning.stepping import BAD_ACTION, ENDED, REWARD, TERMINATED, TRUNCATED
from simulation.learning.task import FACTS
from simulation.validation import Strict, validated
from simulation.world import Outcome

Mask = NDArray[np.bool_]


class _Options(Strict):
    num_envs: int = Field(ge=1, le=1_000_000)
    threads: int | None = Field(ge=1, le=1024)
    autoreset_mode: AutoresetMode


class RacecraftVectorEnv(VectorEnv[Any, Any, Any]):
    """Gives what `SyncVectorEnv` would give over `RacecraftEnv`s."""

    metadata = {"render_modes": RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        discipline: str,
        num_envs: int = 1,
        venue: VenueLike | Sequence[VenueLike] = None,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **keywords: Any,
    ) -> None:
        given = {"num_envs": num_envs, "threads": threads, "autoreset_mode": autoreset_mode}
        options = validated(_Options, given, "Options")
        self.num_envs, self.autoreset_mode = options.num_envs, options.autoreset_mode
        self.threads = options.threads or usable_cores()
        venues: Any = venue if isinstance(venue, list | tuple) else [venue] * self.num_envs
        if len(venues) != self.num_envs:
            raise BadInput(f"Give one venue or {num_envs}, one for each, not {len(venues)}.")
        self.matches = Matches(discipline, venues, **keywords)
        batch = self.matches.batch
        self.metadata = self.matches.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = self.matches.render_mode
        self.single_observation_space = spaces.of_all_agents(spaces.observation_space(batch), batch)
        self.single_action_space = spaces.of_all_agents(spaces.action_space(batch), batch)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._randoms: dict[int, np.random.Generator] = {}
        self._bind()

    def _bind(self) -> None:
        batch = self.matches.batch
        self._is_alone = batch.options.agents == 1
        place = np.s_[:, 0] if self._is_alone else np.s_[:]
        self._observe = spaces.observer(batch, place)
        self._slot = spaces.action_slot(batch, place)
        self._columns = np.moveaxis(batch.worlds.results[place], -1, 0)
        self._facts = [
            (at, name, f"_{name}") for at, name in enumerate(batch.tasks[0].facts, FACTS)
        ]
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._lock = Lock()  # the kernel runs without the GIL, in states that a reset replaces

    def __getstate__(self) -> dict[str, Any]:
        bound = {"_observe", "_slot", "_columns", "_lock"}
        return {name: value for name, value in vars(self).items() if name not in bound}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        seeds = self._seeds(seed)
        chosen = np.array((options or {}).get("reset_mask", self._everyone))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise BadInput(f"reset_mask must be {self.num_envs} booleans.")
        if not (self._randoms or chosen.all()):
            raise ResetNeeded("The first reset() must be of every environment.")
        super().reset(seed=seeds[0])
        worlds = np.flatnonzero(chosen).tolist()
        with self._lock:
            self._randoms |= {
                world: seeding.np_random(seeds[world])[0]
                for world in worlds
                if seeds[world] is not None or world not in self._randoms
            }
            for world in worlds:
                self.matches.prepare(world, seeds[world], self._randoms[world])
            self.matches.batch.begin(chosen)
            return self._observe(), self._infos_of(chosen)

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            return [operator.index(seed) + world for world in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise BadInput(f"Give one seed or {self.num_envs}, one for each, not {len(seed)}.")
        return [None if each is None else operator.index(each) for each in seed]

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        batch = self.matches.batch
        phases = batch.worlds.phases
        with self._lock:
            if not self._randoms:
                raise ResetNeeded("Call reset() first.")
            spaces.put_action(self._slot, actions)
            if self.autoreset_mode is AutoresetMode.DISABLED and ENDED in phases:
                raise ResetNeeded(f"Environment {phases.argmax()} has ended. Reset it first.")
            self._prepare_ended()
            for opponents in self.matches.opponents:
                opponents.act()
            if batch.step_all(self.threads) == BAD_ACTION:
                raise spaces.refusal(batch)

            columns = self._columns.copy()
            rewards = columns[REWARD]
            terminated, truncated = columns[TERMINATED] != 0, columns[TRUNCATED] != 0
            if not self._is_alone:
                rewards, terminated, truncated = rewards.sum(1), terminated.all(1), truncated.any(1)
            if self.autoreset_mode is AutoresetMode.SAME_STEP and ENDED in phases:
                infos = self._begin_at_once(phases == ENDED)
            else:
                infos = self._infos(columns, self._everyone)
            return self._observe(), rewards, terminated, truncated, infos

    def _prepare_ended(self) -> None:
        batch = self.matches.batch
        if not batch.restarts_itself:
            for world in (batch.worlds.phases == ENDED).nonzero()[0].tolist():
                self.matches.prepare(world, None, self._randoms[world])

    def _begin_at_once(self, ended: Mask) -> dict[str, Any]:
        last, finals = self._observe(), np.full(self.num_envs, None, object)
        for world in ended.nonzero()[0].tolist():
            is_dict = isinstance(last, dict)
            finals[world] = {name: last[name][world] for name in last} if is_dict else last[world]
        final = {"final_obs": finals, "final_info": self._infos_of(ended)}
        self._prepare_ended()
        self.matches.batch.begin(ended)
        masks = {f"_{name}": ended.copy() for name in final}
        return self._infos(self._columns.copy(), self._everyone) | final | masks

    def _infos_of(self, chosen: Mask) -> dict[str, Any]:
        columns = self._columns.copy()
        columns[:, ~chosen] = 0
        return self._infos(columns, chosen)

    def _infos(self, columns: NDArray[np.float64], chosen: Mask) -> dict[str, Any]:
        infos: dict[str, Any] = {}
        for column, name, mask_name in self._facts:
            infos[name], infos[mask_name] = columns[column], chosen.copy()
        return infos

    def sensors(self, index: int, agent: int = 0) -> dict[str, Any]:
        """The `obs` that a controller would get now in one of the environments."""
        with self._lock:
            return self.matches.sensors(index, agent)

    def outcomes(self, index: int) -> list[Outcome]:
        """What one of the environments' matches would report if it ended now."""
        with self._lock:
            return self.matches.outcomes(index)

    def render(self) -> tuple[Any, ...] | None:
        with self._lock:
            return tuple(map(self.matches.render, range(self.num_envs)))

    def close_extras(self, **keywords: Any) -> None:
        self.matches.close()
