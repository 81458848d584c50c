"""The circuit discipline. Kernels are imported where they are used, since loading Numba takes
longer than listing tracks or rendering a page should."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulation.circuit import state
from simulation.circuit.events import CircuitEvents
from simulation.circuit.presets import EYE_HEIGHT_M, FOV_DEG, preset_for
from simulation.circuit.rules import Rules, Setup
from simulation.circuit.starters import program_starters
from simulation.discipline import Discipline, Json, Venue
from simulation.errors import BadInput
from simulation.events import EventFinder
from simulation.layout import Sensor
from simulation.results import Presentation
from simulation.samples import Starter
from simulation.schooling.curriculum import Curriculum
from simulation.schooling.rules import mode_of
from simulation.seats.base import Briefing
from simulation.seats.dialect import Dialect
from simulation.timing.length import doubts_about_length, ticks_needed
from simulation.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


TYPICAL_PACE_M_S = 25.0
NO_IMAGE_IN_SCR = "SCR's messages carry no image, so the rule vision needs a Python controller."
NO_LEARNING_IN_SCR = "SCR has no messages for lessons, so a learner must be written in Python."


class Circuit(Discipline):
    name = "circuit"
    title = "Circuit"
    engine_version = 1
    tick_seconds = state.TICK_S
    max_seats = state.MAX_CARS
    higher_is_better = True
    score_unit = "m"
    controls = state.CONTROLS
    channels = state.CHANNELS
    rules_model = Rules
    check_ticks = 500
    setup_model = Setup
    rules_with_more_kernels = ({"vision": True},)
    curriculum = Curriculum(
        inputs=(
            *("angle", "trackPos / 2", "speedX / 100", "speedY / 50"),
            *(f"track at {degrees}° / 100" for degrees in (-40, -20, -10, 0, 10, 20, 40)),
        ),
        outputs=("steer", "accel, or below 0 brake"),
        driving_samples=("lapper", "simple", "idle"),
    )
    venue_noun = "track"
    venue_folder = "tracks"
    ordinary_venue = "parkland"
    max_venue_bytes = 64 * 2**20  # of a zip, which holds textures too
    venue_files = (
        "A file can be a TORCS track (.xml, or a zip of its folder), a centreline with widths "
        "(.csv) or a plan (.toml)."
    )

    def open_venue(self, path: Path) -> Venue:
        from simulation.circuit.importers.files import track_in_folder

        if path.is_dir():
            return self.read_venue(*track_in_folder(path))
        return super().open_venue(path)

    def parse_venue(self, filename: str, data: bytes) -> Venue:
        from simulation.circuit.venues import parse_venue

        return parse_venue(filename, data)

    def generate_venue(self, seed: int) -> Venue:
        from simulation.circuit.venues import generate_venue

        return generate_venue(seed)

    def venue_facts(self, venue: Venue, rules: Json) -> Json:
        from simulation.circuit.venues import track_of

        blueprint = track_of(venue).blueprint
        sections = blueprint.sections
        radii_m = [section.length / abs(section.turn) for section in sections if section.turn]
        heights_m = [section.height for section in sections]
        return {
            "description": blueprint.description,
            "length_m": round(blueprint.length_m, 2),
            "min_width_m": min(section.width for section in sections),
            "min_radius_m": round(min(radii_m), 1),
            "max_bank_deg": max(abs(section.bank) for section in sections),
            "height_range_m": round(max(heights_m) - min(heights_m), 1),
        }

    def venue_picture(self, venue: Venue) -> "Image":
        from simulation.circuit.picture import track_picture

        return track_picture(self.scene(venue, {}))

    def scene(self, venue: Venue, rules: Json) -> Json:
        from simulation.circuit.scene import track_scene
        from simulation.circuit.venues import track_of

        return track_scene(track_of(venue).blueprint)

    def event_finder(self, presentation: Presentation) -> EventFinder:
        return CircuitEvents(presentation)

    def starters(self) -> dict[str, Starter]:
        return super().starters() | program_starters()

    def starters_for(self, rules: Mapping[str, Any]) -> dict[str, Starter]:
        if not self.rules(rules)["vision"]:
            return super().starters_for(rules)
        return self._starting_from("sighted")

    def samples_for(self, rules: Mapping[str, Any]) -> list[str]:
        chosen = self.rules(rules)
        if mode_of(chosen):
            return super().samples_for(rules)
        can_drive = {"idle": True, "sighted": chosen["vision"]}
        return [
            name for name in self.sample_names() if can_drive.get(name, chosen["range_finders"])
        ]

    def check_rules(self, rules: Mapping[str, Any]) -> Json:
        return super().check_rules(rules) | {"laps": None}

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        return doubts_about_length(rules) + super().doubts_about(rules)

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        from simulation.circuit.blueprint import Blueprint

        lap_s = Blueprint.model_validate(venue.document).length_m / TYPICAL_PACE_M_S
        return ticks_needed(self.rules(rules), lap_s / state.TICK_S)

    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]:
        return preset_for(Rules.of(rules)).sensors

    def dialect(self, briefing: Briefing) -> Dialect:
        from simulation.circuit.scr.dialect import ScrDialect

        if briefing.learning:
            raise BadInput(NO_LEARNING_IN_SCR)
        if any(sensor.name == "image" for sensor in briefing.sensors):
            raise BadInput(NO_IMAGE_IN_SCR)
        return ScrDialect(briefing)

    def seat_info(self, venue: Venue, rules: Json) -> Json:
        return (
            {"camera": {"fov_deg": FOV_DEG, "height_m": EYE_HEIGHT_M}}
            if rules.get("vision")
            else {}
        )

    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World:
        from simulation.circuit.venues import track_of
        from simulation.circuit.world import CircuitWorld, new_race

        seats = [Setup(**setup) for setup in setups]
        track, chosen = track_of(venue), Rules.of(rules)
        race = new_race(track, chosen, seed, seats)
        if not chosen.vision:
            return CircuitWorld(race, preset_for(chosen))
        from simulation.circuit.vision.sight import Windscreens
        from simulation.circuit.vision.world import SightedWorld

        return SightedWorld(race, Windscreens(track, chosen, len(seats)))


DISCIPLINE = Circuit()
