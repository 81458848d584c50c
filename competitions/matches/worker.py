"""What a woken worker does: play matches until none is left."""

import logging
import traceback

from competitions.contests.models import Competition
from competitions.contests.progress import advance_after
from competitions.log_context import about_match
from competitions.matches import leases, presence
from competitions.matches.blame import SecondChance
from competitions.matches.heartbeat import Abandoned, Heartbeat, is_stopping, start_reporting
from competitions.matches.models import Match
from competitions.matches.playing import play_match
from competitions.matches.recording import record_result, record_second_chance
from competitions.matches.waking import wake_a_worker
from simulation.errors import SandboxUnavailable
from simulation.registry import MAIN_DISCIPLINE, get_discipline
from simulation.sandbox.availability import sandbox_problem
from simulation.seats.sandboxed import SandboxedSeat
from simulation.warmup import warm_up

logger = logging.getLogger(__name__)


def start_up(*, only_checks: bool = False) -> None:
    start_reporting(only_checks=only_checks)
    if not sandbox_problem():
        # So that the first upload does not wait for it. The rest would only take memory.
        open_ones = Competition.objects.filter(closed_at=None).values_list("discipline", flat=True)
        for name in {MAIN_DISCIPLINE, *open_ones}:
            for task in get_discipline(name).tasks().values():
                warm_up(task, SandboxedSeat)


def drain(limit: int | None = None, *, only_checks: bool = False) -> int:
    """Play queued matches, the most urgent first, and give the number of attempts made."""
    attempts = 0
    try:
        if leases.claimable().exists() and (problem := sandbox_problem()):
            raise SandboxUnavailable(problem)
        while attempts != limit and not is_stopping():
            if not (lease := leases.claim(only_checks=only_checks)):
                break
            if attempts == 0 and leases.claimable().exists():
                # Each worker that wakes wakes the next, however many there are.
                wake_a_worker()
            attempt(lease)
            attempts += 1
    except SandboxUnavailable as error:
        note = (
            f"Waiting, because controllers run only in the sandbox and it is unavailable: {error}"
        )
        leases.explain(leases.claimable(), note)
    return attempts


def attempt(lease: leases.Lease) -> None:
    with about_match(lease.match_id, lease.attempt, presence.own_name()):
        logger.info("Claimed.")
        _attempt(lease)


def _attempt(lease: leases.Lease) -> None:
    match = Match.objects.select_related("competition", "venue", "stage").get(pk=lease.match_id)
    match.attempt = lease.attempt
    fault = ""
    try:
        _play(lease, match)
    except (SandboxUnavailable, SystemExit, KeyboardInterrupt):
        leases.hand_back(lease.held)
        raise
    except Exception as error:
        _log_fault(match, error)
        fault = f"the worker failed with {type(error).__name__}"
        if isinstance(error, FileNotFoundError):
            fault = "a file that it needs is missing from the server's storage"
    # Outside the handler, so that a second error cannot carry the first one's text into a log.
    if fault:
        leases.record_fault(lease.held, fault)
    else:
        advance_after(match)


def _play(lease: leases.Lease, match: Match) -> None:
    seats = list(match.seats.select_related("entry__entrant"))
    try:
        with Heartbeat(lease) as heartbeat:
            result, replay = play_match(match, seats, heartbeat)
            record_result(lease, match, seats, result, replay)
    except SecondChance as doubt:
        record_second_chance(lease, doubt.seats)
    except Abandoned:
        leases.hand_back(lease.held)


def _log_fault(match: Match, error: Exception) -> None:
    if match.venue.is_hidden and not match.competition.is_released:
        # An exception's text can quote the venue, the seed or what a controller sensed.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s failed with %s:\n%s", match, type(error).__name__, where)
    else:
        logger.error("%s failed.", match, exc_info=error)
