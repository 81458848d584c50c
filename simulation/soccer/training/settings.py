"""The settings of genetic programming, whose defaults depend on the task."""

from typing import Any, Literal

from pydantic import Field

from simulation.soccer.samples.trees import MOST_NODES
from simulation.training.settings import Names, SearchSettings
from simulation.validation import Strict

MOST_FUNCTIONS = 4

FOLLOWER = {
    "population": 500,
    "generations": 50,
    "fresh_seeds": False,
    "opponents": (),
    "outputs": "wheels",
}
TEAM = {
    "population": 250,
    "generations": 220,
    "fresh_seeds": True,
    "opponents": ("sample:chaser",),
    "outputs": "motion",
}


def _by_task(name: str, description: str, **limits: Any) -> Any:
    follower, team = (_as_typed(defaults[name]) for defaults in (FOLLOWER, TEAM))
    told = f"{description} Left out: {follower} for a follower, {team} for a team."
    return Field(default=None, description=told, **limits)


def _as_typed(value: object) -> str:
    return (",".join(value) or "none") if isinstance(value, tuple) else str(value).lower()


class Genetic(SearchSettings):
    population: int | None = _by_task("population", "Programs at a time.", ge=2, le=10_000)  # type: ignore[assignment]
    generations: int | None = _by_task("generations", "Rounds of them.", ge=1, le=1_000_000)  # type: ignore[assignment]
    fresh_seeds: bool | None = _by_task("fresh_seeds", "Other seeds in each generation.")  # type: ignore[assignment]
    opponents: Names | None = _by_task("opponents", "Teams to train against, with commas between.")  # type: ignore[assignment]
    outputs: Literal["wheels", "motion"] | None = _by_task(
        "outputs", "What a robot's two trees give: its wheels, or its motion as drive and turn."
    )
    terminals: Literal["basic", "extended"] = Field(
        default="extended",
        description="Positions on the pitch alone (basic), or also as the robot sees them.",
    )
    adfs: int = Field(
        default=2, ge=0, le=MOST_FUNCTIONS, description="Automatically defined functions."
    )
    nodes: int = Field(default=60, ge=5, le=MOST_NODES, description="The most in one tree.")
    tournament: int = Field(default=7, ge=1, le=100, description="A parent is the best of so many.")
    crossover: float = Field(
        default=0.3, ge=0, le=1, description="The share of children that are crossed, not mutated."
    )
    specialists: bool = Field(
        default=False, description="Each robot of a team has trees of its own."
    )
    bout_seconds: float = Field(
        default=25,
        ge=2,
        le=7200,
        description="The length of the matches in which a team evolves.",
    )

    def for_task(self, *, is_team: bool) -> "Genetic":
        defaults = TEAM if is_team else FOLLOWER
        left_out = {name: value for name, value in defaults.items() if getattr(self, name) is None}
        return self.model_copy(update=left_out)


class Study(Strict):
    runs: int = Field(default=5, ge=1, le=100, description="Of each kind, on seeds from --seed up.")
    population: int = Field(default=500, ge=2, le=10_000, description="Programs at a time.")
    generations: int = Field(default=50, ge=1, le=10_000, description="Rounds of them.")
    tests: int = Field(default=10, ge=1, le=1000, description="Sets of 32 unseen starts.")
