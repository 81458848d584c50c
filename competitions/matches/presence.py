"""Which workers are alive, and whether they run what the site runs."""

import os
import socket
from collections.abc import Collection
from datetime import timedelta
from functools import cache
from importlib.metadata import version
from platform import python_version

from django.db.models import QuerySet
from django.utils import timezone

from competitions.matches.models import Engine, Worker
from simulation.registry import discipline_names, get_discipline

REPORT_EVERY = timedelta(seconds=5)
ALIVE_FOR = timedelta(seconds=20)
REMEMBERED_FOR = timedelta(days=1)
STARTING = (
    "The workers are starting. "
    "The first time, they compile the simulator, which takes a minute or two."
)


def own_name(pid: int | None = None) -> str:
    """With `pid`, that of another process on this machine."""
    return f"{socket.gethostname()[:80]}:{pid or os.getpid()}"


@cache
def engines() -> dict[str, int]:
    return {name: get_discipline(name).engine_version for name in discipline_names()}


@cache
def versions() -> dict[str, str]:
    return {
        "Racecraft": version("racecraft"),
        "Python": python_version(),
        "NumPy": version("numpy"),
    }


def report(*, only_checks: bool = False, is_starting: bool = False) -> None:
    """Say that this process is a live worker."""
    now = timezone.now()
    about = {
        "engines": engines(),
        "versions": versions(),
        "only_checks": only_checks,
        "is_starting": is_starting,
    }
    if not Worker.objects.filter(name=own_name()).update(last_seen=now, **about):
        Worker.objects.filter(last_seen__lt=now - REMEMBERED_FOR).delete()
        Worker.objects.create(name=own_name(), last_seen=now, **about)


def seen_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(last_seen__gt=timezone.now() - ALIVE_FOR)


def live_workers() -> QuerySet[Worker]:
    """Those that play matches of every kind, one each at a time."""
    return seen_workers().filter(only_checks=False)


def are_all_starting(workers: Collection[Worker]) -> bool:
    return bool(workers) and all(worker.is_starting for worker in workers)


def announce_engines(*, alone: bool = False) -> None:
    """Call on the site's side, so that workers can tell whether theirs are the same. Among web
    processes of several versions the newest holds, so only one that is `alone` may go back."""
    for discipline, number in engines().items() - site_engines().items():
        Engine.objects.get_or_create(discipline=discipline, defaults={"version": number})
        row = Engine.objects.filter(discipline=discipline)
        (row if alone else row.filter(version__lt=number)).update(version=number)


def site_engines() -> dict[str, int]:
    return dict(Engine.objects.values_list("discipline", "version"))


def mismatched_disciplines(own: dict[str, int]) -> set[str]:
    """Those that a worker with these engines would play differently from the site."""
    return {name for name, wanted in site_engines().items() if own.get(name) != wanted}
