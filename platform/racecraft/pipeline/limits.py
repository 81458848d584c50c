"""How often a visitor may ask. Signing in and up are limited by allauth, in the settings."""

import time
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from ninja.throttling import BaseThrottle

from racecraft.api.errors import is_api, refusal
from racecraft.pipeline.visitors import visitor_at


class RateLimit(BaseThrottle):
    """Counts by account, else by address. Ninja's own limits share their state between threads."""

    def __init__(self, name: str, *, calls: int, seconds: int) -> None:
        self.name, self.calls, self.seconds = name, calls, seconds

    def allow_request(self, request: Any) -> bool:
        return self.admits(request.auth.pk or visitor_at(request.META["REMOTE_ADDR"]))

    def admits(self, caller: int | str) -> bool:
        key = f"limit:{self.name}:{caller}:{time.time() // self.seconds}"
        return cache.incr(key, timeout=self.seconds) <= self.calls  # type: ignore[call-arg]

    def wait(self) -> float:
        return self.seconds - time.time() % self.seconds


CALLS = RateLimit("calls", calls=1000, seconds=10)
# Refused files count too, since unpacking them is work.
UPLOADS = RateLimit("uploads", calls=120, seconds=60)
EXPORTS = RateLimit("exports", calls=5, seconds=600)
WRONG_TOKENS = RateLimit("wrong-tokens", calls=60, seconds=60)


class PageUploads(MiddlewareMixin):
    """A file sent with any form counts like one sent to the API."""

    def process_view(self, request: HttpRequest, view: Callable, *_: Any) -> HttpResponse | None:
        if request.method != "POST" or is_api(request.path) or not request.FILES:
            return None
        if not request.user.pk or UPLOADS.admits(request.user.pk):
            return None
        return too_many(request, UPLOADS.wait())


def too_many(request: HttpRequest, wait_s: float = 60) -> HttpResponse:
    """Also allauth's `handler429`, which is not told how long to wait."""
    return refusal(request.path, 429, "Too many requests.", wait_s)
