import signal
import time
from typing import Any

from django.core.management.base import BaseCommand

from competitions.matches import leases
from competitions.matches.heartbeat import is_stopping, set_stopping
from competitions.matches.worker import drain, start_up

# It asks the database itself: a message that it took would be lost to the workers that play races.
POLL_SECONDS = 0.2
HELD_UP_SECONDS = 1.0  # after checks that it could not play, since each try starts a sandbox


class Command(BaseCommand):
    help = "Be a worker that plays only the checks of uploads, until stopped."
    requires_system_checks = ()

    def handle(self, *_: Any, **__: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *_: set_stopping(True))
        start_up(only_checks=True)
        while not is_stopping():
            is_held_up = leases.claimable_checks().exists() and not drain(only_checks=True)
            time.sleep(HELD_UP_SECONDS if is_held_up else POLL_SECONDS)
