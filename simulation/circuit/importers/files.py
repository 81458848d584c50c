"""Tells what kind of track file some bytes are, and reads it."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Literal

from simulation.circuit.importers.archive import only_track
from simulation.circuit.importers.centreline import read_centreline
from simulation.circuit.importers.sections import TrackFile
from simulation.circuit.importers.stored import read_stored
from simulation.circuit.importers.torcs import read_torcs
from simulation.circuit.plan import Plan, to_blueprint
from simulation.discipline import Json
from simulation.entry.archive import is_zip
from simulation.errors import BadInput
from simulation.names import one_line, venue_name
from simulation.validation import parse_toml, validated

MAX_FILE_BYTES = 8 * 2**20
MAX_PLAN_BYTES = 2**20

# The first character but for blanks and a byte order mark, in UTF-8 or UTF-16.
_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")
_PLAN = re.compile(rb"^(corners ?=|\[\[corners)", re.MULTILINE)


def read_track_file(filename: str, data: bytes) -> TrackFile:
    if is_zip(data):
        filename, data = only_track(data, MAX_FILE_BYTES)
    readers = {
        "torcs": read_torcs,
        "stored": read_stored,
        "plan": _read_plan,
        "centreline": read_centreline,
    }
    read = readers[format_of(filename, data)](data)
    name = venue_name(read.name, PureWindowsPath(filename).stem, "Track")
    description = one_line(read.blueprint.description)
    blueprint = read.blueprint.model_copy(update={"description": description})
    return replace(read, name=name, blueprint=blueprint)


def format_of(filename: str, data: bytes) -> Literal["torcs", "stored", "plan", "centreline"]:
    _check_size(data, MAX_FILE_BYTES)
    suffix = PureWindowsPath(filename).suffix.lower()
    if _XML.match(data):
        return "torcs"
    if suffix == ".json":
        return "stored"
    return "plan" if suffix == ".toml" or _PLAN.search(data) else "centreline"


def _check_size(data: bytes, most_bytes: int) -> None:
    if len(data) > most_bytes:
        raise BadInput(f"It is larger than a track file may be, {most_bytes // 2**20} MB.")


def read_toml(data: bytes) -> Json:
    _check_size(data, MAX_PLAN_BYTES)
    return parse_toml(data, "a track file")


def _read_plan(data: bytes) -> TrackFile:
    plan = validated(Plan, read_toml(data), "The plan")
    return TrackFile(to_blueprint(plan), name=plan.name)
