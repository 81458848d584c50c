"""Plays one claimed match in the sandbox."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import NoReturn

import numpy as np
from django.conf import settings
from django.core.files.storage import default_storage
from numpy.typing import NDArray

from competitions.entries.builds import StoredBuild
from competitions.entries.models import Entry
from competitions.matches import blame
from competitions.matches.heartbeat import Heartbeat
from competitions.matches.limits import limits_for
from competitions.matches.live.recorder import live_log
from competitions.matches.models import Match, MatchSeat
from simulation.discipline import GENERATED
from simulation.entry.archive import from_zip
from simulation.errors import BadInput, PlatformFault
from simulation.match import Observer, play
from simulation.registry import get_discipline
from simulation.results import Failure, MatchResult, MatchSpec, Presentation
from simulation.scoring.sparring import seat_names
from simulation.seats.base import ControllerFailure, Seat, SeatReport, Verdict
from simulation.seats.choice import seat_for
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat

NEW_VENUE_SEED = 0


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

    def failed(self, failure: Failure) -> None:
        blame.excuse_full_disk()
        if self.live:
            self.live.failed(failure)


def play_match(
    match: Match, seats: Sequence[MatchSeat], heartbeat: Heartbeat
) -> tuple[MatchResult, bytes]:
    """Gives the result and the replay. Raises `blame.SecondChance` if the result is in doubt."""
    spec = MatchSpec(
        discipline=match.competition.discipline,
        venue=match.venue.load(),
        rules=match.rules,
        seed=match.seed,
        names=seat_names([seat.entry.entrant.name for seat in seats], match.opponent),
    )
    sandboxes = [_sandbox(match, seat.entry) for seat in seats]
    if match.opponent:
        sandboxes.append(_sparring_partner(match))
    replay = BytesIO()
    with live_log(match, match.attempt) if match.is_aired else nullcontext() as live:
        watched = _Watched(heartbeat, live)
        result = play(spec, sandboxes, replay=replay, observer=watched, check=heartbeat.check)
        # Stopping a worker can kill its sandboxes, which is no controller's doing.
        heartbeat.check()
        blame.excuse_kills(sandboxes, result)
        if match.opponent:
            result = _without_partner(result)
        blame.doubt(match, seats, result)
    if match.kind == Match.Kind.CHECK:
        result = _tried_on_a_new_venue(match, seats[0].entry, spec, result)
        heartbeat.check()
    return result, replay.getvalue()


def _tried_on_a_new_venue(
    match: Match, entry: Entry, spec: MatchSpec, result: MatchResult
) -> MatchResult:
    """With a warning for an entry that passed its check, but would fail on hidden venues."""
    competition, (checked,) = match.competition, result.results
    task = get_discipline(competition.discipline).task(match.venue.task)
    if checked.failure or not (task.is_learnt_by_heart and competition.has_secrets):
        return result
    elsewhere = replace(spec, venue=task.generate_venue(NEW_VENUE_SEED))
    sandboxes = [_sandbox(match, entry)]
    trial = play(elsewhere, sandboxes)
    blame.excuse_kills(sandboxes, trial)
    (tried,) = trial.results
    if not tried.failure:
        return result
    warning = (
        f"It will be ranked on hidden {competition.venues_noun}, and it fails on a new one, "
        f"{GENERATED}{NEW_VENUE_SEED}. {tried.detail}"
    )
    report = replace(checked.report, warnings=(*checked.report.warnings, warning))
    return replace(result, results=(replace(checked, report=report),))


def _sandbox(match: Match, entry: Entry) -> Seat:
    with default_storage.open(entry.archive) as archive:
        files = from_zip(archive.read())
    discipline = get_discipline(match.competition.discipline)
    private = [Path(settings.DATA_DIR), Path(settings.MEDIA_ROOT)]
    try:
        limits = limits_for(match)
        return seat_for(files, discipline, StoredBuild(entry), limits=limits, private=private)
    except BadInput as lack:
        # This worker lacks what the machine that took the upload has.
        if match.kind == Match.Kind.CHECK:
            return _Refusing(str(lack))
        raise PlatformFault(str(lack)) from lack


def _sparring_partner(match: Match) -> Seat:
    """Under the usual limits, whatever the stage allows its entries."""
    discipline = get_discipline(match.competition.discipline)
    return SandboxedSeat(discipline.sample(match.opponent), Limits())


def _without_partner(result: MatchResult) -> MatchResult:
    *own, partner = result.results
    if partner.failure:
        raise PlatformFault(f"The sparring partner failed: {partner.verdict}")
    return replace(result, results=tuple(own))


@dataclass(frozen=True)
class _Refusing:
    """A seat that only gives the reason why its upload is rejected."""

    reason: str

    def open(self, *_: object) -> NoReturn:
        raise ControllerFailure(Verdict.FAILED_TO_START, self.reason)

    reset = act = last_act_seconds = open

    def close(self) -> SeatReport:
        return SeatReport()
