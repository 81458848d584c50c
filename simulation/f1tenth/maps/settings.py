"""The YAML file of a ROS map."""

import math
import re
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from simulation.errors import BadInput
from simulation.files.text import plain, unicode_text
from simulation.validation import Strict, validated

MAX_YAML_BYTES = 16 * 2**10
MAX_LISTS = 200
# In a number that is alone on its line.
_DECIMAL_COMMA = re.compile(r"(?m)^( *(?:\w+: +|- +)-?\d+),(?=\d+ *(?:#.*)?$)")

Share = Annotated[float, Field(ge=0, le=100)]
Lowered = BeforeValidator(lambda text: text.lower() if isinstance(text, str) else text)


class Settings(Strict):
    model_config = ConfigDict(extra="ignore")

    image: str = ""
    resolution: float = Field(ge=0.001, le=1)
    origin: tuple[float, float, float]
    negate: bool = False
    occupied_thresh: Share = 0.65
    mode: Annotated[Literal["trinary", "scale", "raw"], Lowered] = "trinary"
    # Ours. The gym and ROS pass over them.
    start: list[float] | None = Field(default=None, min_length=2, max_length=3)
    direction: Annotated[
        Literal["clockwise", "anticlockwise", "counterclockwise"] | None, Lowered
    ] = None

    @field_validator("origin", mode="before")
    @classmethod
    def _with_yaw(cls, origin: Any) -> Any:
        """map_saver writes a yaw of nan for a map whose orientation was never set."""
        if not (isinstance(origin, list) and len(origin) in {2, 3}):
            raise ValueError("it must be [x, y, yaw], with decimal points")
        yaw = origin[2] if len(origin) == 3 else 0
        is_unset = isinstance(yaw, str) and yaw.lower().strip("+-.").startswith("nan")
        return [*origin[:2], 0 if is_unset else yaw]

    @property
    def axes(self) -> list[list[float]]:
        """The steps in the world from one column to the next, and from one row to the next up."""
        cos, sin = (self.resolution * each(self.origin[2]) for each in (math.cos, math.sin))
        return [[cos, sin], [-sin, cos]]


class _Loader(yaml.BaseLoader):
    """The base loader leaves numbers as text, where the others take 5e-2 for a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        table: dict[Any, Any] = {}
        for key, value in self.construct_pairs(node, deep=True):
            # Of two, ROS would take the first and the gym the last.
            name = key.lower() if isinstance(key, str) else ""
            if name in Settings.model_fields and name in table and not _is_same(table[name], value):
                raise BadInput(f"It sets {name} twice. Keep one.")
            table[name] = value
        return table


def _is_same(one: Any, other: Any) -> bool:
    """Lists are not compared, since aliases can make them endless."""
    return isinstance(one, str) and one == other


def read_settings(data: bytes) -> Settings:
    if len(data) > MAX_YAML_BYTES:
        raise BadInput(f"It is larger than a map's YAML may be, {MAX_YAML_BYTES // 2**10} kB.")
    # YAML forbids what editors, web pages and Windows paths bring.
    text = plain(unicode_text(data)).replace("\t", " ").replace("\\", "/")
    text = _DECIMAL_COMMA.sub(r"\1.", text)
    if text.count("[") + text.count("{") > MAX_LISTS:  # deep ones take the parser seconds
        raise BadInput(f"It has over {MAX_LISTS} lists, where a map's YAML has one or two.")
    try:
        table = yaml.load(re.sub(r"^%YAML.*", "", text), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"Line {error.problem_mark.line + 1}" if error.problem_mark else "It"
        raise BadInput(f"{line} is not YAML: {error.problem}.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput("It is not YAML text.") from error
    if not isinstance(table, dict):
        raise BadInput("It is not a map's YAML, which has lines such as 'resolution: 0.05'.")
    return validated(Settings, table, "The YAML")
