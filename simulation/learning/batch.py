"""Worlds that are stepped together. A single environment is a batch of one."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

import numpy as np
from pydantic import Field

from simulation.actions import control_table
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.learning import crew, stepping
from simulation.learning.mapping import choice_table, feature_table, lever_table, sensor_layout
from simulation.learning.stepping import BY_NAME, ENDED, HELPERS_BUSY, PLAYING, RENEWED, Worlds
from simulation.learning.task import FACTS, BaseTask
from simulation.pinning import Pin, State, machine_code, members_of, signature_for
from simulation.seats.codec import InvalidAction, action_writer, observation_reader
from simulation.validation import Strict

_WORTH_A_HELPER_S = 100e-6  # of work; waking one takes about half of that
_PORTIONS = 64


class Options(Strict):
    """How policies meet a match. None of it changes the match itself."""

    agents: int = Field(default=1, ge=1)
    observation: Literal["features", "sensors", "discrete", "image"] | None = None
    action_repeat: int = Field(default=1, ge=1, le=1000)
    end_on_mistake: bool = False
    max_episode_steps: int | None = Field(default=None, ge=1, le=2**62)


class Batch:
    """`renew` a world and `begin` it before its first step."""

    def __init__(self, tasks: Sequence[BaseTask], options: Options, setup: Json) -> None:
        self.tasks, self.options, self.setup = tasks, options, setup
        task = tasks[0]
        self.layout = sensor_layout(task)
        has_image = "image" in (self.layout.names or ())
        self.observation = options.observation or ("image" if has_image else "features")
        if self.observation == "image" and not has_image:
            raise BadInput(f"{task.discipline.title} has no image under these rules.")
        self.worlds = worlds = self._allocate()
        self._pins = [Pin(())] * len(tasks)
        self._pin = Pin(worlds)
        self._work_s = 0.0

        # Machine code checks no types, so each venue's state must have the same.
        states = [self._new_state(each) for each in set(tasks)]
        (signature,) = {
            signature_for(each, worlds.rounded[0], worlds.reports[0]) for each in states
        }
        kernels = task.kernels()
        worlds.settings[0] = (
            *(machine_code(each, signature) if each else 0 for each in kernels),
            states[0].observations.strides[0],
            options.action_repeat,
            options.end_on_mistake,
            options.max_episode_steps or 0,
            -(-len(tasks) // _PORTIONS),
        )
        self.restarts_itself = bool(kernels.restart) and task.seats == options.agents
        self.step_one = self._pin.bound(stepping.step_one)
        self._step_all = self._pin.bound(stepping.step_all, True, True)
        self.begin = self._pin.bound(stepping.begin_episodes, np.ones(1, np.bool_))

    def _allocate(self) -> Worlds:
        task, count, observation = self.tasks[0], len(self.tasks), self.observation
        by_seat, by_agent = (count, task.seats), (count, self.options.agents)
        controls, levers = control_table(task.discipline.controls), lever_table(task)
        as_indices = observation == "discrete"
        tables = {each: feature_table(each, as_indices=as_indices) for each in set(self.tasks)}
        features = np.stack([tables[each] for each in self.tasks])
        first, sensor_bytes = task.first_facts(), 0
        if observation in {"sensors", "image"}:
            features, sensor_bytes = features[:, :0].copy(), self.layout.itemsize
        return Worlds(
            settings=np.zeros(1, stepping.SETTINGS),
            controls=controls,
            levers=levers,
            choices=choice_table(task),
            counters=stepping.idle_counters(count),
            first_result=np.array([0.0] * FACTS + [first.get(name, 0) for name in task.facts]),
            state_addresses=np.zeros(count, np.int64),
            sensor_addresses=np.zeros(count, np.int64),
            phases=np.full(count, ENDED, np.int64),
            steps=np.zeros(count, np.int64),
            features=features,
            wanted=np.full((*by_seat, len(controls)), np.nan),
            rounded=np.zeros((*by_seat, len(controls)), np.int16),
            clamped_counts=np.zeros((*by_seat, len(controls)), np.int64),
            reports=np.zeros((*by_seat, FACTS + len(task.facts))),
            actions=np.zeros((*by_agent, levers["index"].max(initial=0) + 1)),
            returns=np.zeros(by_agent),
            results=np.zeros((*by_agent, FACTS + len(task.facts))),
            observations=np.zeros((*by_agent, features[0]["size"].sum()), np.float32),
            sensors=np.zeros((*by_agent, sensor_bytes), np.uint8),
        )

    def _new_state(self, task: BaseTask, seed: int = 0, others: Sequence[Json] = ()) -> State:
        return task.start(seed, [self.setup] * (task.seats - len(others)) + list(others))

    def has_begun(self, world: int) -> bool:
        return bool(self.worlds.state_addresses[world])

    def is_playing(self, world: int) -> bool:
        return bool(self.worlds.phases[world] == PLAYING)

    def state(self, world: int) -> State:
        return self._pins[world].state

    def renew(self, world: int, seed: int, others: Sequence[Json] = ()) -> None:
        """Set up a new match. `others` are the setups of the seats after the agents'."""
        self._place(world, self._new_state(self.tasks[world], seed, others))
        self.worlds.phases[world] = RENEWED

    def give_up(self, world: int) -> None:
        """End an episode early, so that one that `restarts_itself` goes on to the next."""
        self.worlds.phases[world] = ENDED

    def _place(self, world: int, state: State) -> None:
        pin = Pin(state)
        self.worlds.state_addresses[world] = pin.address
        self.worlds.sensor_addresses[world] = state.observations.ctypes.data
        self._pins[world] = pin

    def step_all(self, threads: int) -> int:
        helpers = min(threads - 1, len(self.tasks) - 1, int(self._work_s / _WORTH_A_HELPER_S))
        if helpers:
            crew.call_in(self._help, helpers)
        started = time.perf_counter()
        status = HELPERS_BUSY
        try:
            status = self._step_all(True, True)
            while status == HELPERS_BUSY:
                time.sleep(0)
                status = self._step_all(False, True)
        finally:  # even after Ctrl-C, no helper may be left in a world that could be replaced
            while status == HELPERS_BUSY:
                status = self._step_all(False, True)
        self._work_s = (time.perf_counter() - started) * (1 + helpers)
        return cast(int, status)

    def _help(self) -> None:
        self._step_all(False, False)

    def sensor_bytes(self, world: int, seat: int) -> memoryview:
        row = self.state(world).observations[seat, None].view(np.uint8).ravel()
        return cast(memoryview, row[: self.layout.itemsize].data)

    def sensors(self, world: int, seat: int) -> dict[str, Any]:
        """As a controller gets them."""
        task = self.tasks[world]
        sensors = task.discipline.sensors(task.rules)
        return observation_reader(sensors, self.sensor_bytes(world, seat))()

    def act_by_name(self, world: int, agent: int, action: Mapping[str, Any]) -> None:
        """Take a controller's action, in place of a policy's, for the next step."""
        wanted = self.worlds.wanted[world, agent].data.cast("B")
        try:
            action_writer(self.tasks[world].discipline.controls, wanted)(action)
        except InvalidAction as error:
            message = "; ".join(filter(None, [error.fault, error.advice]))
            raise BadInput(f"Invalid action: {message}") from None
        self.worlds.actions[world, agent] = BY_NAME

    def let_go(self, world: int, seat: int) -> None:
        """Leave all of a seat's controls neutral."""
        self.worlds.wanted[world, seat] = np.nan
        self.worlds.actions[world, seat : seat + 1] = BY_NAME

    def __getstate__(self) -> dict[str, Any]:
        """Without the venues' arrays, which the tasks make again."""
        states = {}
        blanks = {task: self._new_state(task) for task in set(self.tasks)}
        for world, task in enumerate(self.tasks):
            if self.has_begun(world):
                pairs = zip(members_of(self.state(world)), members_of(blanks[task]), strict=True)
                states[world] = {at: own for at, (own, new) in enumerate(pairs) if own is not new}
        progress = ("phases", "steps", "reports", "returns", "results", "observations", "sensors")
        return {
            "arguments": (self.tasks, self.options, self.setup),
            "states": states,
            "progress": {name: getattr(self.worlds, name) for name in progress},
        }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        Batch.__init__(self, *saved["arguments"])
        for world, changed in saved["states"].items():
            self.renew(world, 0)
            for at, array in enumerate(members_of(self.state(world))):
                if at in changed:
                    array[...] = changed[at]
        for name, array in saved["progress"].items():
            getattr(self.worlds, name)[...] = array
