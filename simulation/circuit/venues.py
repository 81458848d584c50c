"""Tracks as venues: generated, or from a file."""

from functools import lru_cache

from pydantic_core import from_json, to_json

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.generator import generate_plan
from simulation.circuit.plan import to_blueprint
from simulation.circuit.track import BadPlace, Track, build_track, refuse_overlap
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.validation import validated


def generate_venue(seed: int) -> Venue:
    plan = generate_plan(seed)
    return _to_venue(plan.name, to_blueprint(plan))


def parse_venue(filename: str, data: bytes) -> Venue:
    from simulation.circuit.importers.files import read_track_file

    read = read_track_file(filename, data)
    venue = _to_venue(read.name, read.blueprint)
    try:
        refuse_overlap(track_of(venue))
    except BadPlace as error:
        if not read.lines:
            raise
        lines = " and ".join(f"line {read.line_at(place_m)}" for place_m in error.places_m)
        raise BadInput(f"{error} See {lines}.") from error
    return venue


def _to_venue(name: str, blueprint: Blueprint) -> Venue:
    return Venue(name, blueprint.model_dump(mode="json", exclude_defaults=True))


def track_of(venue: Venue) -> Track:
    return _built(to_json(venue.document))


@lru_cache(maxsize=8)
def _built(document: bytes) -> Track:
    return build_track(validated(Blueprint, from_json(document), "The track"))
