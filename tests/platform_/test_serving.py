"""What the real server answers, here as a site behind an HTTPS proxy."""

import socket
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from simulation.entry.reading import MAX_UPLOAD_BYTES
from tests.site_process import SiteProcess

NAME = "race.example.org"
PUBLIC_URL = f"https://{NAME}"
UPLOAD = "/api/v1/competitions/none/entries"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with SiteProcess(tmp_path_factory.mktemp("data"), "--no-demo", "--public-url", PUBLIC_URL) as s:
        yield s
    assert "Traceback" not in s.output


@pytest.fixture
def http(site):
    with httpx.Client(base_url=site.url, timeout=30) as client:
        yield client


def open_socket(site, **options):
    return connect(f"{site.url.replace('http', 'ws')}/ws/channel/", proxy=None, **options)


def test_a_public_site_starts_empty_and_by_invitation(site, http):
    assert site.setup_link.startswith(f"{PUBLIC_URL}/accounts/setup/")
    assert "by invitation" in http.get("/accounts/signup/").text
    assert "no competition" in http.get("/api/v1/competitions/wcci-2008/standings").json()["detail"]


@pytest.mark.parametrize(
    ("host", "status"), [(NAME, 200), ("localhost:8000", 200), ("other.example.org", 400)]
)
def test_it_answers_only_to_its_own_names(http, host, status):
    assert http.get("/healthz", headers={"Host": host}).status_code == status


def test_it_takes_forms_only_from_its_own_pages_and_keeps_cookies_to_https(site, http):
    ada = site.add_user("ada")
    csrf = http.get("/accounts/login/").cookies["csrftoken"]
    form = {"csrfmiddlewaretoken": csrf, "login": "ada", "password": ada["password"]}

    def sign_in(origin):
        headers = {"Origin": origin, "Cookie": f"csrftoken={csrf}"}
        return http.post("/accounts/login/", data=form, headers=headers)

    assert sign_in("https://other.example.org").status_code == 403
    cookies = {cookie.name: cookie.secure for cookie in sign_in(PUBLIC_URL).cookies.jar}
    assert cookies["sessionid"]
    assert cookies["csrftoken"]


def test_pages_carry_the_security_headers(http):
    headers = http.get("/", headers={"Host": NAME, "X-Forwarded-Proto": "https"}).headers

    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"
    assert "max-age" in headers["Strict-Transport-Security"]


def test_static_files_are_served_and_checked_for_changes_on_every_use(http):
    script = http.get("/static/viewer/main.js")

    assert "javascript" in script.headers["Content-Type"]
    assert "max-age=0" in script.headers["Cache-Control"]
    unchanged = http.get(script.url, headers={"If-None-Match": script.headers["ETag"]})
    assert unchanged.status_code == 304


@pytest.mark.parametrize(("path", "kind"), [(UPLOAD, "application/json"), ("/", "text/html")])
def test_too_long_a_body_is_refused_before_any_of_it_is_sent(site, path, kind):
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=30) as line:
        request = f"POST {path} HTTP/1.1\r\nHost: {NAME}\r\nContent-Length: {10**12}\r\n\r\n"
        line.sendall(request.encode())
        answer = line.recv(4096).decode()
    assert answer.startswith("HTTP/1.1 413")
    assert kind in answer


def test_a_client_that_sends_it_all_still_reads_the_refusal(http):
    def status(size):
        return http.post(UPLOAD, files={"file": ("big.zip", bytes(size))}).status_code

    assert status(MAX_UPLOAD_BYTES) == 401
    assert status(MAX_UPLOAD_BYTES + 2**20) == 413
    assert http.post(UPLOAD, content=iter([b"of no stated length"])).status_code == 411


def test_sockets_open_for_our_pages_and_for_programs_but_not_for_other_pages(site):
    for origin in PUBLIC_URL, site.url, None:
        with open_socket(site, origin=origin) as opened:
            assert opened.recv(timeout=30)
    for origin in "https://other.example.org", f"http://{NAME}", "http://127.0.0.1:1", "null":
        with pytest.raises(InvalidStatus, match="403"), open_socket(site, origin=origin):
            pass


def test_sockets_are_not_compressed_and_take_only_short_messages(site):
    with open_socket(site, compression="deflate") as opened:
        assert "Sec-WebSocket-Extensions" not in opened.response.headers
        next(message for message in opened if "programme" in message)
        opened.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            while True:
                opened.recv(timeout=30)


def test_manage_works_on_the_running_sites_data(site):
    query = "from django.db import connection as c; print(c.cursor().execute('{}').fetchone()[0])"
    assert site.manage("shell", "-v", "0", "-c", query.format("PRAGMA journal_mode")) == "wal\n"
