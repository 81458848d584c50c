"""The commands, on real sites: the first release's is upgraded or moved, gets busy, is backed up,
and comes back whole."""

import hashlib
import io
import json
import signal
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import httpx
import pytest

from simulation.replay import Replay
from simulation.verification import verify
from tests.factories import DRIVER
from tests.keeping.rig import (
    BACKUP,
    EXPECTED,
    NO_SERVERS,
    assert_holds,
    environment,
    files_of,
    members_of,
    named_files,
    tables_in,
    tables_of,
    unpack_first_site,
    write_backup,
)
from tests.services import shared_services
from tests.site_process import RACECRAFT, SiteProcess, racecraft, wait_for

API = "/api/v1"
NEW_CUP = {"discipline": "racetrack", "template": "blank", "title": "Passing"}
# Values that a careless copy changes.
AWKWARD = """
UPDATE matches_seatresult SET
    cpu_seconds = 0.1 + 0.2, worst_tick_seconds = 9e999, typical_tick_seconds = 5e-324,
    output = char(9, 10, 13) || '\\N \\. größer 🏁',
    measures = '{"z": 1e+22, "a": -0.0, "m": 1.0, "nul": "\\u0000"}'
    WHERE id = 1;
UPDATE matches_match SET seed = 9223372036854775807, started_at = '2026-03-29 01:30:00',
    available_at = '0999-12-31 23:59:59.000010' WHERE id = 1;
UPDATE matches_result SET worker = printf('%.300c', 'w') WHERE id = 1;
UPDATE sqlite_sequence SET seq = 70000 WHERE name = 'entries_entry';
"""


def run(*arguments, servers=None):
    done = racecraft(*arguments, "--json", env=environment(servers))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refused(*arguments, servers=None):
    done = racecraft(*arguments, env=environment(servers))
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def change(data, script):
    with closing(sqlite3.connect(data / "racecraft.sqlite3")) as database:
        database.executescript(script)


@pytest.fixture
def first(tmp_path):
    data = unpack_first_site(tmp_path)
    change(data, AWKWARD)
    return data


def visit(site, *names):
    """As the organizer, with the token and the session that the first release gave out."""
    headers = {name: EXPECTED["headers"][name] for name in names or ["Authorization"]}
    return httpx.Client(base_url=site.url, headers=headers, timeout=60, trust_env=False)


def assert_opens_whole(site, tables):
    with visit(site) as api, visit(site, "Cookie") as browser:
        rows = api.get(f"{API}/competitions/cup/standings").json()["rows"]
        assert [[r["rank"], r["entrant"], r["score"]] for r in rows] == EXPECTED["standings"]
        for page in ("", "leaderboard/", "practice/", "matches/", "entries/", "control/"):
            assert browser.get(f"/competitions/cup/{page}").status_code == 200, page
        for entry in tables["entries_entry"]:
            upload = api.get(f"{API}/entries/{entry['id']}/code")
            assert hashlib.sha256(upload.content).hexdigest() == entry["sha256"]
        for result in tables["matches_result"]:
            replay = api.get(f"{API}/matches/{result['match_id']}/replay").content
            with Replay(io.BytesIO(replay)) as opened:
                verify(opened)
                assert opened.record.result.digest == result["digest"]
        assert browser.get(f"/matches/{result['match_id']}/").status_code == 200
        assert api.get(f"{API}/competitions/cup/archive").status_code == 200


def new_upload(api, slug, number):
    source = f"class Controller:\n    def act(self, obs):\n        return {{}}  # {number}\n"
    file = {"file": ("controller.py", DRIVER if slug == "cup" else source)}
    return api.post(f"{API}/competitions/{slug}/entries", files=file).raise_for_status().json()


def back_up_while_busy(site, backup, servers):
    """Competitions are made, entered and deleted all the while, and played if it has workers."""
    stop, rounds = threading.Event(), []

    def churn():
        with visit(site) as api:
            for number in count():
                slug = f"passing-{number}"
                api.post(f"{API}/competitions", json=NEW_CUP | {"slug": slug}).raise_for_status()
                entry = f"{API}/entries/{new_upload(api, slug, number)['id']}"
                if not servers:
                    wait_for(lambda it=entry: api.get(it).json()["status"] == "ready", every=0.5)
                if number:
                    earlier = f"passing-{number - 1}"
                    address = f"{API}/competitions/{earlier}?confirmation={earlier}"
                    api.delete(address).raise_for_status()
                rounds.append(number)
                if stop.wait(0.5):
                    return

    with ThreadPoolExecutor() as pool:
        busy = pool.submit(churn)
        try:
            wait_for(lambda: rounds or busy.done())
            run("backup", backup, "--data", site.data, servers=servers)
        finally:
            stop.set()
        busy.result()


