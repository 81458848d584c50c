"""Plays one claimed match in the sandbox."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from django.core.files.storage import default_storage
from numpy.typing import NDArray

from competitions.matches import blame
from competitions.matches.heartbeat import Heartbeat
from competitions.matches.limits import LIMITS
from competitions.matches.live.recorder import live_log
from competitions.matches.models import Match, MatchSeat
from simulation.entry.archive import from_zip
from simulation.match import Observer, play
from simulation.results import MatchResult, MatchSpec, Presentation
from simulation.seats.sandboxed import SandboxedSeat


@dataclass(frozen=True)
class _Watched:
    """Passes frames to the live log, if any, for as long as the match is ours to play."""

    heartbeat: Heartbeat
    live: Observer | None

    def begin(self, presentation: Presentation) -> None:
        if self.live:
            self.live.begin(presentation)

    def frames(self, frames: NDArray[np.int32]) -> None:
        self.heartbeat.check()
        if self.live:
            self.live.frames(frames)


def play_match(
    match: Match, seats: Sequence[MatchSeat], heartbeat: Heartbeat
) -> tuple[MatchResult, bytes]:
    """Gives the result and the replay. Raises `blame.SecondChance` if the result is in doubt."""
    spec = MatchSpec(
        discipline=match.competition.discipline,
        venue=match.venue.load(),
        rules=match.rules,
        seed=match.seed,
        names=tuple(seat.entry.entrant.name for seat in seats),
    )
    sandboxes = []
    for seat in seats:
        with default_storage.open(seat.entry.archive) as archive:
            entry = from_zip(archive.read())
        sandboxes.append(SandboxedSeat(entry, LIMITS))
    replay = BytesIO()
    with live_log(match, match.attempt) if match.is_aired else nullcontext() as live:
        result = play(spec, sandboxes, replay=replay, observer=_Watched(heartbeat, live))
        # Stopping a worker can kill its sandboxes, which is no controller's doing.
        heartbeat.check()
        blame.doubt(match, seats, result)
    return result, replay.getvalue()
