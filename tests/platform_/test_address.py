import socket
from types import SimpleNamespace

import psutil
import pytest

from racecraft.configuration.address import Address
from simulation.errors import BadInput


@pytest.mark.parametrize(
    ("host", "public_url", "is_loopback"),
    [
        ("127.0.0.1", "", True),
        ("LocalHost", "", True),
        ("[::1]", "", True),
        ("127.0.0.2", "http://localhost:9000", True),
        ("0.0.0.0", "", False),
        ("::", "", False),
        ("192.0.2.7", "", False),
        ("0.0.0.0", "http://localhost:9000", False),
        ("127.0.0.1", "https://race.example.org", False),
        ("127.0.0.1", "https://localhost.example.org", False),
    ],
)
def test_a_site_is_on_loopback_only_if_both_its_names_are(host, public_url, is_loopback):
    assert Address.parse(host, public_url).is_loopback == is_loopback


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Race.Example.org:443/", "https://race.example.org"),
        ("http://race.example.org:8080", "http://race.example.org:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[2001:db8::1]:81", "http://[2001:db8::1]:81"),
    ],
)
def test_a_public_url_becomes_the_origin_that_browsers_send(typed, origin):
    assert Address.parse("", typed).url(8000) == origin


@pytest.mark.parametrize(
    "typed",
    [
        "race.example.org",
        "ftp://example.org",
        "https://",
        "https://*",
        "https://example.org/race",
        "https://example.org:port",
        "https://ada:secret@example.org",
    ],
)
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(BadInput, match="like https://"):
        Address.parse("", typed)


def test_only_a_site_on_every_interface_answers_to_all_the_machines_addresses(monkeypatch):
    found = [SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"all": found})
    monkeypatch.setattr(socket, "gethostname", lambda: "Lab")
    everywhere = Address.parse("0.0.0.0", "")

    assert Address().allowed_hosts() == ["localhost", "127.0.0.1", "[::1]"]
    assert {"localhost", "lab", "lab.local", "192.0.2.7"} < set(everywhere.allowed_hosts())
    assert "*" not in everywhere.allowed_hosts()
    assert everywhere.url(8000) == "http://192.0.2.7:8000"
