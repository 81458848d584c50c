"""Who is behind a websocket."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject


@dataclass
class LazyUser:
    """Gives a scope with cookies a `user`, to be touched only where queries are allowed.

    Channels' own middleware looks up everybody who connects, though few need more than the
    public's rights.
    """

    sockets: Callable

    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        user = SimpleLazyObject(partial(session_user, scope["cookies"]))
        await self.sockets(scope | {"user": user}, receive, send)


def session_user(cookies: dict[str, str]) -> Any:
    session_key = cookies.get(settings.SESSION_COOKIE_NAME)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request)
