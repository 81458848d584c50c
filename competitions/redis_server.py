"""Redis, for what the site can do without. A site of one machine never loads the client."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

logger = logging.getLogger(__name__)

PATIENCE_S = 2.0

T = TypeVar("T")


def impatient_client(url: str) -> Any:
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        url,
        socket_timeout=PATIENCE_S,
        socket_connect_timeout=PATIENCE_S,
        retry=Retry(NoBackoff(), 0),
    )


class RedisServer:
    """After a failure it is left alone for `rest_s`, or every thread would be waiting for it.
    The log then tells of the `effect`, once."""

    def __init__(self, url: str, rest_s: float, effect: str) -> None:
        from redis import RedisError

        self._client, self._failure = impatient_client(url), RedisError
        self._rest_s, self._effect = rest_s, effect
        self._resting_until = 0.0

    def ask(self, question: Callable[[Any], T], otherwise: Callable[[], T]) -> T:
        """`question(client)`, if Redis answers."""
        if time.monotonic() < self._resting_until:
            return otherwise()
        try:
            answer = question(self._client)
        except self._failure as error:
            if not self._resting_until:
                logger.warning("%s, as Redis failed: %s", self._effect, error)
            self._resting_until = time.monotonic() + self._rest_s
            return otherwise()
        self._resting_until = 0.0
        return answer


redis_server = cache(RedisServer)
