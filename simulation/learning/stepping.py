"""The kernels that step worlds of any discipline: from policies' actions to their observations."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.core import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from simulation.actions import round_actions
from simulation.kernel import kernel, parallel_kernel
from simulation.learning import scaling
from simulation.learning.task import FACTS, IS_OVER, MISTAKE, RETURN
from simulation.pinning import call, pointer_to
from simulation.records import Record, Records

# The columns of a result. The task's facts follow, where a report has them.
REWARD, TERMINATED, TRUNCATED = range(FACTS)
PLAYING, ENDED, RENEWED = range(3)  # a world's phase; Python has just replaced a renewed one
STEPPED, BAD_ACTION, HAD_ENDED, HELPERS_BUSY = range(4)
BY_NAME = -1.2345678e300  # in place of an action: the controls are in `wanted` already
_CLAIMED, _DONE = 0, 8  # on separate cache lines
_PATIENCE = 20_000  # looks at the helpers' progress, about 0.1 ms, before the core is given up

SETTINGS = np.dtype(
    [
        ("advance", "i8"),  # machine code
        ("restart", "i8"),
        ("sense", "i8"),
        ("seat_bytes", "i8"),  # from one seat's sensors to the next's
        ("action_repeat", "i8"),
        ("end_on_mistake", "i8"),
        ("step_limit", "i8"),
        ("portion", "i8"),  # worlds that a thread takes at a time
    ]
)


class Worlds(NamedTuple):
    settings: Records
    controls: NDArray[np.float64]
    levers: Records
    choices: NDArray[np.float64]
    counters: NDArray[np.int64]
    first_result: NDArray[np.float64]  # before an episode's first step
    # By world:
    state_addresses: NDArray[np.int64]
    sensor_addresses: NDArray[np.int64]
    phases: NDArray[np.int64]
    steps: NDArray[np.int64]
    features: Records
    # By world and seat:
    wanted: NDArray[np.float64]
    rounded: NDArray[np.int16]
    clamped_counts: NDArray[np.int64]
    reports: NDArray[np.float64]
    # By world and agent. Agents have the first seats.
    actions: NDArray[np.float64]
    returns: NDArray[np.float64]
    results: NDArray[np.float64]
    observations: NDArray[np.float32]
    sensors: NDArray[np.uint8]  # of no width, unless the observation is made of them


scaled = kernel(scaling.scaled)


@intrinsic(prefer_literal=True)
def _atomically(_: Any, operation: Any, counters: Any, index: Any, value: Any) -> Any:
    """`operation` is "add" or "xchg". Gives the counter's value before it."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(counters)(context, builder, values[1]).data
        counter = builder.gep(data, [values[2]])
        return builder.atomic_rmw(operation.literal_value, counter, values[3], "seq_cst")

    return types.int64(operation, counters, types.int64, types.int64), generate


@kernel
def _are_actions_valid(worlds: Worlds) -> bool:
    choices = len(worlds.choices)
    for value in worlds.actions.flat:
        is_valid = 0 <= value == np.floor(value) < choices if choices else math.isfinite(value)
        if not is_valid and value != BY_NAME:
            return False
    return True


@kernel
def _take_actions(worlds: Worlds, world: int) -> None:
    for agent in range(worlds.actions.shape[1]):
        action, wanted = worlds.actions[world, agent], worlds.wanted[world, agent]
        if action[0] == BY_NAME:
            continue
        for column in range(len(wanted)):
            wanted[column] = (
                worlds.choices[int(action[0]), column] if len(worlds.choices) else np.nan
            )
        for index in range(len(worlds.levers)):
            lever = worlds.levers[index]
            value = action[lever.index]
            wanted[lever.column] = scaled(value, lever.gain, lever.offset, lever.low, lever.high)
    round_actions(
        worlds.wanted[world], worlds.controls, worlds.rounded[world], worlds.clamped_counts[world]
    )


@kernel
def _fill(out: NDArray[np.float32], values: Any, feature: Record) -> None:
    gain, offset, low, high = feature.gain, feature.offset, feature.low, feature.high
    for index in range(feature.size):
        out[index] = scaled(values[index], gain, offset, low, high)


