"""Finds tracks: shipped, generated, or in a user's file."""

from functools import lru_cache
from pathlib import Path

from pydantic_core import from_json, to_json

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.catalogue import TRACK_FOLDER, track_names
from simulation.circuit.generator import generate_plan
from simulation.circuit.importers.files import MAX_ZIP_BYTES, read_track_file
from simulation.circuit.importers.sections import TrackFile
from simulation.circuit.plan import to_blueprint
from simulation.circuit.track import BadPlace, Track, build_track, refuse_overlap
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.names import one_line
from simulation.validation import validated

GENERATED = "generated:"


def load_venue(name_or_path: str) -> Venue:
    if name_or_path.lower() in track_names():
        return _read_file(TRACK_FOLDER / f"{name_or_path.lower()}.toml")
    if name_or_path.startswith(GENERATED):
        seed = name_or_path.removeprefix(GENERATED)
        if not (seed.isdecimal() and len(seed) <= 80):
            raise BadInput(f"{GENERATED} takes a whole number as its seed, as in {GENERATED}7.")
        return generate_venue(int(seed))
    try:
        return _read_file(Path(name_or_path))
    except FileNotFoundError:
        raise BadInput(
            f"There is no track {name_or_path!r}. Give a track file, {GENERATED}SEED, "
            f"or one of: {', '.join(track_names())}."
        ) from None
    except OSError as error:
        raise BadInput(f"{name_or_path} cannot be read: {error.strerror}.") from error


def generate_venue(seed: int) -> Venue:
    plan = generate_plan(seed)
    return _to_venue(plan.name, to_blueprint(plan))


def read_venue(filename: str, data: bytes) -> Venue:
    try:
        return _checked(read_track_file(filename, data))
    except BadInput as error:
        raise BadInput(f"{one_line(filename)}: {str(error).removesuffix('.')}.") from error


def _checked(read: TrackFile) -> Venue:
    venue = _to_venue(read.name, read.blueprint)
    try:
        refuse_overlap(track_of(venue))
    except BadPlace as error:
        if not read.lines:
            raise
        lines = " and ".join(f"line {read.line_at(place_m)}" for place_m in error.places_m)
        raise BadInput(f"{error} See {lines}.") from error
    return venue


def _read_file(path: Path) -> Venue:
    in_folder = path / f"{path.absolute().name}.xml"  # as TORCS keeps a track
    if in_folder.is_file():
        path = in_folder
    with path.open("rb") as file:
        return read_venue(path.name, file.read(MAX_ZIP_BYTES + 1))


def _to_venue(name: str, blueprint: Blueprint) -> Venue:
    return Venue(name, blueprint.model_dump(mode="json", exclude_defaults=True))


def track_of(venue: Venue) -> Track:
    return _built(to_json(venue.document))


@lru_cache(maxsize=8)
def _built(document: bytes) -> Track:
    return build_track(validated(Blueprint, from_json(document), "The track"))
