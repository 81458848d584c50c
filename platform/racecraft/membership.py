"""Lets a machine into a site only if it sees the site's files and broker. The first web process
leaves a mark in each, and all others look for it. Importing this needs Django to be loaded."""

import os
import secrets
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from competitions.entries.models import Entry
from racecraft import backends
from racecraft.accounts.models import Installation
from racecraft.datafolder import DataFolder
from racecraft.startup import NotYet, starting_alone
from simulation.errors import BadInput

BROKER_KEY = "racecraft:mark"
MARK_EVERY_S = 2.0  # since Redis may lose it
_APPLICATION = "racecraft "


class BrokerAway(NotYet):
    pass


def join(folder: DataFolder, role: str) -> bool:
    """As a "web" or a "worker". Gives whether no other web process is running."""
    if connection.vendor == "sqlite":
        _has_file("marks/none")
        with suppress(BrokerAway):
            _mark_in_redis()
        return True
    with starting_alone(folder):
        running, site = running_roles(), Installation.objects.first()
        if site and role == "web" and not running:
            _settle(site, folder)
        if not site or not site.mark:
            raise NotYet("This site has not been served yet. Start `racecraft web`.")
        if problem := files_problem(site) or _broker_problem(site, folder, role, running):
            # With no web process to vouch for the marks, they may be the ones that are wrong.
            raise (NotYet if role == "worker" and "web" not in running else BadInput)(problem)
        folder.mark.write_text(site.mark)
        _announce(role)
    if role == "web" and settings.REDIS_URL:
        threading.Thread(target=_keep_marking, args=[site], name="mark", daemon=True).start()
    return "web" not in running


def running_roles() -> set[str]:
    """Of the processes that use this PostgreSQL database, on any machine."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT application_name FROM pg_stat_activity "
            "WHERE datname = current_database() AND starts_with(application_name, %s)",
            [_APPLICATION],
        )
        return {name.removeprefix(_APPLICATION) for (name,) in cursor.fetchall()}


def problem_here(folder: DataFolder) -> str:
    """Why this machine does not see what the site's others do, if so. It changes nothing."""
    site = Installation.objects.exclude(mark="").first() if connection.vendor != "sqlite" else None
    try:
        return (
            (files_problem(site) or _broker_problem(site, folder, "", running_roles()))
            if site
            else ""
        )
    except BadInput as problem:
        return str(problem)


def files_problem(site: Installation) -> str:
    if _has_file(_mark_file(site)):
        return ""
    return (
        f"This machine does not see the site's files: it looks in {_files_place()}, and the site "
        f"has them in {site.files}. Set RACECRAFT_FILES to a bucket or a folder that all share."
    )


def _broker_problem(site: Installation, folder: DataFolder, role: str, running: set[str]) -> str:
    if not site.broker:
        if settings.REDIS_URL:
            return "The site runs without Redis. Stop all of it, and start it with REDIS_URL."
        if _has_folder_mark(site, folder):
            return ""
        return (
            "Without REDIS_URL, a site runs on one machine and one data folder, and "
            f"{folder.path} is not that folder. Give all its processes the same REDIS_URL."
        )
    if settings.REDIS_URL:
        is_same_address = role != "worker" and site.broker == _broker_place()
        try:
            found = _mark_in_redis(patience_s=3 * MARK_EVERY_S if "web" in running else 0)
        except BrokerAway:
            if role == "web" and is_same_address:
                return ""  # uploads are taken without it
            raise
        is_unmarked = not found and "web" not in running
        if found == site.mark or (is_unmarked and is_same_address):
            return ""
        if is_unmarked and role == "worker":
            return f"No web process uses the broker {_broker_place()}. Start `racecraft web`."
    return f"This machine does not see the site's broker, {site.broker}. Set REDIS_URL to that."


def _settle(site: Installation, folder: DataFolder) -> None:
    """Nothing else is running, so the site's files and broker may have moved."""
    sees_files = bool(site.mark) and _has_file(_mark_file(site))
    same_broker = site.broker == _broker_place() and (site.broker or _has_folder_mark(site, folder))
    if not (sees_files and same_broker):
        if not sees_files:
            _refuse_without_uploads(site)
        _mark_in_redis()
        # A new one, so that whoever has the old places is refused.
        old, site.mark = _mark_file(site), secrets.token_hex(8)
        _mark_files(site)
        folder.mark.write_text(site.mark)
        site.files, site.broker = _files_place(), _broker_place()
        site.save()
        if sees_files:
            default_storage.delete(old)
    _mark_broker(site)


def _refuse_without_uploads(site: Installation) -> None:
    latest = list(Entry.objects.order_by("-pk").values_list("archive", flat=True)[:3])
    if latest and not any(map(_has_file, latest)):
        site.mark = site.mark or secrets.token_hex(8)
        site.save()
        raise BadInput(
            f"The site's files are not in {_files_place()}"
            f"{site.files and f'. They were last in {site.files}'}. Set RACECRAFT_FILES to where "
            f"they are. To go on without them, make an empty file {_mark_file(site)} there."
        )


def _mark_files(site: Installation) -> None:
    try:
        first, second = (default_storage.save(_mark_file(site), ContentFile(b"")) for _ in range(2))
        default_storage.delete(second)
    except OSError as error:
        raise BadInput(f"Cannot write files to {_files_place()}: {error}") from error
    if first == second:
        raise BadInput(f"{_files_place()} ignores If-None-Match, so files would be overwritten.")


def _has_file(name: str) -> bool:
    try:
        return default_storage.exists(name)
    except (OSError, ValueError) as error:
        kind = NotYet if isinstance(error, ConnectionError) else BadInput
        raise kind(f"Cannot read the files in {_files_place()}: {error}") from error


def _has_folder_mark(site: Installation, folder: DataFolder) -> bool:
    return folder.mark.exists() and folder.mark.read_text() == site.mark


def _mark_in_redis(patience_s: float = 0) -> str:
    if not settings.REDIS_URL:
        return ""
    from redis import AuthenticationError, RedisError, ResponseError

    deadline = time.monotonic() + patience_s
    try:
        while not (found := _redis(settings.REDIS_URL).get(BROKER_KEY)) and time.monotonic() < deadline:
            time.sleep(0.1)
    except (RedisError, TypeError, ValueError) as error:
        is_refusal = isinstance(error, AuthenticationError | ResponseError | TypeError | ValueError)
        kind = BadInput if is_refusal else BrokerAway
        raise kind(f"Cannot use REDIS_URL, {_broker_place()}: {error}") from error
    return found.decode() if found else ""


def _mark_broker(site: Installation) -> None:
    if settings.REDIS_URL:
        from redis import RedisError

        with suppress(RedisError):
            _redis(settings.REDIS_URL).set(BROKER_KEY, site.mark)


def _keep_marking(site: Installation) -> None:
    while True:
        _mark_broker(site)
        time.sleep(MARK_EVERY_S)


def _announce(role: str) -> None:
    """For `running_roles`: on this connection, and on all that we and our children make."""
    name = os.environ["PGAPPNAME"] = _APPLICATION + role
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('application_name', %s, false)", [name])


@cache
def _redis(url: str) -> Any:
    from competitions.matches.live.streams import impatient_client

    return impatient_client(url)


def _mark_file(site: Installation) -> str:
    return f"marks/{site.mark}"


def _files_place() -> str:
    return backends.bucket_url() or str(settings.MEDIA_ROOT)


def _broker_place() -> str:
    parts = urlsplit(settings.REDIS_URL)
    return settings.REDIS_URL and f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
