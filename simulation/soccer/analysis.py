"""Soccer's part in telemetry and ghost races."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from simulation.replay import Replay
from simulation.results import Presentation
from simulation.soccer.state import TEAM
from simulation.telemetry.analyst import Analyst, Contest, FrameRow, by_name
from simulation.world import World

if TYPE_CHECKING:
    from simulation.soccer.following.world import FollowingWorld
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
        match = cast("SoccerWorld", world).match
        return match.table.bodies, match.session, match.tallies, match.observations, match.active


class FollowingAnalyst(SoccerAnalyst):
    channel_units = by_name({"m": "x y", "rad": "heading", "ticks": "clock", "m²": "score"})
    most_ghosts = 20

    def state_of(self, world: World) -> Sequence[NDArray[Any]]:
        run = cast("FollowingWorld", world).run
        return run.table.bodies, run.progress, run.observations, run.active

    def contest(self, replays: Sequence[Replay], frames: NDArray[np.int32]) -> Contest:
        """Each ghost follows a ball of its own, so its two rows are all that there is to it."""
        outcomes = [replay.record.result.results[0].outcome for replay in replays]
        merits = [(not outcome.finished, outcome.score) for outcome in outcomes]
        placed = [
            replace(outcome, position=1 + sum(other < merit for other in merits))
            for outcome, merit in zip(outcomes, merits, strict=True)
        ]
        return Contest(replays[0].presentation.rules, frames, placed, progress={})


ANALYST = SoccerAnalyst()
