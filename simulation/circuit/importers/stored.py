"""A track as the site stores it, which is how a starter kit carries it."""

from typing import Any

from pydantic_core import from_json

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.importers.sections import TrackFile
from simulation.errors import BadInput
from simulation.validation import Strict, validated


class _Stored(Strict):
    name: str
    document: Blueprint


def read_json(data: bytes) -> Any:
    try:
        return from_json(data.decode("utf-8-sig"))
    except ValueError as error:
        raise BadInput(f"It is not a track file in JSON: {error}.") from error


def read_stored(data: bytes) -> TrackFile:
    stored = validated(_Stored, read_json(data), "The track")
    return TrackFile(stored.document, name=stored.name)
