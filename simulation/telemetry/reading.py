"""A seat's frames and actions over any run of ticks, in their own units."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput
from simulation.recording import CHUNK_TICKS
from simulation.registry import task_of
from simulation.replay import Replay


def frames_of(replay: Replay, seat: int, ticks: range) -> dict[str, NDArray[np.float64]]:
    if seat >= replay.presentation.frame_rows:
        raise BadInput("The replay is damaged: its frames do not fit its seats.")
    steps = _rows(replay.frames, seat, ticks.start, ticks.stop)
    channels = enumerate(replay.presentation.channels)
    return {channel.name: steps[:, at] / channel.steps_per_unit for at, channel in channels}


def actions_of(replay: Replay, seat: int, ticks: range) -> dict[str, NDArray[np.float64]]:
    """The answers to those ticks, as the physics took them. NaN stands for no answer, and for a
    control that was left out and so has no value in its range."""
    controls = task_of(replay.record.spec).controls
    width = sum(control.size for control in controls)
    steps = np.full((len(ticks), width), np.nan)
    end = min(ticks.stop + 1, replay.frame_count)
    # Another engine's controls may be other ones.
    if ticks.start + 1 < end and width == replay.record.action_width:
        steps[: end - ticks.start - 1] = _rows(replay.actions, seat, ticks.start + 1, end)
    columns = {}
    for control in controls:
        values, steps = steps[:, : control.size] / control.steps_per_unit, steps[:, control.size :]
        values[(values < control.low) | (values > control.high)] = np.nan
        columns[control.name] = values.reshape(len(ticks), *control.shape)
    return columns


def _rows(
    read: Callable[[int], NDArray[np.int32]], seat: int, first: int, end: int
) -> NDArray[np.int32]:
    chunks = range(first // CHUNK_TICKS, (end - 1) // CHUNK_TICKS + 1)
    whole = np.concatenate([read(chunk)[:, seat].copy() for chunk in chunks])
    return whole[first % CHUNK_TICKS :][: end - first]
