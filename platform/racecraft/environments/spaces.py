"""A batch's spaces, and the way of values between them and its arrays."""

import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from simulation.errors import BadInput
from simulation.learning.batch import Batch
from simulation.learning.stepping import BY_NAME


def observation_space(batch: Batch) -> spaces.Space[Any]:
    """Of one agent."""
    worlds = batch.worlds
    if batch.observation == "features":
        return spaces.Box(-1, 1, worlds.observations.shape[2:], np.float32)
    if batch.observation == "discrete":
        return spaces.MultiDiscrete(worlds.features["high"].max(axis=0) + 1)
    if batch.observation == "image":
        return _any_value(batch.layout["image"])
    return spaces.Dict(
        [(name, _any_value(batch.layout[name])) for name in batch.layout.names or ()]
    )


def _any_value(dtype: np.dtype) -> spaces.Box:
    # Gymnasium objects to infinite bounds, and can sample only within narrower ones than these.
    limits = np.finfo(np.float32) if dtype.base.kind == "f" else np.iinfo(dtype.base)
    low, high = max(limits.min, -(2**31)), min(limits.max, 2**31)
    return spaces.Box(low, high, dtype.shape or (1,), dtype.base.type)


def action_space(batch: Batch) -> spaces.Space[Any]:
    """Of one agent."""
    if len(batch.worlds.choices):
        return spaces.Discrete(len(batch.worlds.choices))
    return spaces.Box(-1, 1, batch.worlds.actions.shape[2:], np.float32)


def of_all_agents(space: spaces.Space[Any], batch: Batch) -> spaces.Space[Any]:
    return batch_space(space, batch.options.agents) if batch.options.agents > 1 else space


def observer(batch: Batch, place: Any) -> Callable[[], Any]:
    """A function that copies the observations at `place`, an index by world and agent."""
    if batch.observation in {"sensors", "image"}:
        records = batch.worlds.sensors.view(batch.layout)[place]
        views = {
            name: records[name].reshape(*records.shape[:-1], *batch.layout[name].shape or (1,))
            for name in batch.layout.names or ()
        }
        if batch.observation == "image":
            return views["image"].copy
        return lambda: {name: view.copy() for name, view in views.items()}
    values = batch.worlds.observations[place]
    return values.copy if batch.observation == "features" else lambda: values.astype(int)


def action_slot(batch: Batch, place: Any) -> np.ndarray:
    """Where actions go, in the shape that their space has."""
    slot = batch.worlds.actions[place]
    return slot[..., 0] if len(batch.worlds.choices) else slot


def put_action(slot: np.ndarray, action: Any) -> None:
    try:
        values = np.asarray(action)
    except ValueError:  # rows of unequal length
        values = np.asarray(None)
    if values.dtype.kind not in "biuf":
        raise BadInput(f"An action must be numbers, not {reprlib.repr(action)}.")
    if values.shape != slot.shape:
        raise BadInput(f"An action must have the shape {slot.shape}, not {values.shape}.")
    slot[...] = values


def refusal(batch: Batch) -> BadInput:
    """For actions that the kernels would not take."""
    actions, choices = batch.worlds.actions, len(batch.worlds.choices)
    is_bad = ~np.isin(actions, range(choices)) if choices else ~np.isfinite(actions)
    world, agent, index = np.argwhere(is_bad & (actions != BY_NAME))[0]
    whose = f" of agent {agent}" if batch.options.agents > 1 else ""
    whose += f" in environment {world}" if len(actions) > 1 else ""
    rule = f"be a whole number from 0 to {choices - 1}" if choices else "be finite"
    value = f"{actions[world, agent, index]:g}".replace("nan", "NaN")
    return BadInput(f"The action{whose} must {rule}, not {value}.")
