"""A task's features and levers as tables, which the kernels and a saved policy both follow."""

from math import nan, prod

import numpy as np

from simulation.errors import BadInput
from simulation.learning.task import BaseTask
from simulation.records import Records, record_of

# The last four fields of each are the arguments of `scaled`.
_SCALE = [("gain", "f8"), ("offset", "f8"), ("low", "f8"), ("high", "f8")]
FEATURE = np.dtype([("first_byte", "i8"), ("size", "i8"), ("kind", "i8"), *_SCALE])
LEVER = np.dtype([("index", "i8"), ("column", "i8"), *_SCALE])
KINDS = ("float64", "float32", "int64", "int32", "uint8")


def sensor_layout(task: BaseTask) -> np.dtype:
    return record_of(task.discipline.sensors(task.rules))


def feature_table(task: BaseTask, *, as_indices: bool) -> Records:
    if as_indices and not task.has_whole_features:
        raise BadInput(f"{task.discipline.title} has no discrete observation.")
    fields = sensor_layout(task).fields
    assert fields
    rows = []
    for feature in task.features():
        dtype, first_byte, *_ = fields[feature.sensor]
        span = feature.high - feature.low
        if as_indices:
            scale = 1.0, -feature.low, 0.0, span
        else:
            scale = 2 / span, -(feature.high + feature.low) / span, -1.0, 1.0
        first_byte += (feature.part or 0) * dtype.base.itemsize
        size = prod(dtype.shape) if feature.part is None else 1
        rows.append((first_byte, size, KINDS.index(dtype.base.name), *scale))
    return np.array(rows, FEATURE)


def lever_table(task: BaseTask) -> Records:
    rows, column = [], 0
    for control in task.discipline.controls:
        for lever in task.levers:
            if lever.control == control.name:
                gain, offset = (lever.end - lever.start) / 2, (lever.end + lever.start) / 2
                low, high = np.clip(sorted([lever.start, lever.end]), control.low, control.high)
                scale = gain, offset, low, high
                rows += [(lever.index + at, column + at, *scale) for at in range(control.size)]
        column += control.size
    return np.array(rows, LEVER)


def choice_table(task: BaseTask) -> Records:
    """A row of the controls' values for each choice, with NaN for one that is left out."""
    controls = task.discipline.controls
    rows = [[choice.get(control.name, nan) for control in controls] for choice in task.choices]
    return np.array(rows, np.float64).reshape(-1, len(controls))
