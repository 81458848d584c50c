"""The F1TENTH discipline. Kernels are imported where they are used, since loading Numba takes
longer than listing maps or rendering a page should."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulation.discipline import Discipline, Json, Venue
from simulation.events import EventFinder
from simulation.f1tenth import state
from simulation.f1tenth.lidar import beams
from simulation.f1tenth.maps import venues
from simulation.f1tenth.rules import Rules
from simulation.f1tenth.state import PARAMS
from simulation.layout import Sensor
from simulation.results import Presentation
from simulation.timing.events.finder import RaceEvents
from simulation.timing.length import doubts_about_length, ticks_needed
from simulation.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


TYPICAL_PACE_M_S = 4.0
CAR = {
    "length_m": PARAMS["length"],
    "width_m": PARAMS["width"],
    "wheelbase_m": round(PARAMS["lf"] + PARAMS["lr"], 6),
}


class F1tenth(Discipline):
    name = "f1tenth"
    title = "F1TENTH"
    engine_version = 1
    tick_seconds = state.TICK_S
    max_seats = state.MAX_CARS
    higher_is_better = True
    score_unit = "m"
    controls = state.CONTROLS
    channels = state.CHANNELS
    rules_model = Rules
    check_ticks = 300
    venue_noun = "map"
    ordinary_venue = venues.ORDINARY_VENUE
    max_venue_bytes = venues.MAX_VENUE_BYTES
    venue_files = venues.VENUE_FILES

    def venue_names(self) -> list[str]:
        """Its own maps come before the circuit's tracks."""
        paths = self._shipped_venues()
        return sorted(
            super().venue_names(), key=lambda name: self.folder not in paths[name].parents
        )

    def _shipped_venues(self) -> dict[str, Path]:
        return venues.shipped_venues()

    def open_venue(self, path: Path) -> Venue:
        return venues.open_venue(path)

    def parse_venue(self, filename: str, data: bytes) -> Venue:
        return venues.parse_venue(filename, data)

    def generate_venue(self, seed: int) -> Venue:
        return venues.generate_venue(seed)

    def venue_facts(self, venue: Venue, rules: Json) -> Json:
        return venues.venue_facts(venue)

    def venue_picture(self, venue: Venue) -> "Image":
        return venues.venue_picture(venue)

    def scene(self, venue: Venue, rules: Json) -> Json:
        from simulation.f1tenth.grid import fullest_grid
        from simulation.f1tenth.maps.model import map_of

        decor = {"behind_m": fullest_grid(map_of(venue))[:, 3].tolist()}
        lidar = {
            "beams": beams.BEAMS,
            "fov_rad": beams.FIELD_OF_VIEW_RAD,
            "range_m": beams.RANGE_M,
            "ahead_m": 0.0,
        }
        return venues.scene(venue) | {"car": CAR, "lidar": lidar, "decor": decor}

    def event_finder(self, presentation: Presentation) -> EventFinder:
        return RaceEvents(presentation, state.RETIREMENTS)

    def check_rules(self, rules: Mapping[str, Any]) -> Json:
        return super().check_rules(rules) | {"laps": None}

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        return doubts_about_length(rules)

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        lap_s = self.venue_facts(venue, {})["length_m"] / TYPICAL_PACE_M_S
        return ticks_needed(self.rules(rules), lap_s / state.TICK_S)

    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]:
        return state.sensors(pose=self.rules(rules)["pose"])

    def seat_info(self, venue: Venue, rules: Json) -> Json:
        angles = [beams.FIRST_BEAM_RAD + beam * beams.BEAM_STEP_RAD for beam in range(beams.BEAMS)]
        return {"beam_angles": angles, "range_m": beams.RANGE_M, "params": dict(PARAMS)}

    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World:
        from simulation.f1tenth.maps.model import map_of
        from simulation.f1tenth.world import F1tenthWorld, new_race

        chosen = Rules.of(rules)
        return F1tenthWorld(new_race(map_of(venue), chosen, seed, len(setups)), chosen)


DISCIPLINE = F1tenth()
