"""The settings that all searches have. This file stays free of Numba, for `racecraft list`."""

import ast
import os
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, create_model
from pydantic.fields import FieldInfo

from simulation.validation import Strict

S = TypeVar("S", bound=type[Strict])

# For a search that is run only to compile it.
BRIEFEST = {"population": 3, "generations": 1, "ticks": 1, "validation": "none"}


def _as_text(given: Any) -> Any:
    return os.fspath(given) if isinstance(given, os.PathLike) else given


def _as_names(given: Any) -> Any:
    if isinstance(given, str | os.PathLike):
        given = [] if given == "none" else os.fspath(given).split(",")
    if isinstance(given, list | tuple):
        texts = map(_as_text, given)
        return tuple(each.strip() if isinstance(each, str) else each for each in texts if each)
    return given


Names = Annotated[tuple[str, ...], BeforeValidator(_as_names), Field(max_length=100)]
OptimizerName = Literal["cma", "es", "ga", "cultural", "random", "fireworks", "pnc", "leaky-pnc"]


class SearchSettings(Strict):
    population: int = Field(default=30, ge=2, le=10_000, description="Candidates at a time.")
    generations: int = Field(default=50, ge=1, le=1_000_000, description="Rounds of them.")
    repeats: int = Field(
        default=1, ge=1, le=1000, description="Matches on each venue, on seeds from --seed up."
    )
    fresh_seeds: bool = Field(default=False, description="Other seeds in each generation.")
    opponents: Names = Field(
        default=(), description="Controllers to train against, with commas between, or none."
    )
    coevolution: int = Field(
        default=0, ge=0, le=19, description="So many earlier champions are opponents too."
    )
    trusted: bool = Field(
        default=False,
        description="Run controllers that are not compiled without the sandbox. It is faster.",
    )
    validation: Names | None = Field(
        default=None,
        description="Venues on which it is tested and never trained, with commas between, or "
        "none. Left out: two generated ones.",
    )


class VectorSettings(SearchSettings):
    optimizer: OptimizerName = Field(default="cma", description="Any optimizer of real vectors.")


def _as_ranges(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    try:
        items = [item.strip().split(":") for item in given.split(",") if item.strip()]
        return {name: tuple(ast.literal_eval(e.strip()) for e in ends) for name, *ends in items}
    except (ValueError, SyntaxError, RecursionError):
        raise ValueError("write NAME:LOW:HIGH for each, with commas between") from None


class Tuning(VectorSettings):
    controller: Annotated[str, BeforeValidator(_as_text)] = Field(
        default="sample:simple", description="Whose numbers to tune: a path or sample:NAME."
    )
    ranges: Annotated[dict[str, Any] | None, BeforeValidator(_as_ranges)] = Field(
        default=None,
        description="NAME:LOW:HIGH or NAME:LOW:HIGH:STEP for each number, with commas between. "
        "Left out: its RANGES, or else each constant from half to twice its value.",
    )


def with_defaults(model: S, **defaults: Any) -> S:
    """The same settings, with other defaults for some."""
    fields: dict[str, Any] = {}
    base: type[Strict] = model
    for name, default in defaults.items():
        field: FieldInfo = base.model_fields[name]
        told = Field(default=default, description=field.description)
        fields[name] = Annotated[field.annotation, *field.metadata, told], default
    return create_model(model.__name__, __base__=model, **fields)  # type: ignore[return-value]
