"""A frozen server's machine still acknowledges all that it is sent, so no setting of TCP or of
the server ends the wait for its answer."""

from typing import Any

import psycopg
from psycopg.errors import _WaitTimeout

GRACE_S = 5.0


class ImpatientConnection(psycopg.Connection):
    """It hangs up on a server that has let its own `statement_timeout` pass."""

    _patience_s: float | None = GRACE_S

    def follow_statement_timeout(self) -> None:
        query = "SELECT setting::int FROM pg_settings WHERE name = 'statement_timeout'"
        [(limit_ms,)] = self.execute(query)
        self._patience_s = limit_ms / 1000 + GRACE_S if limit_ms else None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, self._patience_s)
        except _WaitTimeout:
            self.close()
            silence = f"the server has been silent for {self._patience_s:g} s"
            raise psycopg.OperationalError(silence) from None
