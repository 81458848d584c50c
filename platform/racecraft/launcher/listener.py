"""The site's socket. The launcher owns it, so visitors queue while the web process restarts."""

import errno
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from racecraft.configuration.address import LOOPBACK
from simulation.errors import BadInput


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first, so that `--host localhost` also answers on 127.0.0.1.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(
            address, family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError) as error:
        raise BadInput(_explain(error, host, port)) from error


def local_address(listener: socket.socket) -> tuple[str, int]:
    """Where this machine reaches the socket."""
    host, port, *_ = listener.getsockname()
    return {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host), port


def is_healthy(listener: socket.socket) -> bool:
    try:
        with closing(HTTPConnection(*local_address(listener), timeout=2)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def _explain(error: Exception, host: str, port: int) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return (
                f"Port {port} is in use by another program. Stop it, or choose another with --port."
            )
        case errno.EACCES:
            return f"You may not listen on port {port}. Choose one from 1024 up with --port."
        case _:
            return (
                f"Cannot listen on {host!r}. --host takes an address of this machine, with no "
                "port or scheme, or 0.0.0.0 for all of them."
            )
