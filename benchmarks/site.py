"""The real site, with its workers and sandbox. An organizer's click is a call of its service."""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.report import Figure, on_cores
from racecraft.startup.opening import open_database, use_folder
from simulation.registry import get_discipline
from tests.site_process import SiteProcess, wait_for

SEVEN = get_discipline("circuit").templates()["wcci-2008"].baselines
MB = 1e6


def _competition(organizer, slug, **numbers):
    from competitions.contests.creation import create_competition
    from competitions.entries.closing import close_entries

    competition = create_competition(
        actor=organizer,
        discipline="circuit",
        template="wcci-2008",
        title=slug,
        slug=slug,
        baselines=SEVEN,
        numbers=numbers,
    )
    close_entries(actor=organizer, competition=competition)
    _until_idle()
    return competition


def _until_idle():
    from competitions.matches.models import UNFINISHED, Match

    wait_for(lambda: not Match.objects.filter(state__in=UNFINISHED).exists(), timeout=600)


def _run_stage(organizer, stage, meanwhile=lambda: None):
    from competitions.contests.services import run_stage

    def has_standings():
        meanwhile()
        stage.refresh_from_db()
        return stage.table is not None

    run_stage(actor=organizer, stage=stage)
    wait_for(has_standings, timeout=900, every=0.25)


def site():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        open_database(use_folder(data))
        from racecraft.accounts.models import User

        with on_cores(2), SiteProcess(data, "--no-demo") as running:
            running.add_user("chair", organizer=True)
            organizer = User.objects.get(username="chair")
            competition = _competition(organizer, "protocol")
            started = time.perf_counter()
            for stage in competition.stages.filter(state="waiting"):
                _run_stage(organizer, stage)
            seconds = time.perf_counter() - started
            yield Figure("The whole protocol, seven entrants, two cores", seconds, "s", ("<=", 120))

        with on_cores(1), SiteProcess(data, "--no-demo") as running:
            competition = _competition(organizer, "memory", venues=5, runs=30)
            (worker,) = running.processes("celery_worker")
            sizes = []
            stage = competition.stages.filter(state="waiting").first()
            _run_stage(organizer, stage, lambda: sizes.append(worker.memory_info().rss / MB))
            tenth = len(sizes) // 10
            growth = median(sizes[-tenth:]) - median(sizes[tenth : 2 * tenth])
            over = f"over {stage.matches.count():,} matches"
            yield Figure(f"A worker's peak resident memory {over}", max(sizes), "MB", ("<=", 400))
            yield Figure("Its growth from the second tenth to the last", growth, "MB", ("<=", 5))
