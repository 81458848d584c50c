"""The launcher's own work in the database. Importing this needs Django to be loaded."""

import logging
import threading
import time

from django.core.management import call_command
from django.db import Error, connection

from competitions.contests.models import Competition
from competitions.matches import leases
from competitions.matches.services import release_leases, sweep
from competitions.matches.sweep_timer import SweepTimer
from competitions.outages import will_pass
from racecraft.configuration.datafolder import DataFolder

logger = logging.getLogger(__name__)

SWEEP_EVERY_S = 2.0
CLEAR_SESSIONS_EVERY_S = 3600.0


def prepare_work(folder: DataFolder, *, with_demo: bool) -> None:
    """Call while no worker is alive: what was running at the last stop goes back in the queue."""
    if connection.vendor == "sqlite":  # other machines may be at work on a PostgreSQL
        release_leases()
    if not folder.first_start_marker.exists():
        if with_demo and not Competition.objects.exists():
            call_command("create_demo", verbosity=0)
        folder.first_start_marker.touch()


def start_sweeping() -> None:
    """In a thread, so that a wait for the database never delays a restart or Ctrl-C."""
    threading.Thread(target=_sweep_for_ever, name="sweep", daemon=True).start()


def _sweep_for_ever() -> None:
    sweeper = Sweeper()
    while True:
        sweeper.take_turn()
        time.sleep(SWEEP_EVERY_S)


class Sweeper:
    def __init__(self) -> None:
        self._timer = SweepTimer()
        self._had_outage = False
        self._clears_sessions_at = time.monotonic()

    def take_turn(self) -> None:
        try:
            if self._had_outage:
                # No worker could renew its lease meanwhile, and most are still at their matches.
                leases.reprieve()
            self._had_outage = False
            if time.monotonic() >= self._clears_sessions_at:
                self._clears_sessions_at = time.monotonic() + CLEAR_SESSIONS_EVERY_S
                call_command("clearsessions")
            if self._timer.wants_sweep():
                sweep()
        except Exception as error:
            self._had_outage = isinstance(error, Error) and will_pass(error)
            logger.exception("The sweep failed, and will be tried again.")
            connection.close()
