"""What telemetry and ghost races need from a discipline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.replay import Replay
from simulation.results import Presentation
from simulation.world import Outcome, World


@dataclass(frozen=True)
class Contest:
    """Solo runs as one match."""

    rules: Json
    frames: NDArray[np.int32]  # ticks x rows x channels
    outcomes: list[Outcome]
    progress: Json  # for the chart of time gained and lost; see docs/reference/telemetry.md


@dataclass(frozen=True)
class FrameRow:
    row: int
    channels: Sequence[str]  # those that mean something on it


def by_name(names_by_unit: dict[str, str]) -> dict[str, str]:
    return {name: unit for unit, names in names_by_unit.items() for name in names.split()}


class Analyst:
    """This one suits any discipline: it gives what was sensed, done and printed, and no more."""

    # By the name of a sensor, a control or a channel. One that is left out has no unit.
    sensor_units: Mapping[str, str] = {}
    control_units: Mapping[str, str] = {}
    channel_units: Mapping[str, str] = {}
    most_ghosts = 0  # in one race; one that allows any defines `contest`

    def rows_of(self, shown: Presentation, seat: int) -> Mapping[str, FrameRow]:
        """The rows of a frame that go into a seat's table, by the prefix of their columns."""
        return {"": FrameRow(seat, [channel.name for channel in shown.channels])}

    def state_of(self, world: World) -> Sequence[NDArray[Any]]:
        """The contiguous arrays whose bytes, put back, return the world to an earlier tick, as
        far as its later observations and frames go. With none, going back means starting again."""
        return ()

    def lap_count(self, replay: Replay, seat: int) -> int:
        """How many laps the seat began. With none, there are no charts."""
        return 0

    def lap(self, replay: Replay, seat: int, number: int) -> Json:
        """The charts of a lap, from 1; docs/reference/telemetry.md lists the keys."""
        raise BadInput("This discipline has no laps.")

    def contest(self, replays: Sequence[Replay], frames: NDArray[np.int32]) -> Contest:
        """Ranks solo runs against each other. `frames` has the rows of each, and may be changed."""
        raise NotImplementedError
