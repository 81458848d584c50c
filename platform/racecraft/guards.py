"""What a request or a socket must pass before it reaches a view, and the headers it leaves with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from asgiref.sync import markcoroutinefunction
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_exempt

from racecraft.api.errors import is_api, problem
from simulation.entry.members import MAX_UPLOAD_BYTES, megabytes

# Room for a form's other fields, so that a file at the limit passes.
MAX_BODY_BYTES = MAX_UPLOAD_BYTES + 64 * 1024

_OWN_CONTENT = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
SECURITY_HEADERS = {
    "Content-Security-Policy": f"{_OWN_CONTENT}; frame-ancestors 'none'",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}

Scope = dict[str, Any]


class SecurityHeaders:
    """The middleware for those that Django's own does not set."""

    async_capable = True
    sync_capable = False

    def __init__(self, get_response: Callable) -> None:
        self.get_response = get_response
        markcoroutinefunction(self)

    async def __call__(self, request: HttpRequest) -> HttpResponse:
        response = await self.get_response(request)
        for name, value in SECURITY_HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def frameable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Lets any site frame a view, which must then be the same whoever is signed in."""

    @xframe_options_exempt
    @wraps(view)
    def framed(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        response.headers["Content-Security-Policy"] = _OWN_CONTENT
        return response

    return framed


@dataclass
class BodyLimit:
    """Refuses by the declared length, because Django stores a whole body before it looks at it."""

    pages: ASGIHandler

    async def __call__(self, scope: Scope, receive: Callable, send: Callable) -> None:
        if _header(scope, b"transfer-encoding"):
            detail = "Send the body with a Content-Length header, not in chunks."
            await self.pages.send_response(problem(411, detail), send)
        elif int(_header(scope, b"content-length") or 0) > MAX_BODY_BYTES:
            await self.pages.send_response(_too_large(scope["path"]), send)
        else:
            await self.pages(scope, receive, send)


@dataclass
class SameOrigin:
    """Browsers let any page open a socket with the visitor's cookies, so only ours are let in.

    Channels' own check would admit a page from another port of this host, and refuse programs,
    which send no origin and have nobody's cookies to borrow.
    """

    sockets: Callable

    async def __call__(self, scope: Scope, receive: Callable, send: Callable) -> None:
        host = _header(scope, b"host")
        own_origin = f"{'https' if scope.get('scheme') == 'wss' else 'http'}://{host}"
        is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        is_our_page = _header(scope, b"origin") in ("", own_origin, settings.PUBLIC_URL)
        application = self.sockets if is_our_host and is_our_page else WebsocketDenier()
        await application(scope, receive, send)


def _header(scope: Scope, name: bytes) -> str:
    return dict(scope["headers"]).get(name, b"").decode("latin-1")


def _too_large(path: str) -> HttpResponse:
    if is_api(path):
        return problem(413, f"The upload is larger than {megabytes(MAX_UPLOAD_BYTES)}.")
    return HttpResponse(render_to_string("413.html"), status=413, headers=SECURITY_HEADERS)
