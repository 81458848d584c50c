"""The worker's side of the live stream. It sets the broadcast clock and never waits for it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from competitions.matches.live.clock import Stamper
from competitions.matches.live.log import LogWriter, path_of
from competitions.matches.live.models import Broadcast
from competitions.matches.models import Match
from simulation.match import Observer

# Frames air no sooner than this after they are logged, so that they reach every screen in time.
DELAY_SECONDS = 1.5


@contextmanager
def live_log(match: Match, attempt: int) -> Iterator[Observer]:
    """Put an attempt at a match on air. An exception takes it off the air at once."""
    broadcast = Broadcast.objects.create(match=match, attempt=attempt)
    row = Broadcast.objects.filter(pk=broadcast.pk)
    try:
        with closing(LogWriter(path_of(broadcast.pk))) as log:
            stamper = Stamper(log, DELAY_SECONDS)
            yield stamper
            ends_at = stamper.end()
    except BaseException:
        row.delete()
        raise
    row.update(ends_at=datetime.fromtimestamp(ends_at, UTC))
