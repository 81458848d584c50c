"""Django's cache. It lives in this process, and only rate limits' counters also go to Redis.

Django's own Redis cache would unpickle whatever a worker wrote there, connect anew for each
request, fail requests while Redis is away, and flush the broker's messages with its own keys.
"""

import json
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache

SHARED = ("limit:", "allauth:rl:")
PREFIX = "racecraft:cache:"
PATIENCE_S = 1
REST_S = 10  # as long as allauth's locks last, so one that a failure left behind is gone by then

logger = logging.getLogger(__name__)
T = TypeVar("T")


class SharedCache(LocMemCache):
    """Each process keeps its own copy of the counters, and goes by it when Redis is away."""

    def __init__(self, redis_url: str, params: dict[str, Any]) -> None:
        super().__init__(redis_url, params)
        self._link = _link_to(redis_url) if redis_url else None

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
        if self._link:
            self._link.ask(lambda redis: list(map(redis.delete, redis.keys(f"{PREFIX}*"))), list)

    def _ask(
        self, key: str, shared: Callable[[Any, str], Any], own: Callable[[], Any] = int
    ) -> Any:
        if not self._link or not key.startswith(SHARED):
            return own()
        return self._link.ask(lambda redis: shared(redis, PREFIX + key), own)

    def _seconds(self, timeout: Any) -> int:
        """Nothing stays in Redis for ever."""
        lasting: Any = self.default_timeout if timeout in (None, DEFAULT_TIMEOUT) else timeout
        return max(1, math.ceil(lasting))


class _Link:
    """After a failure it leaves Redis alone for a while, so that few requests wait for it."""

    def __init__(self, url: str) -> None:
        import redis  # which a site of one machine never loads

        self._redis = redis.Redis.from_url(
            url, socket_timeout=PATIENCE_S, socket_connect_timeout=PATIENCE_S
        )
        self._failures = redis.RedisError
        self._rests_until = 0.0

    def ask(self, shared: Callable[[Any], T], own: Callable[[], T]) -> T:
        if time.monotonic() >= self._rests_until:
            try:
                return shared(self._redis)
            except self._failures as error:
                self._rests_until = time.monotonic() + REST_S
                logger.warning(
                    "Rate limits count in this process alone, as Redis failed: %s", error
                )
        return own()


# Django makes a cache object for each request.
_link_to = cache(_Link)


def _moments(stored: bytes | None, default: Any) -> Any:
    """What is read is a count or allauth's list of times. Anything else is not of our writing."""
    with suppress(TypeError, ValueError, RecursionError):
        value = json.loads(stored)  # type: ignore[arg-type]
        if type(value) is int or (type(value) is list and all(type(v) is float for v in value)):
            return value
    return default
