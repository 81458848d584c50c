"""Every page and API call that answers a GET, for each role, on a site of 100,000 matches."""

import tempfile
import time
from pathlib import Path
from statistics import quantiles

import httpx

from benchmarks.report import Figure
from racecraft.startup.opening import open_database, use_folder
from tests.site_process import SiteProcess

SIZE = {"teams": 1000, "versions": 4, "runs": 21}
REQUESTS = 20
TARGET = ("<=", 100)
SHOWN = 10  # of the slowest that meet the target


def scale():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        open_database(use_folder(data))
        from competitions.shows.services import queue_stage
        from competitions.standings.models import Snapshot
        from competitions.standings.services import freeze, unfreeze
        from competitions.standings.snapshots import refresh_tables
        from tests.crowd import make_crowd

        crowd = make_crowd("crowd", **SIZE)
        yield Figure("Matches on the site", crowd.competition.matches.count(), "", (">=", 100_000))
        yield Figure("Looking for changed tables", _cpu_ms(refresh_tables), "ms CPU")
        Snapshot.objects.update(inputs="")
        yield Figure("Ranking the practice table", _cpu_ms(refresh_tables), "ms CPU")

        with SiteProcess(data, "--no-demo") as site:
            times = {}
            for role, user in crowd.users().items():
                times |= _times(site, crowd, role, user)
            freeze(actor=crowd.competition.owner, competition=crowd.competition)
            times |= _times(site, crowd, "entrant, frozen", crowd.entrant)
            unfreeze(actor=crowd.competition.owner, competition=crowd.competition)
            first_stage = crowd.competition.stages.get(key="stage-1")
            queue_stage(actor=crowd.competition.owner, stage=first_stage, ghost_place=0)
            times |= _times(site, crowd, "organizer, with a show", crowd.competition.owner)

    figures = [
        Figure(name, quantiles(each, n=20, method="inclusive")[-1], "ms at p95", TARGET)
        for name, each in times.items()
    ]
    figures.sort(key=lambda figure: -figure.value)
    missed = sum(figure.is_missed for figure in figures)
    yield Figure("Addresses timed, over all roles", len(figures), "")
    yield from figures[: missed + SHOWN]


def _cpu_ms(action):
    before = time.process_time()
    action()
    return 1000 * (time.process_time() - before)


def _times(site, crowd, role, user):
    """Of each address that answers this role. A streamed file is timed to its first bytes."""
    from tests.addresses import credentials

    times = {}
    with httpx.Client(base_url=site.url, headers=credentials(user), timeout=120) as client:

        def fetch(address):
            started = time.perf_counter()
            with client.stream("GET", address) as response:
                if "content-length" in response.headers:
                    response.read()
                else:
                    next(response.iter_raw(), None)
            assert response.status_code < 500, f"{address} fails for the {role}."
            return response.is_success, 1000 * (time.perf_counter() - started)

        for address in crowd.addresses():
            answers, first_ms = fetch(address)
            if answers:
                # One that is far too slow needs no more proof.
                count = 2 if first_ms > 1000 else REQUESTS
                times[f"{address} ({role})"] = [fetch(address)[1] for _ in range(count)]
    return times
