"""What a match was, and how it came out."""

from dataclasses import dataclass, field

from simulation.discipline import Json, Venue
from simulation.layout import Channel
from simulation.seats.base import SeatReport, Status, Verdict
from simulation.world import Outcome


@dataclass(frozen=True)
class MatchSpec:
    discipline: str
    venue: Venue
    rules: Json  # those left out take their defaults
    seed: int
    names: tuple[str, ...]  # one per seat, in starting order


@dataclass(frozen=True)
class Presentation:
    """All that a viewer needs, beside the frames, to show a match. It holds no seed."""

    discipline: str
    venue_name: str
    rules: Json
    names: tuple[str, ...]
    tick_seconds: float
    frame_rows: int
    channels: tuple[Channel, ...]
    scene: Json
    ghosts: Json | None = None  # only in a race that was merged from solo runs


@dataclass(frozen=True)
class Failure:
    """A controller failed when `tick` ticks had been played."""

    seat: int
    tick: int
    verdict: Verdict


@dataclass(frozen=True)
class SeatResult:
    name: str
    outcome: Outcome
    failure: Failure | None = None
    # These two can carry the controller's own text and what it sensed. No replay holds them.
    explanation: str = ""
    report: SeatReport = field(default_factory=SeatReport)
    retired_at_tick: int | None = None  # the last that it was asked on; a replay leaves it out

    @property
    def status(self) -> Status:
        return self.failure.verdict.status if self.failure else Status.OK

    @property
    def verdict(self) -> str:
        """Why it stopped early, in our words alone; empty if it did not."""
        return str(self.failure.verdict) if self.failure else self.outcome.retired

    @property
    def detail(self) -> str:
        """The verdict with its explanation and any warnings. Private to the team."""
        headline = ": ".join(filter(None, [self.verdict, self.explanation]))
        return "; ".join(filter(None, [headline, *self.report.warnings]))

    def as_json(self) -> Json:
        return {
            "name": self.name,
            "status": str(self.status),
            "detail": self.detail,
            "score": self.outcome.score,
            "position": self.outcome.position,
            "finished": self.outcome.finished,
            **self.outcome.measures,
        }


@dataclass(frozen=True)
class MatchResult:
    ticks: int
    sim_seconds: float
    wall_seconds: float
    digest: str
    results: tuple[SeatResult, ...]
    was_stopped: bool = False  # before its end, by a restart or by the person running it

    def as_json(self) -> Json:
        return {
            "ticks": self.ticks,
            "sim_seconds": self.sim_seconds,
            "wall_seconds": self.wall_seconds,
            "digest": self.digest,
            "stopped": self.was_stopped,
            "results": [result.as_json() for result in self.results],
        }
