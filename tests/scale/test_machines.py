"""One site on four machines with no disk in common: two serve, one of them behind nginx, and two
play. The tests follow its day, in order."""

import re
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BytesIO
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from competitions.redis_server import impatient_client
from racecraft.pipeline.limits import WRONG_TOKENS
from simulation.entry.members import MAX_UPLOAD_BYTES
from tests.factories import PASSWORD, SHORT
from tests.scale.hosts import Network
from tests.scale.proxy import NAME, Proxy
from tests.services import Services
from tests.site_process import RACECRAFT, SiteProcess, racecraft, wait_for
from tests.viewer.spectator import Spectator

pytestmark = pytest.mark.large

SERVERS = ("postgres", "redis", "minio")
CUP = "/api/v1/competitions/cup"
TELLER = """\
import os

class Controller:
    def reset(self, info):
        print("environment:", dict(os.environ))

    def act(self, obs):
        return {"accel": 0.5, "steer": 2 * obs["angle"] - 0.5 * obs["trackPos"]}
"""


def has_said(process, text):
    return hasattr(process, "process") and text in process.output


@pytest.fixture(scope="module")
def site():
    with ExitStack() as stack:
        network = stack.enter_context(Network())
        services = stack.enter_context(Services(network.address))
        servers, pool = services.new_site(), stack.enter_context(ThreadPoolExecutor())
        front, side, *playing = (network.add_host() for _ in range(4))
        site = SimpleNamespace(network=network, services=services, servers=servers, playing=playing)

        def on(host, role, *arguments, **options):
            options |= {"role": role, "servers": servers, "inside": host.inside}
            return SiteProcess(host.data, *arguments, **options)

        # The first worker comes before all that it needs.
        services.postgres.stop()
        site.workers = [on(host, "worker", "--workers", "1") for host in playing]
        early = pool.submit(site.workers[0].start)
        stack.callback(site.workers[0].stop)
        wait_for(lambda: has_said(site.workers[0], "Waiting"))
        services.postgres.start()
        wait_for(lambda: has_said(site.workers[0], "not migrated"))
        site.database = stack.enter_context(
            psycopg.connect(servers["DATABASE_URL"], autocommit=True)
        )
        site.tables_at_first = rows(site, "SELECT * FROM pg_tables WHERE schemaname = 'public'")

        site.web = stack.enter_context(
            on(front, "web", "--public-url", f"https://{NAME}", port=8000)
        )
        late = pool.submit(site.workers[1].start)
        stack.callback(site.workers[1].stop)
        site.other_web = stack.enter_context(on(side, "web", "--host", side.address))
        early.result(), late.result()

        site.proxy, site.address = stack.enter_context(Proxy(front).running()), front.address
        options = {"timeout": 60, "trust_env": False}
        proxied = {"base_url": f"https://{front.address}", "headers": {"Host": NAME}}
        site.front = stack.enter_context(
            httpx.Client(verify=site.proxy.trust, **proxied, **options)
        )
        site.side = stack.enter_context(httpx.Client(base_url=site.other_web.url, **options))
        yield site
        for process in [site.web, site.other_web, *site.workers]:
            assert "Traceback" not in process.output


@pytest.fixture(scope="module")
def organizer(site):
    """Signed up through the first machine's link, which was printed before the second started."""
    link = httpx.URL(site.web.setup_link).path
    page = site.front.get(link).raise_for_status()
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in page.cookies.jar)
    headers = {"Origin": f"https://{NAME}", "Cookie": cookies}
    done = site.front.post(link, data=form, headers=headers)
    assert done.status_code == 302
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in done.cookies.jar)


@pytest.fixture(scope="module")
def token(site, organizer):
    return {"Authorization": f"Bearer {site.web.add_user('grace', organizer=True)['token']}"}


@pytest.fixture(scope="module")
def entry(site, token):
    cup = {"discipline": "circuit", "template": "wcci-2008", "title": "Cup", "slug": "cup"}
    cup |= {"baselines": ["simple"], "numbers": SHORT | {"runs": 10, "ticks": 500}}
    site.side.post("/api/v1/competitions", json=cup, headers=token).raise_for_status()
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("controller.py", TELLER)
    sent = site.front.post(f"{CUP}/entries", files={"file": ("a.zip", packed)}, headers=token)
    wait_until_idle(site)
    return site.side.get(f"/api/v1/entries/{sent.json()['id']}", headers=token).json()


def rows(site, query):
    return site.database.execute(query).fetchall()


def wait_until_idle(site):
    unfinished = "SELECT id, state, note FROM matches_match WHERE state <> 'finished'"
    with suppress(TimeoutError):
        wait_for(lambda: not rows(site, unfinished), timeout=150, every=0.2)
    assert not rows(site, unfinished), [worker.output for worker in site.workers]


def test_an_early_worker_waits_for_the_database_and_leaves_migrating_to_the_site(site):
    said = site.workers[0].output
    assert said.index("Cannot use the database") < said.index("not migrated") < said.index("Ctrl-C")
    assert site.services.postgres.password not in said
    assert site.tables_at_first == []


def test_a_session_from_one_machine_holds_on_the_other(site, organizer):
    assert len({(web.data / "secret-key").read_text() for web in (site.web, site.other_web)}) == 2
    assert (
        "ada" in site.side.get("/accounts/", headers={"Cookie": organizer}).raise_for_status().text
    )


def test_an_upload_is_checked_elsewhere_and_sees_none_of_the_sites_secrets(site, entry):
    assert entry["status"] == "ready"
    printed = str(rows(site, "SELECT output FROM matches_seatresult"))
    assert "environment:" in printed
    [(key,)] = rows(site, "SELECT secret_key FROM accounts_installation")
    for secret in [key, *(getattr(site.services, name).password for name in SERVERS)]:
        assert secret not in printed


