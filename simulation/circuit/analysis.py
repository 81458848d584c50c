"""The units of a circuit's numbers, and what its charts show."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from numpy.typing import NDArray

from simulation.circuit.events import behind_line_m
from simulation.discipline import Json
from simulation.replay import Replay
from simulation.telemetry.analyst import by_name
from simulation.telemetry.reading import frames_of
from simulation.timing.analysis.analyst import RaceAnalyst
from simulation.world import World

if TYPE_CHECKING:
    from simulation.circuit.world import CircuitWorld


SERIES: dict[str, Json] = {
    "speed": {"label": "Speed", "unit": "km/h"},
    "action.accel": {"label": "Throttle", "range": [0, 1]},
    "action.brake": {"label": "Brake", "range": [0, 1]},
    "action.steer": {"label": "Steering", "range": [-1, 1]},
}


class CircuitAnalyst(RaceAnalyst):
    series = SERIES
    ghost_step_m = 5.0
    sensor_units = by_name(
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
    control_units = by_name({"0 to 1": "accel brake clutch", "-1 to 1": "steer", "deg": "focus"})
    channel_units = by_name(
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

    def distance_at_line_m(self, replay: Replay, seat: int) -> float:
        start = frames_of(replay, seat, range(1))
        return float(behind_line_m(replay.presentation.scene, start["x"], start["y"])[0])


ANALYST = CircuitAnalyst()
