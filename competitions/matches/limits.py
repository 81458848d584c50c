"""What a controller may use in a match. Pages can import this without loading the simulator."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from competitions.contests.models import Competition
from competitions.errors import Refused
from competitions.matches.models import Match
from simulation.scoring.template import StageSpec
from simulation.seats.limits import Limits


@dataclass(frozen=True)
class Adjustable:
    """A field of `Limits` that a stage may set. People give it in `unit`s of `scale` each."""

    name: str
    label: str
    unit: str
    scale: float
    low: float  # in that unit, like `high`
    high: float

    @property
    def default(self) -> float:
        return getattr(Limits(), self.name)

    def shown(self, value: float) -> str:
        return f"{value / self.scale:,g} {self.unit}"


# The lows leave room for a busy machine. The highs keep one entry from exhausting a worker.
ADJUSTABLE = (
    Adjustable("bank_seconds", "CPU time bank", "s", 1, 0.5, 120),
    Adjustable("tick_seconds", "CPU time added each tick", "ms", 0.001, 0.1, 50),
    Adjustable("answer_seconds", "Time for any one tick", "s", 1, 0.5, 10),
    Adjustable("start_seconds", "Time for loading", "s", 1, 2, 60),
    Adjustable("memory_bytes", "Memory", "MB", 2**20, 128, 2048),
    Adjustable("scratch_bytes", "Scratch files", "MB", 2**20, 1, 128),
)


def checked_limits(given: Mapping[str, float]) -> dict[str, float]:
    """Those that differ from the site's own, in seconds and bytes."""
    known = {limit.name: limit for limit in ADJUSTABLE}
    for name, value in given.items():
        if not (limit := known.get(name)):
            message = f"There is no limit {name!r}. Choose from: {', '.join(known)}."
            raise Refused(message, field="limits")
        if not limit.low * limit.scale <= value <= limit.high * limit.scale:
            message = f"{limit.label} must be from {limit.low:g} to {limit.high:,g} {limit.unit}."
            raise Refused(message, field=name)
    return {name: value for name, value in given.items() if value != known[name].default}


def limits_of(spec: StageSpec) -> Limits:
    own = Limits()
    changes: dict[str, Any] = {
        name: type(getattr(own, name))(value) for name, value in spec.limits.items()
    }
    return replace(own, **changes)


def practice_limits(competition: Competition) -> Limits:
    return limits_of(competition.practice.spec)


def limits_for(match: Match) -> Limits:
    """Its stage's. A check, a challenge or an exhibition has practice's."""
    playing = match.rejudge or match.stage
    return limits_of(playing.spec) if playing else practice_limits(match.competition)
