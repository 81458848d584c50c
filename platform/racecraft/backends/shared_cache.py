"""Django's cache. It lives in this process, and only rate limits' counters also go to Redis.

Django's own Redis cache would unpickle whatever a worker wrote there, connect anew for each
request, fail requests while Redis is away, and flush the broker's messages with its own keys.
"""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache

from competitions.redis_server import redis_server

SHARED = ("limit:", "allauth:rl:")
PREFIX = "racecraft:cache:"
REST_S = 10  # as long as allauth's locks last, so one that a failure left behind is gone by then
_EFFECT = "Rate limits count in this process alone"


class SharedCache(LocMemCache):
    """Each process keeps its own copy of the counters, and goes by it when Redis is away."""

    def __init__(self, redis_url: str, params: dict[str, Any]) -> None:
        super().__init__(redis_url, params)
        # Django makes a cache object for each request, and all of them share this.
        self._server = redis_server(redis_url, REST_S, _EFFECT) if redis_url else None

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> bool:
        return self._ask(
            key,
            lambda redis, name: bool(
                redis.set(name, json.dumps(value), ex=self._seconds(timeout), nx=True)
            ),
            lambda: LocMemCache.add(self, key, value, timeout, version),
        )

    def get(self, key: str, default: Any = None, version: Any = None) -> Any:
        return self._ask(
            key,
            lambda redis, name: _moments(redis.get(name), default),
            lambda: LocMemCache.get(self, key, default, version),
        )

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> None:
        super().set(key, value, timeout, version)
        self._ask(
            key, lambda redis, name: redis.set(name, json.dumps(value), self._seconds(timeout))
        )

    def delete(self, key: str, version: Any = None) -> bool:
        was_here = super().delete(key, version)
        return bool(self._ask(key, lambda redis, name: redis.delete(name))) or was_here

    def incr(
        self, key: str, delta: int = 1, version: Any = None, timeout: Any = DEFAULT_TIMEOUT
    ) -> int:
        """A missing key counts from 0, and lasts for `timeout`."""

        def count(redis: Any, name: str) -> int:
            steps = redis.pipeline().set(name, 0, ex=self._seconds(timeout), nx=True)
            return int(steps.incrby(name, delta).execute()[-1])

        super().add(key, 0, timeout, version)
        own = delta
        with suppress(ValueError):  # it has expired just now
            own = super().incr(key, delta, version)
        return max(own, self._ask(key, count))

    def clear(self) -> None:
        super().clear()
        if self._server:
            self._server.ask(lambda redis: list(map(redis.delete, redis.keys(f"{PREFIX}*"))), list)

    def _ask(
        self, key: str, shared: Callable[[Any, str], Any], own: Callable[[], Any] = int
    ) -> Any:
        if not self._server or not key.startswith(SHARED):
            return own()
        return self._server.ask(lambda redis: shared(redis, PREFIX + key), own)

    def _seconds(self, timeout: Any) -> int:
        """Nothing stays in Redis for ever."""
        lasting: Any = self.default_timeout if timeout in (None, DEFAULT_TIMEOUT) else timeout
        return max(1, math.ceil(lasting))


def _moments(stored: bytes | None, default: Any) -> Any:
    """What is read is a count or allauth's list of times. Anything else is not of our writing."""
    with suppress(TypeError, ValueError, RecursionError):
        value = json.loads(stored)  # type: ignore[arg-type]
        if type(value) is int or (type(value) is list and all(type(v) is float for v in value)):
            return value
    return default
