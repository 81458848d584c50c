"""What a woken worker does: play matches until none is left."""

import logging
import time
import traceback
from collections.abc import Callable
from functools import partial

from django import db

from competitions.contests.models import Competition
from competitions.contests.progress import advance_after
from competitions.log_context import about_match
from competitions.matches import leases, presence
from competitions.matches.blame import KilledFromOutside, SecondChance
from competitions.matches.heartbeat import Abandoned, Heartbeat, is_stopping, start_reporting
from competitions.matches.models import Match
from competitions.matches.playing import play_match
from competitions.matches.recording import record_result, record_second_chance
from competitions.matches.waking import wake_a_worker
from competitions.outages import is_disk_full, will_pass
from simulation.errors import PlatformFault, SandboxUnavailable
from simulation.registry import MAIN_DISCIPLINE, get_discipline
from simulation.sandbox.availability import sandbox_problem
from simulation.seats.sandboxed import SandboxedSeat
from simulation.warmup import warm_up

logger = logging.getLogger(__name__)

OUTAGE_PAUSE_SECONDS = 0.5


def start_up(*, only_checks: bool = False) -> None:
    if db.connection.vendor == "sqlite":
        # Its commits need not wait for the disk: a match that a power cut undoes is played again.
        db.connection.close()
        db.connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
    started = start_reporting(only_checks=only_checks)
    if not sandbox_problem():
        # So that the first upload does not wait for it. The rest would only take memory.
        open_ones = Competition.objects.filter(closed_at=None).values_list("discipline", flat=True)
        for name in {MAIN_DISCIPLINE, *open_ones}:
            for task in get_discipline(name).tasks().values():
                warm_up(task, SandboxedSeat)
    started.set()


def drain(limit: int | None = None, *, only_checks: bool = False) -> int:
    """Play queued matches, the most urgent first, and give the number of attempts made."""
    attempts = 0
    try:
        if not leases.claimable().exists():
            return 0
        if problem := sandbox_problem():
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
        _insist(partial(leases.explain, leases.claimable(), note))
    except db.Error as error:
        # The sweep wakes a worker again, and takes any step that was left undone.
        _sit_out(error)
    return attempts


def attempt(lease: leases.Lease) -> None:
    with about_match(lease.match_id, lease.attempt, presence.own_name()):
        logger.info("Claimed.")
        _attempt(lease)


def _attempt(lease: leases.Lease) -> None:
    match = None
    try:
        match = Match.objects.select_related("competition", "venue", "stage").get(pk=lease.match_id)
        match.attempt = lease.attempt
        _play(lease, match)
    except (SandboxUnavailable, SystemExit, KeyboardInterrupt):
        _insist(partial(leases.hand_back, lease.held))
        raise
    except Exception as error:
        if outage := _outage_behind(error):
            _sit_out(outage)
            settle = partial(leases.postpone, lease, _name_outage(outage))
        else:
            _log_fault(match, error)
            settle = partial(leases.record_fault, lease.held, _name_fault(error))
    else:
        advance_after(match)
        return
    # Outside the handler, so that a second error cannot carry the first one's text into a log.
    _insist(settle)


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


def _insist(write: Callable[[], object]) -> None:
    """Until the database takes it. Without one there is nothing else to do."""
    while True:
        try:
            write()
            return
        except db.Error as error:
            _sit_out(error)
        if is_stopping():
            return


def _sit_out(error: BaseException) -> None:
    if not will_pass(error):
        raise error
    logger.warning("Waiting, because %s.", _name_outage(error))
    if isinstance(error, db.Error):
        db.connection.close()
    time.sleep(OUTAGE_PAUSE_SECONDS)


def _outage_behind(error: BaseException) -> BaseException | None:
    if isinstance(error, PlatformFault):  # as which the sandbox passes on a full disk
        return error.__cause__ if is_disk_full(error.__cause__) else None
    return error if will_pass(error) else None


def _name_outage(error: BaseException) -> str:
    if isinstance(error, db.Error):
        return "the database could not be reached or written"
    return "a disk is full" if is_disk_full(error) else "the server's storage does not answer"


def _name_fault(error: Exception) -> str:
    if isinstance(error, KilledFromOutside):
        return "its sandbox was killed from outside"
    if isinstance(error, FileNotFoundError):
        return "a file that it needs is missing from the server's storage"
    return f"the worker failed with {type(error).__name__}"


def _log_fault(match: Match | None, error: Exception) -> None:
    if isinstance(error, KilledFromOutside):
        return
    if match and match.venue.is_hidden and not match.competition.is_released:
        # An exception's text can quote the venue, the seed or what a controller sensed.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s failed with %s:\n%s", match, type(error).__name__, where)
    else:
        logger.error("%s failed.", match or "A match", exc_info=error)
