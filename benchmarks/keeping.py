"""Time and peak memory of `backup`, `restore` and `move`, on a small site and on a large one."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import Figure
from tests.services import Services
from tests.site_process import RACECRAFT

SIZES = {
    "1,000 matches": {"teams": 10, "versions": 4, "runs": 21},
    "100,000 matches": {"teams": 1000, "versions": 4, "runs": 21},
}
MEMORY_TARGET = ("<=", 200)


def keeping():
    with Services(durable=True) as services:
        for size in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                yield from _site(size, Path(folder), services)


def _site(size, folder, services):
    data, backup, new = folder / "data", folder / "backup", folder / "new"
    # In a process of its own, since a child's peak memory starts at its parent's.
    subprocess.run([sys.executable, "-m", "benchmarks.keeping", data, size], check=True)
    yield from _timed(f"{size}: backup of SQLite", {}, "backup", backup, "--data", data)
    yield Figure(f"{size}: the backup", backup.stat().st_size / 1e6, "MB")
    yield from _timed(f"{size}: restore to SQLite", {}, "restore", backup, "--data", new)
    shutil.rmtree(new)

    servers = {"DATABASE_URL": services.postgres.new_database(), "RACECRAFT_FILES": str(new)}
    yield from _timed(f"{size}: move to PostgreSQL", servers, "move", "--data", data)
    yield from _timed(f"{size}: backup of PostgreSQL", servers, "backup", backup, "--data", data)
    if size == next(iter(SIZES)):
        servers, where = services.new_site(), ["--data", folder / "other"]
        yield from _timed(f"{size}: restore to PostgreSQL, S3", servers, "restore", backup, *where)
        yield from _timed(f"{size}: backup of PostgreSQL, S3", servers, "backup", backup, *where)


def _timed(name, servers, *arguments):
    started = time.perf_counter()
    process = subprocess.Popen(
        [RACECRAFT, *arguments], env=os.environ | servers, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{name} failed."
    yield Figure(name, time.perf_counter() - started, "s")
    yield Figure("  its own CPU time", usage.ru_utime + usage.ru_stime, "s")
    yield Figure("  peak memory", usage.ru_maxrss / 1024, "MB", MEMORY_TARGET)


def _make_site(data, size):
    from racecraft.startup.opening import open_database, use_folder

    folder = use_folder(data)
    open_database(folder)
    from django.db.models import CharField, F, Value
    from django.db.models.functions import Concat

    from competitions.matches.models import Result
    from tests.crowd import make_crowd

    make_crowd("crowd", **SIZES[size])
    # The crowd's results share one replay, and a real site's each have their own.
    replay = (folder.files / Result.objects.last().replay).read_bytes()
    name = Concat(Value("replays/"), F("pk"), Value(".zip"), output_field=CharField())
    Result.objects.update(replay=name)
    for name in Result.objects.values_list("replay", flat=True):
        (folder.files / name).write_bytes(replay)


if __name__ == "__main__":
    _make_site(Path(sys.argv[1]), sys.argv[2])