def test_workers_of_another_engine_take_no_ranked_match(site, token, entry):
    """The rows are as a newer web process leaves them, and two older ones go on sweeping."""
    newer = rows(site, "UPDATE matches_engine SET version = version + 1 RETURNING version")
    site.side.post(f"{CUP}/close", headers=token).raise_for_status()
    stage = f"{CUP}/stages/stage-1/broadcast"
    site.side.post(stage, json={"confirm": True}, headers=token).raise_for_status()
    reported = "SELECT id FROM matches_worker WHERE last_seen > %s AND NOT only_checks"
    [later] = rows(site, "SELECT now() + interval '3 s'")
    wait_for(lambda: len(site.database.execute(reported, later).fetchall()) == 2)

    assert ranked(site, "state") == {"queued"}
    assert sorted(rows(site, "SELECT version FROM matches_engine")) == sorted(newer)
    workers = site.side.get(f"{CUP}/workers", headers=token).json()["items"]
    assert all("circuit" in worker["mismatched"] for worker in workers)


def ranked(site, column):
    stage = "SELECT id FROM contests_stage WHERE key = 'stage-1'"
    return {
        it
        for (it,) in rows(site, f"SELECT {column} FROM matches_match WHERE stage_id IN ({stage})")
    }


def test_both_workers_play_a_stage_that_airs_on_both_machines_and_verifies(site, token, tmp_path):
    with impatient_client(site.servers["REDIS_URL"]) as redis:

        def listening():
            return {it["addr"].split(":")[0] for it in redis.client_list() if it["cmd"] == "brpop"}

        wait_for(lambda: listening() >= {host.address for host in site.playing})
    first = min(ranked(site, "id"))
    proxied = {"ssl": site.proxy.trust, "server_hostname": site.address}
    proxied |= {"sock": socket.create_connection((site.address, 443)), "origin": f"https://{NAME}"}
    with (
        connect(f"wss://{NAME}/ws/matches/{first}/", proxy=None, **proxied) as one,
        connect(f"ws{site.other_web.url[4:]}/ws/matches/{first}/", proxy=None) as other,
    ):
        site.database.execute("UPDATE matches_engine SET version = version - 1")
        for fan in map(Spectator, [one, other]):
            fan.programme(mode="live")
            assert len(fan.frames()[0])
    wait_until_idle(site)

    assert ranked(site, "faults") == {0}
    by_host = dict(ranked(site, "(split_part(worker, ':', 1), id)"))
    assert by_host.keys() == {host.name for host in site.playing}
    for match in by_host.values():
        replay = site.front.get(f"/api/v1/matches/{match}/replay", headers=token)
        (tmp_path / "replay").write_bytes(replay.raise_for_status().content)
        assert racecraft("verify", tmp_path / "replay").returncode == 0


@pytest.mark.parametrize(
    ("role", "change", "complaint"),
    [
        ("worker", {"RACECRAFT_FILES": ""}, "does not see the site's files"),
        ("web", {"REDIS_URL": ""}, "does not see the site's broker"),
    ],
)
def test_a_machine_that_lacks_a_variable_is_refused(site, role, change, complaint):
    host = site.network.add_host()
    done = host.run(RACECRAFT, role, env=site.web.environment | change | {"RACECRAFT_DATA": ""})
    assert done.returncode == 2
    assert complaint in done.stderr
    assert next(iter(change)) in done.stderr
    assert site.services.redis.password not in done.stderr


def test_the_proxy_passes_the_largest_upload(site, token):
    files = {"file": ("a.zip", bytes(MAX_UPLOAD_BYTES))}
    answer = site.front.post("/api/v1/competitions/none/entries", files=files, headers=token)
    assert (answer.status_code, "detail" in answer.json()) == (404, True)


def test_the_proxy_sends_plain_http_to_https(site):
    answer = site.front.get(f"http://{site.address}/accounts/")
    assert answer.headers["Location"] == f"https://{NAME}/accounts/"


def test_the_proxy_logs_no_links_secret(site, organizer):
    paths = ["/join/{}/", "/join/team/{}/", "/api/v1/join/person/{}", "/accounts/invitation/{}/"]
    paths += ["/accounts/password/reset/key/1-{}/", "/accounts/password/reset/link/{}/"]
    paths += ["/accounts/email/confirm/{}/", "/accounts/login/?next=/join/{}/", "/healthz"]
    for path in paths:
        site.front.get(path.format("hush"), headers={"Referer": f"https://{NAME}/join/hush/"})
    wait_for(lambda: "/healthz" in (site.proxy.logs / "racecraft.log").read_text())
    logged = "".join(file.read_text() for file in site.proxy.logs.iterdir())
    assert "POST /accounts/setup/-" in logged
    assert "hush" not in logged
    assert site.web.setup_link.split("/")[-2] not in logged


def test_limits_count_a_visitors_own_address_whatever_it_claims(site):
    """The other machine sees this visitor with no proxy between, and shares the count."""
    wrong = {"Authorization": "Bearer wrong"}
    for number in range(3 * WRONG_TOKENS.calls):
        claimed = {"X-Forwarded-For": f"198.51.100.{number}"}
        is_stopped = site.front.get("/api/v1/me", headers=wrong | claimed).status_code == 429
        if is_stopped and site.side.get("/api/v1/me", headers=wrong).status_code == 429:
            return
    pytest.fail("The visitor was never stopped on both machines.")
