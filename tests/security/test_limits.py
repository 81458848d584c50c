"""Rate limits. The server believes this machine's forwarding headers, as it would a proxy's."""

from contextlib import ExitStack

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.spectators import SPECTATORS
from competitions.matches.live.connection import REQUESTS_PER_SECOND
from racecraft.accounts.services import create_token
from racecraft.pipeline import guards
from racecraft.pipeline.limits import CALLS, UPLOADS, WRONG_TOKENS
from racecraft.pipeline.visitors import BehindProxies, visitor_of
from tests.api.rig import caller, send
from tests.factories import make_competition, make_user
from tests.pages.scene import client_of
from tests.site_process import wait_for

LIST = "/api/v1/competitions"
# What the proxy passes on: what the visitor claimed, and then the address that it saw.
ONE_VISITOR = {
    "IPv4": ["203.0.113.7", "198.51.100.1, 203.0.113.7", "127.0.0.1, ::ffff:203.0.113.7"],
    "IPv6": ["2001:db8:0:1::1", "198.51.100.1, 2001:db8:0:1::2", "[2001:db8:0:1:f::3]:80"],
}
NEIGHBOURS = ["203.0.113.8", "2001:db8:0:2::1"]


def forwarded(hops):
    claims = dict.fromkeys(["X-Real-IP", "CF-Connecting-IP"], f"192.0.2.{len(hops)}")
    return {"X-Forwarded-For": hops, "X_Forwarded_For": f"192.0.2.{len(hops)}", **claims}


@pytest.mark.parametrize("what", ["call", "wrong token", "login", "signup", "sso signup"])
def test_a_visitor_cannot_pass_for_another_or_use_up_a_neighbours_turns(
    http, what, settings, monkeypatch
):
    monkeypatch.setattr(CALLS, "calls", 2)
    monkeypatch.setattr(WRONG_TOKENS, "calls", 2)
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/h/ip", "signup": "2/h/ip"}
    form = {"csrfmiddlewaretoken": http.get("/accounts/login/").cookies["csrftoken"]}

    def is_refused(hops):
        headers = forwarded(hops) | ({"Authorization": "Bearer x"} if "token" in what else {})
        if what in ("call", "wrong token"):
            answer = http.get(LIST, headers=headers)
        else:
            answer = http.post(f"/accounts/{what.replace(' ', '/')}/", data=form, headers=headers)
        return answer.status_code == 429 and int(answer.headers["Retry-After"]) > 0

    for disguises in ONE_VISITOR.values():
        assert list(map(is_refused, disguises)) == [False, False, True]
    assert not any(map(is_refused, NEIGHBOURS))


def test_forwarding_headers_from_anybody_but_the_proxy_are_ignored(http, settings, monkeypatch):
    monkeypatch.setattr(CALLS, "calls", 1)
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/h/ip"}
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)

    with httpx.Client(base_url=http.base_url, transport=elsewhere) as direct:
        form = {"csrfmiddlewaretoken": direct.get("/accounts/login/").cookies["csrftoken"]}
        for hops, status in zip(NEIGHBOURS, (200, 429), strict=True):
            assert direct.get(LIST, headers=forwarded(hops)).status_code == status
            signing_in = direct.post("/accounts/login/", data=form, headers=forwarded(hops))
            assert signing_in.status_code == status


@pytest.mark.parametrize(
    ("trusted", "peer", "hops"),
    [
        ("127.0.0.1", "::ffff:127.0.0.1", ["203.0.113.7"]),
        ("10.0.0.0/24", "10.0.0.1", ["198.51.100.1, 203.0.113.7, 10.0.0.2"]),
        ("*", "10.0.0.1", ["198.51.100.1, 203.0.113.7"]),
        ("*", "10.0.0.1", ["198.51.100.1", "203.0.113.7"]),
    ],
)
def test_the_visitor_is_the_one_whom_the_proxy_saw(monkeypatch, trusted, peer, hops):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", trusted)
    headers, seen = [(b"x-forwarded-for", each.encode()) for each in hops], []

    async def site(scope, *_):
        seen.append(visitor_of(scope))

    scope = {"type": "http", "client": (peer, 1), "headers": headers}
    async_to_sync(BehindProxies(site).__call__)(scope, None, None)
    assert seen == ["203.0.113.7"]


def test_wrong_tokens_do_not_lock_out_a_right_one_at_the_same_address(http, monkeypatch):
    monkeypatch.setattr(WRONG_TOKENS, "calls", 1)
    tokens = ["stale", "stale", create_token(user=make_user(), name="test")]

    answers = [http.get(LIST, headers={"Authorization": f"Bearer {each}"}) for each in tokens]

    assert [answer.status_code for answer in answers] == [401, 429, 200]


def test_wrong_passwords_for_a_name_count_from_every_address_and_under_every_host(http):
    form = {"csrfmiddlewaretoken": http.get("/accounts/login/").cookies["csrftoken"]}
    form |= {"login": make_user().username, "password": "wrong"}
    disguises = [forwarded(f"203.0.113.{n}") | {"Host": f"localhost:{n}"} for n in range(1, 7)]

    pages = [http.post("/accounts/login/", data=form, headers=each).text for each in disguises]

    assert ["Too many failed" in page for page in pages] == [False] * 5 + [True]


@pytest.mark.django_db
def test_files_count_together_on_pages_and_in_the_api_even_when_refused(monkeypatch):
    monkeypatch.setattr(UPLOADS, "calls", 2)
    cup, ada = make_competition(), make_user()

    def on_the_page(user):
        file = SimpleUploadedFile("driver.zip", b"no archive")
        return client_of(user).post(reverse("enter", args=[cup.slug]), {"file": file})

    assert [on_the_page(ada).status_code, send(caller(ada), cup).status_code] == [422, 201]
    assert [on_the_page(ada).status_code, send(caller(ada), cup).status_code] == [429, 429]
    assert "Retry-After" in on_the_page(ada)
    assert on_the_page(make_user()).status_code == 422


def open_socket(http, hops):
    url = str(http.base_url.copy_with(scheme="ws", path="/ws/channel/"))
    return connect(url, proxy=None, additional_headers=forwarded(hops))


def test_sockets_are_limited_for_each_visitor_and_in_all(http, monkeypatch):
    assert guards.MAX_SOCKETS > guards.MAX_SOCKETS_PER_VISITOR > SPECTATORS
    monkeypatch.setattr(guards, "MAX_SOCKETS_PER_VISITOR", 2)
    monkeypatch.setattr(guards, "MAX_SOCKETS", 3)

    with ExitStack() as held:

        def opened(hops):
            try:
                return held.enter_context(open_socket(http, hops))
            except InvalidStatus:
                return None

        first, second, third = map(opened, ONE_VISITOR["IPv6"])
        assert first and second and not third
        assert [bool(opened(hops)) for hops in NEIGHBOURS] == [True, False]
        first.close()
        wait_for(lambda: opened(ONE_VISITOR["IPv6"][0]))


def test_a_socket_that_sends_too_often_is_closed(http):
    with open_socket(http, NEIGHBOURS[0]) as eager, pytest.raises(ConnectionClosed, match="4400"):
        for _ in range(20 * REQUESTS_PER_SECOND):
            eager.send('{"chunk": 0}')
        while True:
            eager.recv(timeout=30)
