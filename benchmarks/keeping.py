"""`move`, and backups with PostgreSQL and S3. The table has those of SQLite and a folder."""

import os
import tempfile
from pathlib import Path

from benchmarks.report import Figure
from benchmarks.table.meter import Meter
from benchmarks.waits import TEAMS
from benchmarks.waits.sites import crowded, make_site
from tests.services import Services
from tests.site_process import racecraft

MEMORY_TARGET = ("<=", 200)


def keeping():
    with Services(durable=True) as services:
        for teams in (TEAMS, 10 * TEAMS):
            with tempfile.TemporaryDirectory() as folder:
                yield from _site(teams, Path(folder), services)


def _site(teams, folder, services):
    data, backup, size = folder / "data", folder / "backup", f"{teams} teams"
    make_site(crowded, teams, data)
    files = str(folder / "files")
    servers = {"DATABASE_URL": services.postgres.new_database(), "RACECRAFT_FILES": files}
    yield from _timed(f"{size}: move to PostgreSQL", servers, "move", "--data", data)
    yield from _timed(f"{size}: backup of PostgreSQL", servers, "backup", backup, "--data", data)
    yield Figure(f"{size}: the backup", backup.stat().st_size / 1e6, "MB")
    if teams == TEAMS:
        servers, where = services.new_site(), ["--data", folder / "other"]
        yield from _timed(f"{size}: restore to PostgreSQL, S3", servers, "restore", backup, *where)
        yield from _timed(f"{size}: backup of PostgreSQL, S3", servers, "backup", backup, *where)


def _timed(name, servers, *arguments):
    meter = Meter()
    with meter(myself=False):
        done = racecraft(*arguments, env=os.environ | servers, timeout=900)
    assert done.returncode == 0, done.stderr
    yield Figure(name, meter.cost.seconds, "s")
    yield Figure("  peak memory", meter.cost.peak_mb, "MB", MEMORY_TARGET)
