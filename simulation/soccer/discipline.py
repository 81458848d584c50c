"""The soccer discipline. Kernels are imported where they are used, to keep it light."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from simulation.discipline import Discipline, Json, Venue
from simulation.events import EventFinder
from simulation.layout import Channel, Sensor
from simulation.results import Presentation
from simulation.soccer import state
from simulation.soccer.events import FollowingEvents, MatchEvents
from simulation.soccer.pitch import generate_pitch, pitch_of
from simulation.soccer.rules import Rules
from simulation.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


class Soccer(Discipline):
    name = "soccer"
    title = "Robot soccer"
    engine_version = 1
    tick_seconds = state.TICK_S
    max_seats = 2
    higher_is_better = True
    counts_goals = True
    is_race = False
    score_unit = "goals"
    controls = state.CONTROLS
    channels: tuple[Channel, ...] = state.CHANNELS
    rules_model = Rules
    check_ticks = 400
    venue_noun = "pitch"
    venue_folder = "pitches"
    ordinary_venue = "standard"
    venue_files = (
        "A file is TOML that sets any of length_m, width_m, goal_width_m, goal_depth_m, corner_m, "
        "grip and rolling_friction. The rest are as on the standard pitch. A table [following] "
        "makes it a pitch for ball following."
    )

    def tasks(self) -> Mapping[str, Discipline]:
        from simulation.soccer.following.discipline import FOLLOWING

        return {task.task_name: task for task in (DISCIPLINE, FOLLOWING)}

    def at(self, venue: Venue) -> Discipline:
        return self.task("following" if pitch_of(venue).following else "")

    def parse_venue(self, filename: str, data: bytes) -> Venue:
        from simulation.files.venues import read_settings

        read = read_settings(filename, data, self)
        return Venue(read.name, pitch_of(read).model_dump())

    def generate_venue(self, seed: int) -> Venue:
        return generate_pitch(seed)

    def venue_facts(self, venue: Venue, rules: Json) -> Json:
        facts = pitch_of(venue).model_dump()
        following = facts.pop("following") or {}
        return facts | {f"following_{name}": value for name, value in following.items()}

    def venue_picture(self, venue: Venue) -> "Image":
        from simulation.soccer.picture import pitch_picture

        return pitch_picture(pitch_of(venue))

    def scene(self, venue: Venue, rules: Json) -> Json:
        return self.seat_info(venue, rules) | {"marks": pitch_of(venue).marks()}

    def event_finder(self, presentation: Presentation) -> EventFinder:
        kind = FollowingEvents if "follow" in presentation.scene else MatchEvents
        return kind(presentation)

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        chosen = Rules.of(rules)
        if chosen.decider and chosen.ticks:
            return ["The limit on ticks may cut the decider short. Set half_seconds instead."]
        return []

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        return 2 * Rules.of(rules).half_ticks

    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]:
        return state.SENSORS

    def seat_info(self, venue: Venue, rules: Json) -> Json:
        half_seconds = Rules.of(rules).half_ticks / state.TICKS_PER_S
        return pitch_of(venue).figures() | {"half_seconds": half_seconds}

    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World:
        from simulation.soccer.world import SoccerWorld, new_match

        return SoccerWorld(new_match(pitch_of(venue), Rules.of(rules), seed, len(setups)))


DISCIPLINE = Soccer()
