"""Tells what kind of track file some bytes are, and reads it."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.importers.torcs import read_torcs
from simulation.circuit.plan import Plan, to_blueprint
from simulation.errors import BadInput
from simulation.validation import validated

MAX_FILE_BYTES = 2**20


@contextmanager
def naming(filename: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{filename}: {error}") from error


def read_track_file(filename: str, data: bytes) -> tuple[str, Blueprint]:
    path = PurePath(filename)
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"{path.name} is larger than a track file may be, 1 MB.")
    if path.suffix.lower() == ".xml":
        with naming(filename):
            name, blueprint = read_torcs(data)
        return (name or path.stem)[:60], blueprint
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadInput(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path.name} is not a track file in TOML: {error}.") from error
    plan = validated(Plan, {"name": path.stem[:60], **table}, path.name)
    return plan.name, to_blueprint(plan)
