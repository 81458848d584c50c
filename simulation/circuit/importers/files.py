"""Tells what kind of track file some bytes are, and reads it."""

import re
import tomllib
from dataclasses import replace
from pathlib import PureWindowsPath

from simulation.circuit.importers.archive import only_track
from simulation.circuit.importers.centreline import read_centreline
from simulation.circuit.importers.sections import TrackFile
from simulation.circuit.importers.stored import read_stored
from simulation.circuit.importers.torcs import read_torcs
from simulation.circuit.plan import Plan, to_blueprint
from simulation.entry.archive import is_zip
from simulation.errors import BadInput
from simulation.names import one_line
from simulation.validation import validated

MAX_FILE_BYTES = 8 * 2**20
MAX_PLAN_BYTES = 2**20
MAX_NAME_CHARS = 60

# The first character but for blanks and a byte order mark, in UTF-8 or UTF-16.
_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")
_PLAN = re.compile(rb"^(corners ?=|\[\[corners)", re.MULTILINE)


def read_track_file(filename: str, data: bytes) -> TrackFile:
    if is_zip(data):
        filename, data = only_track(data, MAX_FILE_BYTES)
    _check_size(data, MAX_FILE_BYTES)
    path = PureWindowsPath(filename)
    if _XML.match(data):
        read = read_torcs(data)
    elif path.suffix.lower() == ".json":
        read = read_stored(data)
    elif path.suffix.lower() == ".toml" or _PLAN.search(data):
        read = _read_plan(data)
    else:
        read = read_centreline(data)
    name = one_line(read.name) or one_line(path.stem) or "Track"
    description = one_line(read.blueprint.description)
    blueprint = read.blueprint.model_copy(update={"description": description})
    return replace(read, name=name[:MAX_NAME_CHARS], blueprint=blueprint)


def _check_size(data: bytes, most_bytes: int) -> None:
    if len(data) > most_bytes:
        raise BadInput(f"It is larger than a track file may be, {most_bytes // 2**20} MB.")


def _read_plan(data: bytes) -> TrackFile:
    _check_size(data, MAX_PLAN_BYTES)
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadInput("It is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is not a track file in TOML: {error}.") from error
    plan = validated(Plan, table, "The plan")
    return TrackFile(to_blueprint(plan), name=plan.name)
