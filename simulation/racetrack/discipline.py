"""The grid racetrack discipline. Kernels are imported where they are used, to keep it light."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from simulation.discipline import Discipline, Json, Venue
from simulation.events import EventFinder
from simulation.files.paths import meant
from simulation.files.text import unicode_text
from simulation.files.venues import is_stored, stored_venue
from simulation.layout import Sensor
from simulation.names import venue_name
from simulation.racetrack import state
from simulation.racetrack.events import EpisodeEvents
from simulation.racetrack.generator import generate_grid
from simulation.racetrack.reading import read_track
from simulation.racetrack.rules import Rules
from simulation.racetrack.track import STRAIGHT, track_of
from simulation.results import Presentation
from simulation.schooling.curriculum import Curriculum
from simulation.schooling.rules import mode_of
from simulation.seeds import generated_name
from simulation.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


TYPICAL_CELLS_PER_MOVE = 2
CHECK_EPISODES = 2


class Racetrack(Discipline):
    name = "racetrack"
    title = "Grid racetrack"
    engine_version = 1
    tick_seconds = state.TICK_S
    longest_airing_s = 120
    max_seats = state.MAX_CARS
    higher_is_better = False
    knows_optimum = True
    is_learnt_by_heart = True
    score_unit = "moves"
    controls = state.CONTROLS
    channels = state.CHANNELS
    rules_model = Rules
    check_ticks = 100
    starter_sample = "cautious"
    curriculum = Curriculum(
        inputs=(
            *("x, from -1 to 1", "y, from -1 to 1", "vx / 5", "vy / 5"),
            *(f"free cells {way} / 10" for way in ("E", "SE", "S", "SW", "W", "NW", "N", "NE")),
        ),
        outputs=("the vx that it wants / 5", "the vy that it wants / 5"),
        driving_samples=("explorer", "random", "idle"),
    )
    venue_noun = "track"
    venue_folder = "tracks"
    ordinary_venue = "hairpin"
    max_venue_bytes = 2 * 2**20
    venue_files = (
        "A file is text: a header such as 11,37 for its rows and columns, then the grid, with # "
        "for wall, . for track, S for start and F for finish. Tracks of racetrackgym and mdp-lib "
        "load too."
    )

    def parse_venue(self, filename: str, data: bytes) -> Venue:
        if is_stored(data):
            stored = stored_venue(data, "The track")
            name, track = stored.name, track_of(stored)
        else:
            name, track = meant(filename).stem, read_track(unicode_text(data))
        return Venue(venue_name(name, "Track"), {"grid": list(track.grid)})

    def generate_venue(self, seed: int) -> Venue:
        name = generated_name("Grid", seed)
        return Venue(name, {"grid": list(generate_grid(seed))})

    def venue_facts(self, venue: Venue, rules: Json) -> Json:
        from simulation.racetrack.optimum import optimum

        track = track_of(venue)
        best = optimum(track, Rules.of(rules))
        return {
            "rows": len(track.grid),
            "columns": len(track.grid[0]),
            "drivable_cells": sum(row.count(".") + row.count("S") for row in track.grid),
            "start_cells": len(track.starts),
            "reachable_states": best.states,
            "crash": rules["crash"],
            "failure": rules["failure"],
            "optimal_moves": round(best.mean, 6),
            "optimal_moves_per_start": [round(moves, 6) for moves in best.per_start],
        }

    def venue_picture(self, venue: Venue) -> "Image":
        from simulation.racetrack.picture import track_picture

        return track_picture(track_of(venue))

    def scene(self, venue: Venue, rules: Json) -> Json:
        from simulation.racetrack.optimum import optimum

        track = track_of(venue)
        best = optimum(track, Rules.of(rules))
        values = [
            [None if math.isnan(value) else round(value, 2) for value in row]
            for row in best.value_map.tolist()
        ]
        return {
            "grid": list(track.grid),
            "optimal_moves": round(best.mean, 4),
            "decor": {"values": values},
        }

    def event_finder(self, presentation: Presentation) -> EventFinder:
        return EpisodeEvents(presentation)

    def check_rules(self, rules: Mapping[str, Any]) -> Json:
        episodes = min(self.rules(rules)["episodes"], CHECK_EPISODES)
        return super().check_rules(rules) | {"episodes": episodes}

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        track, chosen = track_of(venue), Rules.of(rules)
        cells = track.distances[track.cells == state.START].mean() / STRAIGHT
        moves = math.ceil(cells / TYPICAL_CELLS_PER_MOVE / math.sqrt(1 - chosen.failure))
        return chosen.episodes * min(moves, chosen.ticks)

    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]:
        return state.SENSORS

    def seat_info(self, venue: Venue, rules: Json) -> Json:
        return {} if mode_of(rules) else {"grid": list(track_of(venue).grid)}

    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World:
        from simulation.racetrack.world import RacetrackWorld

        return RacetrackWorld(track_of(venue), Rules.of(rules), seed, len(setups))


DISCIPLINE = Racetrack()
