"""Sites to work on. Each is made once for the whole run, and a job gets a copy.

`crowded` has the rows of 103 matches a team, and a replay file for each. `played` has 12 matches a
team that real workers have played, so that they can be played again and verified.
"""

import multiprocessing
import shutil
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

import httpx

from benchmarks.table.rows import kept_folder
from tests.site_process import SiteProcess, wait_for

SLUG = "cup"
STAGE = "stages/stage-1"
VENUES, RUNS = 3, 21
PLAYED_RUNS, PLAYED_TICKS = 4, 2000


def kept_site(make, teams):
    """Its data folder, which must not be changed."""
    data = kept_folder() / f"{make.__name__}-{teams}"
    if not _token_file(data).exists():
        make_site(make, teams, data)
    return data


def make_site(make, teams, data):
    # Django can be set up on only one data folder in a process.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(_make, make, data, teams).result()


def copy_of(make, teams, folder):
    original, data = kept_site(make, teams), folder / "data"
    shutil.copytree(original, data, ignore=shutil.ignore_patterns("files"))
    subprocess.run(["cp", "--archive", "--link", original / "files", data], check=True)
    return data


@contextmanager
def running(data, role):
    """Gives the organizer's client of the competition's API. With "web", no match is played."""
    with SiteProcess(data, *["--no-demo"] * (role == "up"), role=role) as site:
        token = _token_file(data).read_text()
        with httpx.Client(
            base_url=f"{site.url}/api/v1/competitions/{SLUG}/",
            headers={"Authorization": f"Bearer {token}"},
            timeout=300,
            event_hooks={"response": [httpx.Response.raise_for_status]},
        ) as client:
            client.get("stages")
            wait_until_idle(site)
            yield client


def wait_until_idle(site):
    """Workers go on loading their kernels after the site has said that it is running."""

    def is_idle():
        before = sum(sum(each.cpu_times()[:2]) for each in site.processes())
        time.sleep(0.3)
        return sum(sum(each.cpu_times()[:2]) for each in site.processes()) - before < 0.05

    wait_for(is_idle, every=0)


def crowded(data, teams):
    from django.db.models import CharField, F, Value
    from django.db.models.functions import Concat

    from competitions.matches.models import Result
    from tests.crowd import make_crowd

    crowd = make_crowd(SLUG, teams=teams, versions=4, runs=RUNS)
    # The crowd's results share one replay, and a real site's each have their own.
    replay = (data / "files" / Result.objects.last().replay).read_bytes()
    name = Concat(Value("replays/"), F("pk"), Value(".zip"), output_field=CharField())
    Result.objects.update(replay=name)
    for name in Result.objects.values_list("replay", flat=True):
        (data / "files" / name).write_bytes(replay)
    return crowd.competition


def played(data, teams):
    from competitions.contests.services import run_stage
    from competitions.entries.closing import close_entries
    from tests.crowd import enter_copies
    from tests.factories import make_competition, make_user, upload, work

    numbers = {"venues": VENUES, "runs": PLAYED_RUNS, "ticks": PLAYED_TICKS}
    competition = make_competition(slug=SLUG, practice_stays_open=True, **numbers)
    entry = upload(make_user(), competition)
    work()
    entry.refresh_from_db()
    enter_copies(entry, teams - 1, 1)
    close_entries(actor=competition.owner, competition=competition)
    run_stage(actor=competition.owner, stage=competition.stages.get(key="stage-1"))
    with SiteProcess(data, "--no-demo"):
        wait_for(competition.stages.filter(state="finished").exists, timeout=600, every=0.2)
    return competition


def _token_file(data):
    return data / "organizer-token"


def _make(make, data, teams):
    from django.db import connection

    from racecraft.startup.opening import open_database, use_folder

    open_database(use_folder(data))
    from racecraft.accounts.services import create_token

    token = create_token(user=make(data, teams).owner, name="Benchmark")
    connection.close()
    _token_file(data).write_text(token)
