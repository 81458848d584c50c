"""Soccer's part in telemetry."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from numpy.typing import NDArray

from simulation.discipline import World
from simulation.results import Presentation
from simulation.soccer.state import TEAM
from simulation.telemetry.analyst import Analyst, FrameRow, by_name

if TYPE_CHECKING:
    from simulation.soccer.world import SoccerWorld

POSE = ("x", "y", "heading")


class SoccerAnalyst(Analyst):
    sensor_units = by_name({"s": "time", "goals": "score"})
    control_units = by_name({"-127 to 127": "wheels"})
    channel_units = by_name({"m": "x y", "rad": "heading", "ticks": "clock held_0 held_1 stopped"})

    def rows_of(self, shown: Presentation, seat: int) -> Mapping[str, FrameRow]:
        ball = shown.frame_rows - 1
        own = range(ball)[seat * TEAM :][:TEAM]
        robots = {f"robot{number}.": FrameRow(row, POSE) for number, row in enumerate(own, 1)}
        of_match = [channel.name for channel in shown.channels if channel.name not in POSE]
        return robots | {"ball.": FrameRow(ball, POSE), "": FrameRow(ball, of_match)}

    def state_of(self, world: World) -> Sequence[NDArray[Any]]:
        return cast("SoccerWorld", world).state_arrays()