@kernel
def _observe(worlds: Worlds, world: int) -> None:
    if worlds.settings[0].sense:
        state = worlds.state_addresses[world]
        call(worlds.settings[0].sense, state, worlds.rounded[world], worlds.reports[world])
    for agent in range(worlds.actions.shape[1]):
        address = worlds.sensor_addresses[world] + agent * worlds.settings[0].seat_bytes
        copy = worlds.sensors[world, agent]
        sensed = pointer_to(address, np.uint8)
        for index in range(len(copy)):
            copy[index] = sensed[index]
        out = worlds.observations[world, agent]
        for index in range(worlds.features.shape[1]):
            feature = worlds.features[world, index]
            source = address + feature.first_byte
            if feature.kind == 0:  # in the order of KINDS
                _fill(out, pointer_to(source, np.float64), feature)
            elif feature.kind == 1:
                _fill(out, pointer_to(source, np.float32), feature)
            elif feature.kind == 2:
                _fill(out, pointer_to(source, np.int64), feature)
            elif feature.kind == 3:
                _fill(out, pointer_to(source, np.int32), feature)
            else:
                _fill(out, pointer_to(source, np.uint8), feature)
            out = out[feature.size :]


@kernel
def _judge(worlds: Worlds, world: int, going: bool) -> bool:
    """Add the tick to the results of the agents that are still in. False if none is left."""
    anyone_left = False
    for agent in range(worlds.actions.shape[1]):
        report, result = worlds.reports[world, agent], worlds.results[world, agent]
        if result[TERMINATED] or result[TRUNCATED]:
            continue
        result[REWARD] += report[RETURN] - worlds.returns[world, agent]
        worlds.returns[world, agent] = report[RETURN]
        for column in range(FACTS, len(report)):
            result[column] = report[column]
        if report[IS_OVER] or (report[MISTAKE] and worlds.settings[0].end_on_mistake):
            result[TERMINATED] = 1
        elif not going:
            result[TRUNCATED] = 1
        else:
            anyone_left = True
    return anyone_left


@kernel
def _play(worlds: Worlds, world: int) -> None:
    settings, state = worlds.settings[0], worlds.state_addresses[world]
    _take_actions(worlds, world)
    for agent in range(worlds.actions.shape[1]):
        worlds.results[world, agent, REWARD] = 0
    for _ in range(settings.action_repeat):
        going = call(settings.advance, state, worlds.rounded[world], worlds.reports[world])
        if not _judge(worlds, world, going):
            worlds.phases[world] = ENDED
            break
    worlds.steps[world] += 1
    if worlds.steps[world] == settings.step_limit:
        worlds.phases[world] = ENDED
        for agent in range(worlds.actions.shape[1]):
            worlds.results[world, agent, TRUNCATED] = 1


@kernel
def _begin(worlds: Worlds, world: int) -> None:
    reports, results = worlds.reports[world], worlds.results[world]
    if worlds.phases[world] == ENDED:
        state = worlds.state_addresses[world]
        call(worlds.settings[0].restart, state, worlds.rounded[world], reports)
    worlds.phases[world], worlds.steps[world] = PLAYING, 0
    for column in range(reports.shape[1]):
        for seat in range(len(reports)):
            reports[seat, column] = 0
        for agent in range(len(results)):
            results[agent, column], worlds.returns[world, agent] = worlds.first_result[column], 0


@kernel
def begin_episodes(pinned: Any, chosen: NDArray[np.bool_]) -> None:
    worlds = pinned[0]
    for world in range(len(chosen)):
        if chosen[world]:
            _begin(worlds, world)
            _observe(worlds, world)


@kernel
def step_one(pinned: Any) -> int:
    worlds = pinned[0]
    if worlds.phases[0] != PLAYING:
        return HAD_ENDED
    if not _are_actions_valid(worlds):
        return BAD_ACTION
    _play(worlds, 0)
    _observe(worlds, 0)
    return STEPPED


@parallel_kernel
def step_all(pinned: Any, opens: bool, waits: bool) -> int:
    """Step every world, or begin its next episode if the last has ended.

    One thread opens a round and waits for its end. Any others may join in at any time: each claims
    worlds until none is left, so one that comes late holds nobody up.
    """
    worlds = pinned[0]
    count, counters, portion = len(worlds.phases), worlds.counters, worlds.settings[0].portion
    if opens:
        if not _are_actions_valid(worlds):
            return BAD_ACTION
        _atomically("xchg", counters, _DONE, 0)
        _atomically("xchg", counters, _CLAIMED, 0)
    while True:
        first = _atomically("add", counters, _CLAIMED, portion)
        if first >= count:
            break
        last = min(first + portion, count)
        for world in range(first, last):
            if worlds.phases[world] == PLAYING:
                _play(worlds, world)
            else:
                _begin(worlds, world)
            _observe(worlds, world)
        _atomically("add", counters, _DONE, last - first)
    for _ in range(_PATIENCE if waits else 0):
        if _atomically("add", counters, _DONE, 0) == count:
            return STEPPED
    return HELPERS_BUSY


def idle_counters(count: int) -> NDArray[np.int64]:
    """As they stand between rounds."""
    return np.full(_DONE + 1, count, np.int64)
