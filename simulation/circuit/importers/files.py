"""Tells what kind of track file some bytes are, and reads it."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Literal

from simulation.circuit.importers.archive import MAX_FILE_BYTES, only_track
from simulation.circuit.importers.centreline import read_centreline
from simulation.circuit.importers.sections import TrackFile
from simulation.circuit.importers.stored import read_stored
from simulation.circuit.importers.torcs import read_torcs
from simulation.circuit.plan import Plan, to_blueprint
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.files.archives import is_archive, members_in, members_of
from simulation.files.paths import meant, suffix_of
from simulation.files.tables import is_workbook
from simulation.files.text import unicode_text
from simulation.files.venues import is_stored, settings_in
from simulation.names import megabytes, one_line, venue_name
from simulation.validation import validated

MAX_PLAN_BYTES = 2**20

_PLAN = re.compile(r"(?im)^[ \t]*(corners *=|course *=|\[\[ *(corners|course))")


def track_in_folder(folder: Path) -> tuple[str, bytes]:
    """As in a zip of it."""
    name = folder.resolve().name
    return only_track(replace(each, path=f"{name}/{each.path}") for each in members_in(folder))


def unpacked(filename: str, data: bytes) -> tuple[str, bytes]:
    """The track's own file, if this is an archive."""
    if is_archive(data) and not is_workbook(data):
        return only_track(members_of(data))
    return filename, data


def read_track_file(filename: str, data: bytes) -> TrackFile:
    filename, data = unpacked(filename, data)
    readers = {
        "torcs": read_torcs,
        "stored": read_stored,
        "plan": _read_plan,
        "centreline": read_centreline,
    }
    read = readers[format_of(filename, data)](data)
    name = venue_name(read.name, meant(filename).stem, "Track")
    description = one_line(read.blueprint.description)
    blueprint = read.blueprint.model_copy(update={"description": description})
    return replace(read, name=name, blueprint=blueprint)


def format_of(filename: str, data: bytes) -> Literal["torcs", "stored", "plan", "centreline"]:
    _check_size(data, MAX_FILE_BYTES)
    if is_stored(data) or suffix_of(filename) == ".json":
        return "stored"
    if not (text := unicode_text(data).lstrip()):
        raise BadInput("It is empty.")
    if text.startswith("<"):
        return "torcs"
    is_plan = suffix_of(filename) == ".toml" or _PLAN.search(text)
    return "plan" if is_plan else "centreline"


def _check_size(data: bytes, most_bytes: int) -> None:
    if len(data) > most_bytes:
        raise BadInput(f"It is larger than a track file may be, {megabytes(most_bytes)}.")


def read_toml(data: bytes) -> Json:
    _check_size(data, MAX_PLAN_BYTES)
    return settings_in(data, own_names={"surfaces"})


def _read_plan(data: bytes) -> TrackFile:
    plan = validated(Plan, read_toml(data), "The plan")
    return TrackFile(to_blueprint(plan), name=plan.name)
