"""Extra workers that play only checks, so that an upload never waits for a long match to end.

They are started when the queue calls for them and stopped when it has not for a while, so a quiet
site does not pay for them. Importing this needs Django to be loaded.
"""

import time
from collections.abc import Callable

from competitions.matches.queue import are_checks_waiting, has_work, is_a_long_match_running
from racecraft.launcher.children import Child

TIME_TO_START_S = 4.0
KEPT_FOR_S = 120.0


class Checkers:
    def __init__(self, most: int, start: Callable[[], Child]) -> None:
        self.children: list[Child] = []
        self._most, self._start = most, start
        self._wanted = 0
        self._started_at = self._needed_at = time.monotonic()

    def look_at_queue(self) -> None:
        """One stands by during a long match, and more join it while checks wait."""
        if not has_work():  # a quarter of the cost, for a site that is idle
            self._wanted = 0
        else:
            self._wanted = self._most if are_checks_waiting() else int(is_a_long_match_running())

    def tend(self) -> None:
        now = time.monotonic()
        self.children = [child for child in self.children if child.is_alive()]
        if wanted := self._wanted:
            self._needed_at = now
        if len(self.children) < wanted and now - self._started_at > TIME_TO_START_S:
            self._started_at = now
            self.children.append(self._start())
        elif now - self._needed_at > KEPT_FOR_S:
            for child in self.children:
                child.process.terminate()
