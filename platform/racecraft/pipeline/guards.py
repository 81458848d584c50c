"""The headers that every response leaves with, and what a socket must pass."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port, validate_host
from django.views.decorators.clickjacking import xframe_options_exempt

from racecraft.pipeline.middleware import AsyncMiddleware
from racecraft.pipeline.visitors import Scope, header, visitor_of

# In each web process. A lecture hall may share one address, and pages need connections too.
MAX_SOCKETS_PER_VISITOR = 3000
MAX_SOCKETS = 8000

_OWN_CONTENT = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
PAGE_POLICY = f"{_OWN_CONTENT}; frame-ancestors 'none'"
# A browser that showed it all the same would run nothing, and give it no origin.
FILE_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox"


class SecurityHeaders(AsyncMiddleware):
    """The middleware for what Django's own does not do."""

    async def __call__(self, request: HttpRequest) -> HttpResponse:
        return secured(_to_https(request) or await self.get_response(request))


def secured(response: HttpResponse) -> HttpResponse:
    headers = response.headers
    is_html = headers.get("Content-Type", "").startswith("text/html")
    is_page = is_html and "attachment" not in headers.get("Content-Disposition", "")
    headers.setdefault("Content-Security-Policy", PAGE_POLICY if is_page else FILE_POLICY)
    headers.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
    headers.setdefault("X-Content-Type-Options", "nosniff")
    return response


def _to_https(request: HttpRequest) -> HttpResponse | None:
    """Only where a proxy says that the visitor came in the clear. SECURE_SSL_REDIRECT would also
    send away calls from this machine, and loop behind a proxy that says nothing."""
    is_in_the_clear = request.META.get("HTTP_X_FORWARDED_PROTO") == "http"
    if is_in_the_clear and settings.PUBLIC_URL.startswith("https:") and request.path != "/healthz":
        path = request.get_full_path()
        address = settings.PUBLIC_URL + (path if path.startswith("/") else "/")
        return HttpResponsePermanentRedirect(address, preserve_request=True)
    return None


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
class SameOrigin:
    """Browsers let any page open a socket with the visitor's cookies, so only ours are let in.

    Channels' own check would admit a page from another port of this host, and refuse programs,
    which send no origin and have nobody's cookies to borrow.
    """

    sockets: Callable

    async def __call__(self, scope: Scope, receive: Callable, send: Callable) -> None:
        host = header(scope, b"host")
        own_origin = f"{'https' if scope.get('scheme') == 'wss' else 'http'}://{host}"
        is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        is_our_page = header(scope, b"origin") in ("", own_origin, settings.PUBLIC_URL)
        application = self.sockets if is_our_host and is_our_page else WebsocketDenier()
        await application(scope, receive, send)


@dataclass
class SocketLimit:
    """A viewer that is refused tries again by itself."""

    sockets: Callable
    _open: Counter[str] = field(default_factory=Counter)
    _total: int = 0

    async def __call__(self, scope: Scope, receive: Callable, send: Callable) -> None:
        visitor = visitor_of(scope)
        if self._open[visitor] >= MAX_SOCKETS_PER_VISITOR or self._total >= MAX_SOCKETS:
            await WebsocketDenier()(scope, receive, send)
            return
        self._count(visitor, 1)
        try:
            await self.sockets(scope, receive, send)
        finally:
            self._count(visitor, -1)

    def _count(self, visitor: str, change: int) -> None:
        self._total += change
        self._open[visitor] += change
        if not self._open[visitor]:
            del self._open[visitor]
