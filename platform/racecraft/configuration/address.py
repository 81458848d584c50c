"""Where the site listens and what visitors call it. The settings that depend on it start here."""

import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
from django.http.request import split_domain_port

from simulation.errors import BadInput

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = ("0.0.0.0", "::")
DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Address:
    host: str = LOOPBACK
    public_url: str = ""  # an origin as browsers send it, or empty

    @classmethod
    def parse(cls, host: str, public_url: str) -> "Address":
        return cls(host.strip("[] ").lower() or LOOPBACK, public_url and _origin(public_url))

    @classmethod
    def from_environment(cls) -> "Address":
        return cls.parse(
            os.environ.get("RACECRAFT_HOST", ""), os.environ.get("RACECRAFT_PUBLIC_URL", "")
        )

    def export(self) -> None:
        """Hand it to the settings, in this process and its children."""
        os.environ.update(RACECRAFT_HOST=self.host, RACECRAFT_PUBLIC_URL=self.public_url)

    @property
    def is_loopback(self) -> bool:
        return all(map(_is_loopback, self._given_names()))

    @property
    def is_https(self) -> bool:
        return self.public_url.startswith("https:")

    def allowed_hosts(self) -> list[str]:
        names = ["localhost", LOOPBACK, "::1", *self._given_names()]
        if not _is_loopback(self.host):
            machine = socket.gethostname().lower()
            names += [machine, f"{machine}.local"]
        if self.host in EVERY_INTERFACE:
            names += _interface_addresses(socket.AF_INET) + _interface_addresses(socket.AF_INET6)
        return [_bracketed(name) for name in dict.fromkeys(names)]

    def url(self, port: int) -> str:
        """The address to give to people."""
        if self.public_url:
            return self.public_url
        if self.host in EVERY_INTERFACE:
            return http_url(next(iter(_interface_addresses(socket.AF_INET)), LOOPBACK), port)
        return http_url(self.host, port)

    def _given_names(self) -> list[str]:
        return list(filter(None, [self.host, urlsplit(self.public_url).hostname]))


def http_url(host: str, port: int) -> str:
    return f"http://{_bracketed(host)}:{port}"


def _origin(url: str) -> str:
    refusal = BadInput(
        f"The public URL must be a scheme and a host with no path, "
        f"like https://race.example.org, not {url!r}."
    )
    try:
        parts = urlsplit(url.strip())
        host = _bracketed((parts.hostname or "").encode("idna").decode())
        port = parts.port
    except ValueError:
        raise refusal from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in DEFAULT_PORTS or extras or not split_domain_port(host)[0]:
        raise refusal
    suffix = "" if port in (None, DEFAULT_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}"


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name


def _interface_addresses(family: socket.AddressFamily) -> list[str]:
    return [
        found.address.partition("%")[0]
        for interface in psutil.net_if_addrs().values()
        for found in interface
        if found.family == family and not _is_loopback(found.address)
    ]
