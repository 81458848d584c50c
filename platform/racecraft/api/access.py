"""Who is calling, and how often they may."""

import time

from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.http import HttpRequest
from ninja.security import HttpBearer
from ninja.throttling import BaseThrottle

from racecraft.accounts.models import User
from racecraft.accounts.services import use_token


class ApiRequest(HttpRequest):
    auth: User | AnonymousUser


class SignedRequest(ApiRequest):
    auth: User


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return use_token(token.strip())


def no_token(request: HttpRequest) -> AnonymousUser | None:
    """For public calls. A wrong token is still refused, or its owner would never find out."""
    return None if request.headers.get("Authorization") else AnonymousUser()


class RateLimit(BaseThrottle):
    """Counts by account, else by address. Ninja's own limits share their state between threads."""

    def __init__(self, name: str, *, calls: int, seconds: int) -> None:
        self.name, self.calls, self.seconds = name, calls, seconds

    def allow_request(self, request: ApiRequest) -> bool:  # type: ignore[override]
        caller = request.auth.pk or request.META["REMOTE_ADDR"]
        key = f"limit:{self.name}:{caller}:{time.time() // self.seconds}"
        return cache.incr(key, timeout=self.seconds) <= self.calls  # type: ignore[call-arg]

    def wait(self) -> float:
        return self.seconds - time.time() % self.seconds


CALLS = RateLimit("calls", calls=1000, seconds=10)
# Refused files count too, since unpacking them is work.
UPLOADS = RateLimit("uploads", calls=120, seconds=60)
EXPORTS = RateLimit("exports", calls=5, seconds=600)
