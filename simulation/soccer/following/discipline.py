"""Soccer as it is played on a pitch that has a `[following]` table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulation.discipline import Json, Venue
from simulation.layout import Channel, Sensor
from simulation.soccer import state
from simulation.soccer.discipline import DISCIPLINE, Soccer
from simulation.soccer.pitch import Following, pitch_of
from simulation.world import World

if TYPE_CHECKING:
    from simulation.soccer.following.run import Run
    from simulation.telemetry.analyst import Analyst

GENERATED_SCENARIOS = 32
_ROBOTS = {"team": 1, "opponents": 0}
SENSORS = tuple(
    replace(sensor, shape=(_ROBOTS[sensor.name], 6)) if sensor.name in _ROBOTS else sensor
    for sensor in state.SENSORS
)
# The robot's row, then the ball's, which alone has the last four.
CHANNELS = (
    *state.CHANNELS[:3],
    Channel("clock"),  # ticks
    Channel("placed"),  # the scenario
    Channel("score", state.MILLI),
    Channel("forfeited"),
)


class BallFollowing(Soccer):
    title = "Ball following"
    task_name = "following"
    max_seats = 1
    higher_is_better = False
    counts_goals = False
    score_unit = "m²"
    score_note = (
        "A score is the squared distance from the robot to the ball, summed over every tick, so "
        "lower is better. A run whose controller fails ranks below all others."
    )
    controls = (replace(state.CONTROLS[0], shape=(1, 2)),)
    channels = CHANNELS
    ordinary_venue = "follow-eight"

    @property
    def folder(self) -> Path:
        return DISCIPLINE.folder

    def generate_venue(self, seed: int) -> Venue:
        venue = super().generate_venue(seed)
        task = Following(scenarios="random", count=GENERATED_SCENARIOS)
        return replace(venue, document=venue.document | {"following": task.model_dump()})

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        if any(rules.get(name) for name in ("half_seconds", "decider", "stuck_seconds")):
            return ["Ball following has no referee, so it reads no rule but ticks."]
        return []

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        task = _task_on(venue)
        whole = task.count * task.scenario_ticks
        return min(whole, rules.get("ticks") or whole)

    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]:
        return SENSORS

    def seat_info(self, venue: Venue, rules: Json) -> Json:
        task = _task_on(venue)
        follow = {"scenarios": task.count, "scenario_ticks": task.scenario_ticks}
        return pitch_of(venue).figures() | {"follow": follow}

    def start(self, venue: Venue, rules: Json, seed: int) -> "Run":
        from simulation.soccer.following.world import new_run

        return new_run(pitch_of(venue), _task_on(venue), self.typical_ticks(venue, rules), seed)

    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World:
        from simulation.soccer.following.world import FollowingWorld

        return FollowingWorld(self.start(venue, rules, seed))

    def analyst(self) -> "Analyst":
        from simulation.soccer.analysis import FollowingAnalyst

        return FollowingAnalyst()


def _task_on(venue: Venue) -> Following:
    task = pitch_of(venue).following
    assert task, "`at` gives this discipline for no other venue"
    return task


FOLLOWING = BallFollowing()