def restored_from_a_busy_backup(data, servers, tmp_path):
    backup, restored, before = tmp_path / "backup", tmp_path / "restored", tables_of(data, servers)
    with SiteProcess(data, role="web" if servers else "up", servers=NO_SERVERS | servers) as site:
        assert_opens_whole(site, before)
        assert "in use" in refused("restore", BACKUP, "--data", data, servers=servers)
        back_up_while_busy(site, backup, servers)
    live, saved = tables_of(data, servers), tables_in(backup)
    assert {row["slug"] for row in live["contests_competition"]} > {"cup"}
    assert all(row["replay_wanted_at"] is None for row in live["matches_result"][:10])
    for table in ("matches_result", "matches_seatresult", "matches_tickoutput"):
        assert_holds({table: saved[table][: len(before[table])]}, {table: before[table]})
    assert saved["matches_match"][0] == live["matches_match"][0]

    run("restore", backup, "--data", restored)

    tables = tables_of(restored)
    assert_holds(tables, saved)
    assert set(files_of(restored)) == named_files(tables)
    assert (restored / "secret-key").read_text() == (data / "secret-key").read_text()
    return restored


def test_the_first_releases_site_opens_whole_and_survives_a_busy_backup(first, tmp_path):
    restored = restored_from_a_busy_backup(first, {}, tmp_path)

    tables = tables_of(restored)
    with SiteProcess(restored, role="web", servers=NO_SERVERS) as site, visit(site) as api:
        assert_opens_whole(site, tables)
        assert new_upload(api, "cup", 0)["id"] > tables["entries_entry"][-1]["id"] > 70000


@pytest.mark.large
def test_the_first_releases_site_moves_to_postgresql_and_s3_and_comes_back(first, tmp_path):
    change(first, "UPDATE contests_competition SET rules = 'a' || char(0) || 'b'")
    servers = shared_services().new_site()
    servers["RACECRAFT_FILES"] += "/site/files"
    database, files = (first / "racecraft.sqlite3").read_bytes(), files_of(first)

    moved = run("move", "--data", first, servers=servers)

    assert (first / "racecraft.sqlite3").read_bytes() == database
    assert files_of(first) == files_of(first, servers) == files
    assert (moved["requeued"], moved["mended"]) == (1, {"contests_competition.rules": 1})
    earlier = tables_of(first)
    earlier["contests_competition"][0]["rules"] = "a\N{REPLACEMENT CHARACTER}b"
    assert_holds(tables_of(first, servers), earlier)
    assert "Set DATABASE_URL" in refused("backup", tmp_path / "stale", "--data", first)
    restored = restored_from_a_busy_backup(first, servers, tmp_path)
    assert tables_of(restored)["entries_entry"][-1]["id"] > 70000


@pytest.mark.large
def test_a_value_that_postgresql_refuses_is_named_and_nothing_is_moved(first):
    change(first, "UPDATE matches_result SET ticks = 3000000000 WHERE id = 3")
    servers, files = shared_services().new_site(files_in_s3=False), files_of(first)

    message = refused("move", "--data", first, servers=servers)

    assert "ticks of the row with id 3 in matches_result" in message
    assert not tables_of(first, servers) and files_of(first) == files


@pytest.mark.parametrize("size", ["small", pytest.param("large", marks=pytest.mark.large)])
def test_a_killed_restore_leaves_no_site_and_the_next_one_upgrades_the_backup(tmp_path, size):
    data = tmp_path / "data"
    servers = shared_services().new_site(files_in_s3=False) if size == "large" else {}
    command = [RACECRAFT, "restore", BACKUP, "--data", data]
    with subprocess.Popen(command, env=environment(servers)) as killed:
        wait_for((data / "files/unfinished-restore").exists)
        killed.kill()
    assert killed.returncode == -signal.SIGKILL and not tables_of(data, servers)
    half = data / next(name for name, _ in members_of(BACKUP) if name.startswith("files/"))
    half.parent.mkdir(parents=True, exist_ok=True)
    half.write_bytes(b"PK")  # as a later kill would leave it

    assert run("restore", BACKUP, "--data", data, servers=servers)["requeued"] == 1

    original, tables = unpack_first_site(tmp_path / "original"), tables_of(data, servers)
    assert_holds(tables, tables_of(original))
    assert files_of(data) == files_of(original)
    assert "replay_wanted_at" in tables["matches_result"][0]
    keys = [row["secret_key"] for row in tables["accounts_installation"]]
    assert (keys or [(data / "secret-key").read_text()]) == [(original / "secret-key").read_text()]
    assert "already holds a site" in refused("restore", BACKUP, "--data", data, servers=servers)


def test_a_restore_that_fails_late_takes_everything_back(tmp_path):
    backup = write_backup(tmp_path / "backup", [*members_of(BACKUP), ("files/../../out", b"x")])

    assert "not safe" in refused("restore", backup, "--data", tmp_path / "data")

    assert not tables_of(tmp_path / "data") and not files_of(tmp_path / "data")
    assert not (tmp_path / "out").exists() and not list(tmp_path.glob("data/restoring*"))


def test_a_later_releases_backup_and_another_sites_files_are_refused(tmp_path):
    (name, summary), *rest = members_of(BACKUP)
    summary = json.loads(summary)
    summary["migrations"].append(["matches", "9999_later"])
    backup = write_backup(tmp_path / "backup", [(name, json.dumps(summary).encode()), *rest])
    assert "Upgrade Racecraft" in refused("restore", backup, "--data", tmp_path / "data")

    shared = {"RACECRAFT_FILES": str(unpack_first_site(tmp_path / "other") / "files")}
    assert "holds files" in refused("restore", BACKUP, "--data", tmp_path / "data", servers=shared)
