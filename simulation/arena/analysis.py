"""The arena's part in telemetry."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from numpy.typing import NDArray

from simulation.telemetry.analyst import Analyst, by_name
from simulation.world import World

if TYPE_CHECKING:
    from simulation.arena.world import ArenaWorld


class ArenaAnalyst(Analyst):
    sensor_units = by_name({"s": "life"})
    control_units = by_name({"0 to 3": "move"})
    channel_units = by_name({"m": "x y", "rad": "heading", "s": "life lived"})

    def state_of(self, world: World) -> Sequence[NDArray[Any]]:
        arena = cast("ArenaWorld", world).arena
        return arena.session, arena.draws, arena.robots, arena.items, arena.active, arena.words


ANALYST = ArenaAnalyst()
