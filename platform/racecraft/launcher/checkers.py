"""Extra workers that play only checks, so that an upload never waits for a long match to end.

They are started when the queue calls for them and stopped when it has not for a while, so a quiet
site does not pay for them. Importing this needs Django to be loaded.
"""

import time
from contextlib import suppress

from django.db import DatabaseError

from competitions.matches.queue import are_checks_waiting, is_a_long_match_running
from racecraft.launcher.children import Child

LOOK_EVERY_S = 1.0
TIME_TO_START_S = 4.0
KEPT_FOR_S = 120.0


class Checkers:
    def __init__(self, most: int) -> None:
        self.children: list[Child] = []
        self._most = most
        self._looked_at = self._started_at = self._needed_at = time.monotonic()

    def tend(self) -> None:
        now = time.monotonic()
        if now - self._looked_at < LOOK_EVERY_S:
            return
        self._looked_at = now
        for child in [child for child in self.children if child.has_ended()]:
            child.kill()
            self.children.remove(child)
        with suppress(DatabaseError):  # the sweep logs it
            self._adjust(now)

    def _adjust(self, now: float) -> None:
        """One stands by during a long match, and more join it while checks wait."""
        wanted = self._most if are_checks_waiting() else int(is_a_long_match_running())
        if wanted:
            self._needed_at = now
        if len(self.children) < wanted and now - self._started_at > TIME_TO_START_S:
            self._started_at = now
            self.children.append(Child("A check worker", "racecraft.launcher.check_worker"))
        elif now - self._needed_at > KEPT_FOR_S:
            for child in self.children:
                child.process.terminate()
