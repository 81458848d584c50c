"""The WCCI 2008 competition, held again."""

from pathlib import Path

from pydantic import Field

from simulation.circuit.state import MAX_CARS
from simulation.circuit.templates import ENTRIES_OF_2008
from simulation.errors import BadInput
from simulation.scoring.stage import MAX_REPEATS
from simulation.training.method import Experiment, on_demand
from simulation.training.settings import Names
from simulation.validation import Strict

TRACKS = ("road/ruudskogen", "road/street-1", "oval/d-speedway")
TORCS_FOLDERS = (
    "/usr/share/games/torcs/tracks",
    "/usr/local/share/games/torcs/tracks",
    "C:/Program Files (x86)/torcs/tracks",
)


class Settings(Strict):
    entrants: Names = Field(
        default=(),
        max_length=MAX_CARS - len(ENTRIES_OF_2008),
        description="Controllers that take part beside the five, with commas between.",
    )
    runs: int = Field(default=10, ge=1, le=MAX_REPEATS, description="Solo runs on each track.")
    races: int = Field(default=10, ge=1, le=MAX_REPEATS, description="Races on each track.")
    laps: int = Field(default=3, ge=1, le=100, description="Of a race.")
    trusted: bool = Field(default=False, description="Run the controllers without the sandbox.")


def installed_tracks() -> list[str]:
    for folder in TORCS_FOLDERS:
        tracks = [Path(folder, track) for track in TRACKS]
        if all(track.is_dir() for track in tracks):
            return list(map(str, tracks))
    raise BadInput(
        "Ruudskogen, Street 1 and D-Speedway come with TORCS, which was not found. Install it "
        "(on Debian and Ubuntu: apt install torcs-data), or give the tracks' folders: "
        f"racecraft reproduce wcci-2008 {' '.join(f'tracks/{track}' for track in TRACKS)}"
    )


WCCI_2008 = Experiment(
    "The WCCI 2008 competition between its five entries: the paper's Tables III and IV.",
    Settings,
    on_demand(f"{__name__}.contest:hold"),
    installed_tracks,
    {"preset": "2008"},
)
