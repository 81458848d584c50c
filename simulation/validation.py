"""Checks users' data against a pydantic model, and says what is wrong in one sentence."""

import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from simulation.errors import BadInput

_NUMBERS = (int, float, int | None, float | None)


class Strict(BaseModel):
    """Refuses unknown keys, since a misspelt one would otherwise be ignored in silence."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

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


def parse_toml(data: bytes, what: str) -> dict[str, Any]:
    """`what` the file should have been, such as "a track file"."""
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadInput("It is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is not {what} in TOML: {error}.") from error
