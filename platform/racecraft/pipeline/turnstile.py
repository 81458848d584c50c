"""Lets a few requests at a time into the views, in the order in which they arrived.

Django gives every request a thread. In a rush, the one that holds the database's write lock would
share the interpreter with a hundred others, and those that wait for the lock would time out.
"""

import asyncio
from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from racecraft.pipeline.middleware import AsyncMiddleware

AT_ONCE = 6
_ARRIVED_AT = "racecraft.arrived_at"


class Turnstile(AsyncMiddleware):
    """A middleware. A body has been read before it, and a response is sent after it, so a slow
    connection holds no place."""

    def __init__(self, get_response: Callable) -> None:
        super().__init__(get_response)
        self._places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[_ARRIVED_AT] = timezone.now()
        async with self._places:
            return await self.get_response(request)


def arrival_of(request: HttpRequest) -> datetime:
    """When its last byte came, however long it then had to wait."""
    return request.META[_ARRIVED_AT]
