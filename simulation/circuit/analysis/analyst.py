"""The units of a circuit's numbers, and the way to its laps and ghost races."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.analysis import ghosts, laps
from simulation.discipline import Json, World
from simulation.replay import Replay
from simulation.telemetry.analyst import Analyst, Contest

if TYPE_CHECKING:
    from simulation.circuit.world import CircuitWorld


def _by_name(names_by_unit: dict[str, str]) -> dict[str, str]:
    return {name: unit for unit, names in names_by_unit.items() for name in names.split()}


class CircuitAnalyst(Analyst):
    sensor_units = _by_name(
        {
            "rad": "angle",
            "s": "curLapTime lastLapTime",
            "points": "damage",
            "m": "distFromStart distFromStartLine distRaced opponents track z focus",
            "l": "fuel",
            "0.1 rad/s": "rpm",
            "km/h": "speedX speedY speedZ",
            "half-widths": "trackPos",
            "rad/s": "wheelSpinVel",
        }
    )
    control_units = _by_name({"0 to 1": "accel brake clutch", "-1 to 1": "steer", "deg": "focus"})
    channel_units = _by_name(
        {
            "m": "x y distance",
            "rad": "heading",
            "km/h": "speed",
            "s": "gap last_lap best_lap",
            "points": "damage",
        }
    )

    def state_of(self, world: World) -> Sequence[NDArray[Any]]:
        race = cast("CircuitWorld", world).race
        return race.session, race.cars, race.active, race.observations, world.observations

    def lap_count(self, replay: Replay, seat: int) -> int:
        return laps.count(replay, seat)

    def lap(self, replay: Replay, seat: int, number: int) -> Json:
        return laps.charts(replay, seat, number)

    def contest(self, replays: Sequence[Replay], frames: NDArray[np.int32]) -> Contest:
        return ghosts.contest(replays, frames)
