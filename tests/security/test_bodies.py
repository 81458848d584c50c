"""Requests that are large, slow or never end."""

import errno
import shutil
import socket
import tempfile
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from django.conf import settings

from racecraft.accounts.services import create_token
from racecraft.launcher import web_protocol
from racecraft.pipeline import bodies
from racecraft.pipeline.bodies import MAX_BODY_BYTES, MAX_SMALL_BODY_BYTES
from racecraft.pipeline.guards import FILE_POLICY
from racecraft.pipeline.limits import WRONG_TOKENS
from tests.factories import DRIVER, make_competition, make_user
from tests.pages.scene import client_of
from tests.site_process import wait_for

UPLOAD = "/api/v1/competitions/cup/entries"
LARGE = MAX_SMALL_BODY_BYTES + 1


@pytest.fixture
def line(address, transactional_db):
    """Opens a connection and sends those bytes."""
    with ExitStack() as opened:

        def send(data):
            connection = opened.enter_context(socket.create_connection(address, timeout=60))
            connection.sendall(data)
            return connection

        yield send


def head(path, size, *headers):
    """With `Expect`, the server says 100 at the moment that it starts to read the body."""
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {size}", *headers]
    return "\r\n".join([*lines, "Expect: 100-continue", "", ""]).encode()


def status(connection):
    return int(connection.recv(12, socket.MSG_PEEK).split()[1])


def answer(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response


def bearer():
    return f"Authorization: Bearer {create_token(user=make_user(), name='test')}"


def test_a_large_body_is_read_only_from_an_account(line, monkeypatch):
    cookie = f"Cookie: {settings.SESSION_COOKIE_NAME}={client_of(make_user()).session.session_key}"
    monkeypatch.setattr(WRONG_TOKENS, "calls", 1)

    assert status(line(head(UPLOAD, MAX_SMALL_BODY_BYTES))) == 100
    assert status(line(head(UPLOAD, LARGE, bearer()))) == 100
    assert status(line(head("/c/cup/enter/", LARGE, cookie))) == 100
    for headers in (), (cookie,), ("Authorization: Bearer wrong",):
        refused = answer(line(head(UPLOAD, LARGE, *headers)))
        assert (refused.status, refused.headers["Content-Security-Policy"]) == (401, FILE_POLICY)
    assert status(line(head(UPLOAD, LARGE, "Authorization: Bearer wrong"))) == 429
    sent_on = answer(line(head("/c/cup/enter/", LARGE, "Cookie: sessionid=expired")))
    assert sent_on.headers["Location"] == "/accounts/login/?next=/c/cup/enter/"


def test_a_large_upload_arrives_whole(http):
    cup, source = make_competition(), DRIVER + f"\nPADDING = '{'x' * LARGE}'\n"
    name, _, value = bearer().partition(": ")

    sent = http.post(
        f"/api/v1/competitions/{cup.slug}/entries",
        headers={name: value},
        files={"file": ("driver.py", source.encode())},
    )

    assert sent.status_code == 201


def test_an_account_has_four_full_uploads_under_way_and_holds_up_nobody_else(line):
    eager = head(UPLOAD, MAX_BODY_BYTES, bearer())
    under_way = [line(eager) for _ in range(4)]
    assert [status(each) for each in under_way] == [100] * 4

    assert status(line(eager)) == 429
    assert status(line(head(UPLOAD, MAX_BODY_BYTES, bearer()))) == 100
    under_way[0].close()
    wait_for(lambda: status(line(eager)) == 100)


def test_uploads_that_the_disk_has_no_room_for_are_told_to_come_back(line, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=3 * MAX_BODY_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)

    wait_for(lambda: status(line(head(UPLOAD, MAX_BODY_BYTES, bearer()))) == 100)
    assert status(line(head(UPLOAD, MAX_BODY_BYTES, bearer()))) == 503


def test_so_is_one_during_which_the_disk_fills(line, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", full)
    assert answer(line(head(UPLOAD, LARGE, bearer()) + bytes(LARGE))).status == 503


def test_a_body_must_keep_coming(line, monkeypatch):
    monkeypatch.setattr(bodies, "HEAD_START_S", 0.3)
    monkeypatch.setattr(bodies, "SLOWEST_BYTES_PER_S", 10)
    steady = line(head(UPLOAD, 1001) + bytes(1000))
    stalled = line(head("/accounts/login/", 1001) + bytes(1))

    assert answer(stalled).status == 408
    time.sleep(0.1)
    steady.sendall(bytes(1))
    assert answer(steady).status == 401


@pytest.mark.parametrize("start", [b"", b"GET / HTTP/1.1\r\nHost: loc", head("/", 10**12) + b"x"])
def test_a_connection_that_never_gets_to_a_request_is_closed(line, monkeypatch, start):
    monkeypatch.setattr(web_protocol, "HEAD_SECONDS", 0.2)
    connection = line(start)
    if start.startswith(b"POST"):
        assert answer(connection).status == 413
        connection.sendall(b"x")  # which ends uvicorn's own wait
    with connection.makefile("rb") as rest:
        assert b"HTTP" not in rest.read()


def test_endless_headers_are_not_stored(line):
    connection = line(b"GET / HTTP/1.1\r\nCookie: " + b"x" * web_protocol.MAX_HEAD_BYTES)
    assert answer(connection).status == 400
