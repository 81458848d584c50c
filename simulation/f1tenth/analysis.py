"""The units of F1TENTH's numbers, and what its charts show."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from numpy.typing import NDArray

from simulation.discipline import Json
from simulation.telemetry.analyst import by_name
from simulation.timing.analysis.analyst import RaceAnalyst
from simulation.world import World

if TYPE_CHECKING:
    from simulation.f1tenth.world import F1tenthWorld

SERIES: dict[str, Json] = {
    "speed": {"label": "Speed", "unit": "m/s", "decimals": 1},
    "action.speed": {"label": "Speed asked", "unit": "m/s", "decimals": 1},
    "steer": {"label": "Steering", "unit": "rad", "range": [-0.42, 0.42]},
}


class F1tenthAnalyst(RaceAnalyst):
    most_ghosts = 8
    series = SERIES
    ghost_step_m = 0.5
    sensor_units = by_name({"m": "scan", "m/s": "speed", "rad/s": "yaw_rate", "m, m, rad": "pose"})
    control_units = channel_units = by_name(
        {
            "m": "x y distance",
            "rad": "heading steer",
            "m/s": "speed",
            "s": "gap last_lap best_lap",
        }
    )

    def state_of(self, world: World) -> Sequence[NDArray[Any]]:
        race = cast("F1tenthWorld", world).race
        return race.session, race.cars, race.lap_times_s, race.observations, race.active


ANALYST = F1tenthAnalyst()
