"""The life of the real `racecraft up`, with its workers and the sandbox."""

import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from urllib.parse import urlsplit

import httpx
import psutil

from racecraft.configuration.datafolder import DataFolder
from racecraft.cores import usable_cores
from racecraft.launcher.children import Child, stop_all
from tests.factories import DRIVER, PASSWORD
from tests.site_process import RACECRAFT, SiteProcess, racecraft, wait_for


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def ask(site, query):
    with closing(sqlite3.connect(DataFolder(site.data).database)) as database:
        return database.execute(query).fetchone()[0]


def submit(browser, address, **fields):
    browser.get(address)
    return browser.post(
        address, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields}
    )


def api_of(site, user):
    headers = {"Authorization": f"Bearer {user['token']}"}
    return httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, timeout=30)


def verdict(api):
    created = api.post("/competitions/wcci-2008/entries", files={"file": ("driver.py", DRIVER)})
    assert created.status_code == 201
    address = f"/entries/{created.json()['id']}"
    wait_for(lambda: api.get(address).json()["status"] != "checking", every=0.1)
    return api.get(address).json()


def test_from_a_first_start_to_a_verdict_and_through_a_restart(tmp_path):
    site = SiteProcess(tmp_path / "data")
    ada = site.add_user("ada")  # and the folder still counts as new, so it gets the demo
    with httpx.Client(timeout=30) as chair, httpx.Client(timeout=30) as entrant:
        with site, api_of(site, ada) as api:
            assert httpx.get(f"{site.url}/healthz").status_code == 200
            assert len(site.processes("celery_worker")) == usable_cores()
            account = {"username": "chair", "password1": PASSWORD, "password2": PASSWORD}
            assert submit(chair, site.setup_link, **account).status_code == 302
            assert httpx.get(site.setup_link).status_code == 404
            # In a session of its own it has no terminal, so it reads what we send.
            typed = {"input": f"{PASSWORD}\n" * 2, "start_new_session": True}
            racecraft("manage", "changepassword", "ada", "--data", site.data, **typed)
            login = {"login": "ada", "password": PASSWORD}
            assert submit(entrant, f"{site.url}/accounts/login/", **login).status_code == 302
            entry = verdict(api)
            assert entry["status"] == "ready"

            second = racecraft("up", "--data", site.data, "--port", 0)
            assert second.returncode == 2
            assert f"another `racecraft up` (process {site.process.pid})" in second.stderr

            wait_for(lambda: ask(site, "SELECT count(*) FROM matches_match WHERE state='running'"))
            started, port = site.processes(), urlsplit(site.url).port
            assert site.stop(signal.SIGINT) == 0
            assert alive(started) == []
            assert site.output.endswith("Press Ctrl-C to stop.\nRacecraft has stopped.\n")
            assert site.output.startswith("Racecraft is running at http://127.0.0.1:")

        with SiteProcess(site.data, port=port) as site, api_of(site, ada) as api:
            assert site.setup_link is None
            assert chair.get(f"{site.url}/accounts/people/").status_code == 200
            kept = api.get(f"/entries/{entry['id']}").json()
            assert (kept["status"], kept["version"]) == ("ready", entry["version"])
            assert ask(site, "SELECT count(*) FROM contests_competition") == 1
            assert ask(site, "SELECT sum(faults) FROM matches_match") == 0
            started = site.processes()
            assert site.stop(signal.SIGTERM) == 0
            assert alive(started) == []


def test_a_first_start_that_is_cut_short_ends_quietly_and_keeps_its_demo_for_the_next(tmp_path):
    command = [RACECRAFT, "up", "--data", tmp_path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as up:
        try:
            wait_for((tmp_path / "racecraft.sqlite3-wal").exists, every=0.005)  # it is migrating
        finally:
            up.send_signal(signal.SIGINT)
        assert up.communicate(timeout=60)[0] == b"Racecraft has stopped.\n"

    with SiteProcess(tmp_path) as site:
        assert httpx.get(f"{site.url}/competitions/wcci-2008/", timeout=30).status_code == 200


def test_dead_children_are_replaced_and_none_outlives_a_killed_launcher(tmp_path):
    with SiteProcess(tmp_path) as site, api_of(site, site.add_user("ada")) as api:
        # Probing the sandbox pins its caller for a moment, and a new child must not inherit that.
        assert psutil.Process(site.process.pid).cpu_affinity() == psutil.Process().cpu_affinity()
        first = site.processes("racecraft.launcher")
        for child in first:
            child.kill()
        wait_for(lambda: not alive(first))

        assert verdict(api)["status"] == "ready"
        wait_for(lambda: site.output.count("Starting it again") == len(first))

        started = site.processes()
        site.stop(signal.SIGKILL)
        wait_for(lambda: not alive(started), timeout=20)


def test_stopping_ends_what_a_prompt_child_leaves_behind(tmp_path, monkeypatch):
    (tmp_path / "parent.py").write_text(
        "import subprocess\nsubprocess.run(['sleep', '60'], start_new_session=True)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    child = Child("The parent", "parent", temporary=tmp_path)
    started = wait_for(lambda: [each for each in child.descendants() if each.name() == "sleep"])

    stop_all([child])

    wait_for(lambda: not alive(started), timeout=10)
