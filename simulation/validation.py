"""Checks users' data against a pydantic model, and says what is wrong in one sentence."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import SchemaValidator

from simulation.errors import BadInput

MAX_KEYS = 1000  # of one table
_NUMBERS = (int, float, int | None, float | None)


def _failing_fast(schema: Any) -> Any:
    """Makes each collection stop at its first bad item. An error for each of a million would take
    more memory than there is, and pydantic then aborts the process."""
    if isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "set", "frozenset", "dict"):
            schema["fail_fast"] = True
        _failing_fast(list(schema.values()))
    elif isinstance(schema, list | tuple):
        for part in schema:
            _failing_fast(part)
    return schema


class Strict(BaseModel):
    """Refuses unknown keys, since a misspelt one would otherwise be ignored in silence."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return _failing_fast(handler(source))

    @model_validator(mode="before")
    @classmethod
    def _has_few_keys(cls, table: Any) -> Any:
        if isinstance(table, dict) and len(table) > MAX_KEYS:
            raise ValueError(f"it has over {MAX_KEYS:,} keys")
        return table

    @field_validator("*", mode="before")
    @classmethod
    def _takes_no_switch_for_a_number(cls, value: Any, info: ValidationInfo) -> Any:
        if (
            isinstance(value, bool)
            and cls.model_fields[info.field_name or ""].annotation in _NUMBERS
        ):
            raise ValueError("input should be a number")
        return value


M = TypeVar("M", bound=Strict)


def validated(model: type[M], data: Mapping[str, Any], subject: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        # People count list items from 1.
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            problem = "there is no such key"
            if len(first["loc"]) == 1:
                problem += f"; choose from {', '.join(model.model_fields)}"
        elif isinstance(first["input"], str | int | float):
            problem += f", not {str(first['input'])[:40]!r}"
        where = f"{subject}: {place}" if place else subject
        raise BadInput(f"{where}: {problem[0].lower()}{problem[1:]}.") from error


@cache
def validator_of(kind: Any) -> SchemaValidator:
    """For a file of ours that is kept as dataclasses."""
    return SchemaValidator(_failing_fast(TypeAdapter(kind).core_schema))


def check_value_count(json: bytes, most: int) -> None:
    """A few bytes of JSON can take a hundred once they are parsed."""
    if sum(map(json.count, (b",", b"[", b"{"))) > most:
        raise ValueError(f"it holds over {most:,} values")
