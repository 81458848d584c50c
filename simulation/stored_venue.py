"""A venue as the site stores it, which is how a starter kit carries it."""

from pydantic_core import from_json

from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.validation import Strict, validated


class _Stored(Strict):
    name: str
    document: Json


def stored_venue(data: bytes, what: str) -> Venue:
    """Its document is for its discipline to check."""
    try:
        table = from_json(data.decode("utf-8-sig"))
    except ValueError as error:
        raise BadInput(f"{what} is not valid JSON: {error}.") from error
    stored = validated(_Stored, table, what)
    return Venue(stored.name, stored.document)
