"""Venues whose files are settings in TOML, and the copies in JSON that a starter kit carries."""

import re
from collections.abc import Collection
from typing import Any

from pydantic_core import from_json

from simulation.discipline import Discipline, Json, Venue
from simulation.errors import BadInput
from simulation.files.paths import meant
from simulation.files.text import joined, plain, unicode_text
from simulation.files.toml import parse_toml
from simulation.names import quoted, venue_name
from simulation.validation import Strict, check_value_count, validated

MAX_KEY_PARTS = 16  # tomllib's time and memory grow with the square of this
MAX_TABLES = 100_000  # each dot or bracket can begin one, which takes tomllib a kilobyte
MAX_STORED_VALUES = 2_000_000
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}"""
)


class _Stored(Strict):
    name: str
    document: Json


def read_settings(filename: str, data: bytes, discipline: Discipline) -> Venue:
    """From TOML or a kit's copy. Its document is for its discipline to check."""
    noun = discipline.venue_noun
    if is_stored(data):
        read = stored_venue(data, f"The {noun}")
    elif settings := settings_in(data):
        read = Venue(str(settings.pop("name", "")), settings)
    else:
        raise BadInput(f"It sets nothing. {discipline.venue_files}")
    return Venue(venue_name(read.name, meant(filename).stem, noun.title()), read.document)


def settings_in(data: bytes, *, own_names: Collection[str] = ()) -> Json:
    """With keys in lower case, but for those that the author makes up, in `own_names`' tables."""
    if _DEEP_KEY.search(text := plain(unicode_text(data))):
        raise BadInput(f"A key has over {MAX_KEY_PARTS} dotted parts.")
    if sum(map(text.count, ".[{")) > MAX_TABLES:
        raise BadInput(f"It has over {MAX_TABLES:,} dots and brackets.")

    def lowered(value: Any, key: str, depth: int) -> Any:
        if isinstance(value, str) and "\ufffd" in value:
            raise BadInput(f"{quoted(value)} is in an unknown encoding. Save the file as UTF-8.")
        if depth > MAX_KEY_PARTS:
            raise BadInput(f"Its lists and tables are nested over {MAX_KEY_PARTS} deep.")
        if not isinstance(value, list | dict):
            return (
                value if isinstance(value, int | float) else joined(str(value))
            )  # JSON has no dates
        if isinstance(value, list):
            return [lowered(item, key, depth + 1) for item in value]
        table = {}
        for name, item in value.items():
            if (name := joined(name) if key in own_names else name.lower()) in table:
                raise BadInput(f"It sets {quoted(name)} twice. Keep one.")
            table[name] = lowered(item, name, depth + 1)
        return table

    return lowered(parse_toml(data), "", 0)


def is_stored(data: bytes) -> bool:
    """Whatever its file is called, since no other venue begins like JSON."""
    return bool(re.match(r"\s*\{(?!\\rtf)", unicode_text(data[:1000])))


def stored_venue(data: bytes, what: str) -> Venue:
    """Its document is for its discipline to check."""
    try:
        check_value_count(data, MAX_STORED_VALUES)
        table = from_json(unicode_text(data))
    except ValueError as error:
        raise BadInput(f"{what} is not valid JSON: {error}.") from error
    if not (isinstance(table, dict) and "document" in table):
        raise BadInput(f"{what} is JSON, which is read only as the copy in a starter kit.")
    stored = validated(_Stored, table, what)
    return Venue(stored.name, stored.document)
