"""The arena discipline. Kernels are imported where they are used, to keep it light."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from simulation.arena import state
from simulation.arena.events import LifeEvents
from simulation.arena.floor import floor_of
from simulation.arena.generator import generate_plan
from simulation.arena.plan import WALL_HEIGHT_M, Plan
from simulation.arena.rules import Rules
from simulation.discipline import Discipline, Json, Venue
from simulation.events import EventFinder
from simulation.layout import Sensor
from simulation.names import one_line
from simulation.results import Presentation
from simulation.seeds import generated_name
from simulation.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


TYPICAL_LIVES = 6  # a fair controller lasts this many times its life at the start


class ArenaDiscipline(Discipline):
    name = "arena"
    title = "Arena"
    engine_version = 1
    tick_seconds = state.TICK_S
    max_seats = state.MAX_ROBOTS
    higher_is_better = True
    is_race = False
    score_unit = "s"
    score_note = (
        "The score is the seconds lived, and a robot that lives to the cap adds the life that it "
        "has left. One whose controller fails keeps only the seconds that it had lived."
    )
    controls = state.CONTROLS
    channels = state.CHANNELS
    rules_model = Rules
    starter_sample = "seeker"
    venue_noun = "arena"
    venue_folder = "arenas"
    ordinary_venue = "woxbot"
    venue_files = (
        "A file is TOML, with any of width, depth, pyramids, cubes, reward, penalty, respawn, "
        "obstacles and light."
    )

    def parse_venue(self, filename: str, data: bytes) -> Venue:
        from simulation.files.venues import read_settings

        read = read_settings(filename, data, self)
        return _venue(read.name, floor_of(read).plan)

    def generate_venue(self, seed: int) -> Venue:
        return _venue(generated_name("Arena", seed), generate_plan(seed))

    def venue_facts(self, venue: Venue, rules: Json) -> Json:
        plan = floor_of(venue).plan
        return {
            "description": plan.description,
            "width_m": plan.width,
            "depth_m": plan.depth,
            "pyramids": plan.pyramids,
            "cubes": plan.cubes,
            "obstacles": len(plan.obstacles),
            "reward_s": plan.reward,
            "penalty_s": plan.penalty,
            "respawn_s": plan.respawn,
        }

    def venue_picture(self, venue: Venue) -> "Image":
        from simulation.arena.picture import venue_picture
        from simulation.arena.world import new_arena

        floor = floor_of(venue)
        return venue_picture(floor.plan, new_arena(floor, Rules(), seed=0, seats=1))

    def scene(self, venue: Venue, rules: Json) -> Json:
        from simulation.arena.looks import camera_document

        plan, chosen = floor_of(venue).plan, Rules.of(rules)
        return {
            **self.venue_facts(venue, rules),
            "obstacles": [obstacle.model_dump() for obstacle in plan.obstacles],
            "wall_height_m": WALL_HEIGHT_M,
            "robot_radius_m": state.ROBOT_RADIUS_M,
            "life_s": chosen.life,
            "cap_s": chosen.ticks / state.TICKS_PER_S,
            "camera": camera_document(plan, chosen),
        }

    def event_finder(self, presentation: Presentation) -> EventFinder:
        return LifeEvents(presentation)

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        chosen = Rules.of(rules)
        if chosen.ticks > chosen.life * state.TICKS_PER_S:
            return []
        return [
            f"A robot that stands still outlasts {chosen.ticks:,} ticks on {chosen.life} s of "
            "life, so only the life left will tell robots apart."
        ]

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        chosen = Rules.of(rules)
        return min(chosen.ticks, TYPICAL_LIVES * chosen.life * state.TICKS_PER_S)

    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]:
        chosen = Rules.of(rules)
        return state.sensors(chosen.image_width, chosen.image_height)

    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World:
        from simulation.arena.world import ArenaWorld

        return ArenaWorld(floor_of(venue), Rules.of(rules), seed, len(setups))


def _venue(name: str, plan: Plan) -> Venue:
    described = plan.model_copy(update={"description": one_line(plan.description)})
    return Venue(name, described.model_dump(mode="json", exclude={"name"}))


DISCIPLINE = ArenaDiscipline()
