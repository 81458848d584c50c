"""A starter kit: a competition's practice runs, kept in a folder of the entrant's own."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.seats.limits import Limits

# Hidden, so the entry reader leaves it out of a folder or a zip, here and on the site.
FOLDER = ".racecraft"
PLAN = f"{FOLDER}/kit.json"

VenueFile = Annotated[str, Field(pattern=r"^venue-[0-9]{1,3}\.json$")]


class Run(BaseModel):
    venue: str
    file: VenueFile
    repeat: int
    seed: int
    rules: Json
    opponent: str = ""  # a sample


class Plan(BaseModel):
    site: str
    competition: str
    discipline: str
    engine_version: int
    limits: Limits = Limits()  # older kits name none
    runs: list[Run]


class Kit(Plan):
    venues: dict[VenueFile, Venue]

    def files(self) -> dict[str, bytes]:
        venues = {f"{FOLDER}/{name}": to_json(venue) for name, venue in self.venues.items()}
        return venues | {PLAN: self.model_dump_json(indent=2, exclude={"venues"}).encode()}


def venue_file(index: int) -> str:
    return f"venue-{index + 1}.json"


def kit_folder(controller: Path) -> Path:
    return controller.parent if controller.is_file() else controller


def plan_beside(controller: Path) -> Plan | None:
    """That of the kit in this folder, or beside this file."""
    path = kit_folder(controller) / PLAN
    try:
        return Plan.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError) as error:
        raise BadInput(f"{path} cannot be read as a kit. {how_to_fetch()}") from error


def how_to_fetch(slug: str = "SLUG") -> str:
    return f"In that folder, run `racecraft new . --competition {slug} --kit-only`."
