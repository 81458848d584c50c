"""What a match costs the platform, and what a second worker gives, on a real site of each size."""

import os
import tempfile
import time
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import psutil

from benchmarks.report import Figure, on_cores
from racecraft.startup.opening import open_database, use_folder
from simulation.entry.reading import read_upload
from simulation.match import play
from simulation.results import MatchSpec
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from tests.services import Services
from tests.site_process import SiteProcess, wait_for

VENUES, RUNS = 5, 10
STAGE_SIZES = (1000, 10_000)
SHORT_TICKS, USUAL_TICKS = 100, 10_000


def match_cost():
    return _on_sqlite(_costs)


def match_cost_large():
    return _on_postgresql(_costs)


def second_worker():
    return _on_sqlite(_gains)


def second_worker_large():
    return _on_postgresql(_gains)


def _on_sqlite(figures):
    with tempfile.TemporaryDirectory() as folder:
        open_database(use_folder(Path(folder)))
        yield from figures("SQLite", Path(folder), None)


def _on_postgresql(figures):
    with tempfile.TemporaryDirectory() as folder, Services(durable=True) as services:
        os.environ.update(services.new_site(files_in_s3=False))
        open_database(use_folder(Path(folder)))
        yield from figures("PostgreSQL", Path(folder), services)


def _costs(database, data, services):
    from django.db.models import Avg

    for count in STAGE_SIZES:
        stage = _stage(count, SHORT_TICKS)
        with _all_on_cores(1, services), _site(data, workers=1):
            before = _server_work(services)
            seconds = _run(stage)
            after = _server_work(services)
            alone_ms = _played_alone_ms(stage)
        whole_ms = 1000 * seconds / count
        ticks_ms = 1000 * stage.matches.aggregate(ticks=Avg("results__wall_seconds"))["ticks"]
        yield Figure(f"{database}: a match in a stage of {count:,}", whole_ms, "ms")
        yield Figure("  Its ticks", ticks_ms, "ms")
        yield Figure("  Its sandbox and replay, as with no site", alone_ms - ticks_ms, "ms")
        yield Figure("  The platform's own cost", whole_ms - alone_ms, "ms", ("<=", 25))
        for what, unit in after:
            yield Figure(f"  {what}", (after[what, unit] - before[what, unit]) / count, unit)


def _gains(database, data, services):
    for ticks, count, target in ((USUAL_TICKS, 200, (">=", 1.8)), (SHORT_TICKS, 500, None)):
        rates = []
        for workers in (1, 2):
            stage = _stage(count, ticks)
            with _all_on_cores(2, services), _site(data, workers=workers):
                rates.append(count / _run(stage))
        yield Figure(f"{database}: matches of {ticks:,} ticks, one worker", rates[0], "a second")
        yield Figure("  Two workers over one", rates[1] / rates[0], "x", target)


def _stage(matches, ticks):
    """A time trial that is ready to start."""
    from competitions.entries.closing import close_entries
    from tests.crowd import enter_copies
    from tests.factories import make_competition, make_user, upload, work

    competition = make_competition(venues=VENUES, runs=RUNS, ticks=ticks)
    entry = upload(make_user(), competition)
    work()
    entry.refresh_from_db()
    enter_copies(entry, matches // (VENUES * RUNS) - 1, 1)
    close_entries(actor=competition.owner, competition=competition)
    return competition.stages.get(key="stage-1")


@contextmanager
def _site(data, *, workers):
    from competitions.matches.models import Worker
    from competitions.matches.presence import live_workers

    Worker.objects.all().delete()
    with (
        SiteProcess(data, role="web"),
        SiteProcess(data, "--workers", str(workers), role="worker") as working,
    ):
        wait_for(lambda: live_workers().count() == workers)
        # They are ready once they have loaded the kernels.
        own = psutil.Process(working.process.pid).children()
        wait_for(lambda: all(each.cpu_percent(1) < 10 for each in own))
        yield


def _run(stage):
    """Seconds from the organizer's click to the standings."""
    from competitions.contests.services import run_stage

    started = time.perf_counter()
    run_stage(actor=stage.competition.owner, stage=stage)
    ranked = stage.competition.stages.filter(pk=stage.pk, table__isnull=False)
    wait_for(ranked.exists, timeout=3600, every=0.2)
    seconds = time.perf_counter() - started
    assert not stage.matches.exclude(attempt=1, results__seats__status="ok").exists()
    return seconds


def _played_alone_ms(stage):
    """Its first matches as `racecraft run --replay` plays them: sandbox, ticks and replay."""
    from tests.factories import DRIVER

    entry = read_upload("controller.py", DRIVER.encode(), "")
    specs = [
        MatchSpec("circuit", match.venue.load(), match.rules, match.seed, ("alone",))
        for match in stage.matches.select_related("venue")[:300]
    ]
    started = time.perf_counter()
    for spec in specs:
        play(spec, [SandboxedSeat(entry, Limits())], replay=BytesIO())
    return 1000 * (time.perf_counter() - started) / len(specs)


def _tree(server):
    process = psutil.Process(server.process.pid)
    return [process, *process.children(recursive=True)]


@contextmanager
def _all_on_cores(count, services):
    """The servers too, so that their work is in the time."""
    with on_cores(count):
        for server in (services.postgres, services.redis) if services else ():
            for process in _tree(server):
                with suppress(psutil.NoSuchProcess):
                    process.cpu_affinity(list(os.sched_getaffinity(0)))
        yield


def _server_work(services):
    """Running totals, by name and unit."""
    if not services:
        return {}
    import redis

    with services.postgres.connect() as database:
        log_bytes, stored_bytes = database.execute(
            "SELECT pg_current_wal_lsn() - '0/0', sum(pg_database_size(oid)) FROM pg_database"
        ).fetchone()
    with redis.Redis.from_url(services.redis.url()) as broker:
        commands = broker.info("stats")["total_commands_processed"]
    return {
        ("PostgreSQL's CPU time", "ms"): _cpu_ms(services.postgres),
        ("PostgreSQL's log", "KB"): float(log_bytes) / 1000,
        ("PostgreSQL's growth", "KB"): float(stored_bytes) / 1000,
        ("Redis's CPU time", "ms"): _cpu_ms(services.redis),
        ("Redis's commands", ""): commands,
    }


def _cpu_ms(server):
    """With that of its children, living and dead."""
    return 1000 * sum(sum(process.cpu_times()[:4]) for process in _tree(server))
