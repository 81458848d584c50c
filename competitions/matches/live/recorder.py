"""The worker's side of the live stream. It sets the broadcast clock and never waits for it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from competitions.matches.live.clock import Stamper
from competitions.matches.live.log import Log, LogWriter
from competitions.matches.live.models import RESULT_HOLD, Broadcast
from competitions.matches.live.places import log_of
from competitions.matches.live.services import GRACE
from competitions.matches.models import Match
from simulation.match import Observer

logger = logging.getLogger(__name__)

# Frames air no sooner than this after they are logged, so that they reach every screen in time.
DELAY_SECONDS = 1.5


class _Dispensable(LogWriter):
    """A log that cannot be written, as on a full disk, breaks off, and its match goes on."""

    def __init__(self, log: Log) -> None:
        self._is_open = self._is_whole = False
        with self._trying():
            super().__init__(log)
            self._is_open = self._is_whole = True

    def append(self, message: bytes) -> None:
        if self._is_whole:
            with self._trying():
                super().append(message)

    def close(self, kept_until: datetime | None = None) -> None:
        if self._is_open:
            with suppress(OSError):
                super().close(kept_until)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._is_whole = False
            logger.warning("A match goes off the air, as its log cannot be written: %s", error)


@contextmanager
def live_log(match: Match, attempt: int) -> Iterator[Observer]:
    """Put an attempt at a match on air. An exception takes it off the air at once."""
    broadcast = Broadcast.objects.create(match=match, attempt=attempt)
    row = Broadcast.objects.filter(pk=broadcast.pk)
    log = _Dispensable(log_of(broadcast.pk))
    try:
        stamper = Stamper(log, DELAY_SECONDS)
        yield stamper
        ends_at = datetime.fromtimestamp(stamper.end(), UTC)
    except BaseException:
        log.close(kept_until=datetime.now(UTC))
        row.delete()
        raise
    log.close(kept_until=ends_at + RESULT_HOLD + GRACE)
    row.update(ends_at=ends_at)
