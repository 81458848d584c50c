"""A venue as the site stores it, which is how a starter kit carries it."""

from codecs import BOM_UTF8

from pydantic_core import from_json

from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.validation import Strict, validated


class _Stored(Strict):
    name: str
    document: Json


def is_stored(data: bytes) -> bool:
    """Whatever its file is called, since no TOML begins like JSON."""
    return data.removeprefix(BOM_UTF8).lstrip().startswith(b"{")


def stored_venue(data: bytes, what: str) -> Venue:
    """Its document is for its discipline to check."""
    try:
        table = from_json(data.decode("utf-8-sig"))
    except ValueError as error:
        raise BadInput(f"{what} is not valid JSON: {error}.") from error
    if not (isinstance(table, dict) and "document" in table):
        raise BadInput(f"{what} is JSON, which is read only as the copy in a starter kit.")
    stored = validated(_Stored, table, what)
    return Venue(stored.name, stored.document)
