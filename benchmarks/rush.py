"""A deadline's rush: a whole class uploads over HTTP while a long stage keeps every worker busy."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx

from benchmarks.report import Figure, on_cores
from racecraft.startup.opening import open_database, use_folder
from simulation.registry import get_discipline
from tests.site_process import SiteProcess, wait_for

TEAMS = 120
CARS = 20
SOURCE = get_discipline("circuit").sample("simple").files["controller.py"]
# Within its limits, and slow enough that one race of twenty outlasts the whole rush.
SLOW = (
    SOURCE
    + b"""
import time

class Controller(Controller):
    def act(self, obs):
        until = time.process_time() + 0.001
        while time.process_time() < until:
            pass
        return super().act(obs)
"""
)


def _competition(organizer, slug, **numbers):
    from competitions.contests.creation import create_competition

    return create_competition(
        actor=organizer,
        discipline="circuit",
        template="wcci-2008",
        title=slug,
        slug=slug,
        baselines=(),
        numbers=numbers,
    )


def _start_long_stage(organizer, users):
    from competitions.contests.services import run_stage
    from competitions.entries.closing import close_entries
    from competitions.entries.services import upload_entry
    from competitions.matches.models import UNFINISHED

    numbers = {"venues": 1, "runs": 1, "ticks": 200, "practice_runs": 1}
    competition = _competition(organizer, "long", finalists=CARS, laps=10, grids=10, **numbers)
    for user in users[:CARS]:
        upload_entry(actor=user, competition=competition, filename="slow.py", data=SLOW)
    close_entries(actor=organizer, competition=competition)
    first, final = competition.stages.filter(state="waiting")
    wait_for(lambda: not competition.matches.filter(state__in=UNFINISHED).exists(), 600, 0.5)
    run_stage(actor=organizer, stage=first)
    wait_for(lambda: competition.stages.get(pk=first.pk).state == "finished", 600, 0.5)
    run_stage(actor=organizer, stage=final)
    wait_for(lambda: final.matches.filter(state="running").count() == 2, every=0.5)
    return final


def _rush(client, slug, tokens, spread_s):
    """For each team, the seconds to its verdict from the start and from its own upload."""
    started = time.perf_counter()

    def team(token, delay_s):
        time.sleep(delay_s)
        headers, sent = {"Authorization": f"Bearer {token}"}, time.perf_counter()
        file = ("controller.py", SOURCE + f"# {delay_s}\n".encode())
        address = f"/api/v1/competitions/{slug}/entries"
        posted = client.post(address, files={"file": file}, headers=headers).raise_for_status()
        address = f"/api/v1/entries/{posted.json()['id']}"

        def status():
            return client.get(address, headers=headers).raise_for_status().json()["status"]

        wait_for(lambda: status() == "ready", timeout=600, every=1)
        return time.perf_counter() - started, time.perf_counter() - sent

    chance = random.Random(0)
    delays_s = [chance.uniform(60 - spread_s, 60) for _ in tokens]
    with ThreadPoolExecutor(len(tokens)) as pool:
        return list(zip(*pool.map(team, tokens, delays_s), strict=True))


def rush():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        open_database(use_folder(data))
        from racecraft.accounts.models import User
        from racecraft.accounts.services import create_token

        organizer = User.objects.create_user("chair", is_organizer=True)
        users = [User.objects.create_user(f"student{number}") for number in range(TEAMS)]
        tokens = [create_token(user=user, name="rush") for user in users]
        limits = httpx.Limits(max_connections=TEAMS, keepalive_expiry=2)
        with (
            on_cores(2),
            SiteProcess(data, "--no-demo") as site,
            httpx.Client(base_url=site.url, timeout=120, limits=limits) as client,
        ):
            stage = _start_long_stage(organizer, users)
            for spread_s in (60, 5):
                slug = _competition(organizer, f"course-{spread_s}").slug
                ends_s, waits_s = _rush(client, slug, tokens, spread_s)
                name = f"{TEAMS} uploads in a minute's last {spread_s} s"
                yield Figure(f"{name}: last verdict", max(ends_s), "s", ("<=", 90))
                yield Figure("  Upload to verdict, median", median(waits_s), "s")
                yield Figure("  Upload to verdict, worst", max(waits_s), "s")
            ended = stage.matches.filter(state="finished").count()
            yield Figure(f"Races of {CARS} slow cars that ended meanwhile", ended, "races")
