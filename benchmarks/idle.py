"""What `racecraft up` costs once its demo has finished and nobody is visiting."""

import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx
import psutil

from benchmarks.report import Figure, on_cores
from tests.services import Services
from tests.site_process import SiteProcess, wait_for

MEASURED_S = 60
SETTLING_S = 65  # the sweep slows down after a minute in which nothing has happened
ROLES = {"web_server": "the web process", "celery_worker": "two workers"}


def _cpu_seconds(launcher):
    """By role. A process that has ended counts towards its parent."""
    used = Counter()
    for process in [launcher, *launcher.children(recursive=True)]:
        command = " ".join(process.cmdline())
        roles = (role for module, role in ROLES.items() if module in command)
        role = "the launcher" if process == launcher else next(roles, "the sandbox and the rest")
        used[role] += sum(process.cpu_times()[:4])
    return used


def figures(size, site, servers=()):
    """`servers` are the processes that are not the site's own."""
    standings = f"{site.url}/api/v1/competitions/wcci-2008/standings"
    wait_for(lambda: httpx.get(standings).is_success, timeout=1800, every=2)
    # Check workers stand by for two minutes after a long match.
    wait_for(lambda: not site.processes("check_worker"), timeout=300, every=2)
    time.sleep(SETTLING_S)

    launchers = [psutil.Process(process.pid) for process in (site.process, *servers)]
    started, before = time.monotonic(), [_cpu_seconds(each) for each in launchers]
    time.sleep(MEASURED_S)
    own, *others = (_cpu_seconds(each) - was for each, was in zip(launchers, before, strict=True))
    per_cent = 100 / (time.monotonic() - started)

    yield Figure(
        f"An idle `racecraft up`, {size}", own.total() * per_cent, "% of a core", ("<=", 2)
    )
    for role, seconds in own.most_common():
        yield Figure(f"  of which {role}", seconds * per_cent, "% of a core")
    if others:
        seconds = sum(each.total() for each in others)
        yield Figure("  and beside it, PostgreSQL and Redis", seconds * per_cent, "% of a core")


def idle():
    with tempfile.TemporaryDirectory() as folder, on_cores(2):
        with SiteProcess(Path(folder, "small")) as site:
            yield from figures("on SQLite", site)
        with Services() as services:
            servers = services.new_site(files_in_s3=False)
            with SiteProcess(Path(folder, "large"), servers=servers) as site:
                beside = [services.postgres.process, services.redis.process]
                yield from figures("on PostgreSQL and Redis", site, beside)
