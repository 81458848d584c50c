"""Tells visitors apart by their address, behind a proxy too."""

import os
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

Scope = dict[str, Any]

_FORWARDED_FOR = b"x-forwarded-for"


class BehindProxies:
    """uvicorn's reading of the `X-Forwarded` headers, with two traps taken out.

    Told to trust `*`, it takes the first address of the list, which the visitor wrote. And on a
    socket for both IPv4 and IPv6 it does not know 127.0.0.1, which arrives as ::ffff:127.0.0.1.
    """

    def __init__(self, site: Callable) -> None:
        proxies = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
        self._trusts_all = proxies == "*"
        self._site: Callable = ProxyHeadersMiddleware(site, proxies)

    async def __call__(self, scope: Scope, receive: Callable, send: Callable) -> None:
        if client := scope.get("client"):
            scope["client"] = (client[0].removeprefix("::ffff:"), client[1])
        if self._trusts_all and (hops := header(scope, _FORWARDED_FOR)):
            others = [each for each in scope["headers"] if each[0] != _FORWARDED_FOR]
            scope["headers"] = [*others, (_FORWARDED_FOR, hops.split(",")[-1].encode("latin-1"))]
        await self._site(scope, receive, send)


def visitor_at(address: str) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64. allauth counts the same way."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return str(parsed)


def visitor_of(scope: Scope) -> str:
    return visitor_at((scope.get("client") or [""])[0])


def header(scope: Scope, name: bytes) -> str:
    """The last one of that name."""
    return dict(scope["headers"]).get(name, b"").decode("latin-1")
