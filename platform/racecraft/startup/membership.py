"""Lets a machine into a site only if it sees the site's files and broker. The first web process
leaves a mark in each, and all others look for it. Importing this needs Django to be loaded."""

import os
import secrets
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection

from competitions.contests.models import Competition
from competitions.entries.models import Entry
from racecraft.accounts.models import Installation
from racecraft.configuration.datafolder import DataFolder
from racecraft.startup import marks
from racecraft.startup.opening import NotYet, starting_alone
from simulation.errors import BadInput

MARK_EVERY_S = 2.0  # since Redis may lose it
_APPLICATION = "racecraft "


def join(folder: DataFolder, role: str) -> bool:
    """As a "web" or a "worker". Gives whether no other web process is running."""
    if connection.vendor == "sqlite":
        # There is one machine, so servers need only let us in and have what was uploaded.
        _refuse_without_uploads()
        _claim_outside_files(folder)
        with suppress(marks.BrokerAway):
            marks.in_broker()
        return True
    with starting_alone(folder):
        running, site = running_roles(), Installation.objects.first()
        if site and role == "web" and not running:
            _settle(site, folder)
        if not site or not site.mark:
            raise NotYet("This site has not been served yet. Start `racecraft web`.")
        if problem := _files_problem(site) or _broker_problem(site, folder, role, running):
            # With no web process to vouch for the marks, they may be the ones that are wrong.
            raise (NotYet if role == "worker" and "web" not in running else BadInput)(problem)
        if marks.in_folder(folder) != site.mark:
            folder.mark.write_text(site.mark)
        _announce(role)
    if role == "web" and settings.REDIS_URL:
        threading.Thread(target=_keep_marking, args=[site], name="mark", daemon=True).start()
    return "web" not in running


def running_roles() -> set[str]:
    """Of the processes that use this PostgreSQL database, on any machine."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")  # a transaction would keep its first
        cursor.execute(
            "SELECT application_name FROM pg_stat_activity "
            "WHERE datname = current_database() AND starts_with(application_name, %s)",
            [_APPLICATION],
        )
        return {name.removeprefix(_APPLICATION) for (name,) in cursor.fetchall()}


def problem_here(folder: DataFolder) -> str:
    """Why this machine does not see what the site's others do, if so. It changes nothing."""
    if connection.vendor == "sqlite" or not (site := Installation.objects.exclude(mark="").first()):
        return ""
    try:
        return _files_problem(site) or _broker_problem(site, folder, "", running_roles())
    except BadInput as problem:
        return str(problem)


def _files_problem(site: Installation) -> str:
    if marks.has_file(marks.file_of(site.mark)):
        return ""
    return (
        f"This machine does not see the site's files: it looks in {marks.files_place()}, and the "
        f"first web machine in {site.files}. Set RACECRAFT_FILES to a bucket or a folder that "
        "all share."
    )


def _broker_problem(site: Installation, folder: DataFolder, role: str, running: set[str]) -> str:
    if not site.broker:
        if settings.REDIS_URL:
            return "The site runs without Redis. Stop all of it, and start it with REDIS_URL."
        if marks.in_folder(folder) == site.mark:
            return ""
        return (
            "Without REDIS_URL, a site runs on one machine and one data folder, and "
            f"{folder.path} is not that folder. Give all its processes the same REDIS_URL."
        )
    if settings.REDIS_URL:
        is_same_address = site.broker == marks.broker_place()
        try:
            found = marks.in_broker(patience_s=3 * MARK_EVERY_S if "web" in running else 0)
        except marks.BrokerAway:
            if role == "web" and is_same_address:
                return ""  # uploads are taken without it
            raise
        if found == site.mark:
            return ""
        if not found and "web" not in running:
            if role == "worker":
                return f"No web process uses {marks.broker_place()}. Start `racecraft web`."
            if is_same_address:
                return ""
    return f"This machine does not see the site's broker, {site.broker}. Set REDIS_URL to that."


def _settle(site: Installation, folder: DataFolder) -> None:
    """Nothing else is running, so the site's files and broker may have moved."""
    _refuse_another_sites_broker(site)
    old_file = marks.file_of(site.mark)
    sees_files = bool(site.mark) and marks.has_file(old_file)
    same_folder = marks.in_folder(folder) == site.mark
    same_broker = site.broker == marks.broker_place() and (site.broker or same_folder)
    if not (sees_files and same_broker):
        if not sees_files:
            _refuse_without_uploads(last_place=site.files)
            _refuse_another_sites_files()
        marks.in_broker()  # which raises if the new one cannot be used
        site.mark = secrets.token_hex(8)  # so that whoever has the old places is refused
        marks.put_in_files(site.mark)
        folder.mark.write_text(site.mark)
        site.files, site.broker = marks.files_place(), marks.broker_place()
        site.save()
        if sees_files:
            default_storage.delete(old_file)
    marks.put_in_broker(site.mark)


def _refuse_another_sites_broker(site: Installation) -> None:
    """Both would air their matches under the same ids, and take each other's messages."""
    with suppress(marks.BrokerAway):
        if marks.in_broker() in ("", site.mark):
            return
        marks.put_in_broker("")  # a site that is running writes its own again
        if marks.in_broker(patience_s=3 * MARK_EVERY_S):
            raise BadInput(
                f"Another site is running on {marks.broker_place()}. Check DATABASE_URL, or end "
                "REDIS_URL with a database number of this site's own."
            )


def _claim_outside_files(folder: DataFolder) -> None:
    """On SQLite, which leaves no mark. Files beside the database can only be its own."""
    place = marks.files_place()
    if place != str(folder.files) and not Installation.objects.filter(files=place).exists():
        _refuse_another_sites_files()
        Installation.objects.update_or_create(pk=1, defaults={"files": place})


def _refuse_another_sites_files() -> None:
    """For a place that is new to this site. One with no competition has stored nothing."""
    if not Competition.objects.exists() and (sign := marks.sign_of_a_site()):
        raise BadInput(
            f"This site is new, but {marks.files_place()} holds another's files, such as {sign}. "
            "Check --data and DATABASE_URL, or set RACECRAFT_FILES to an empty place. "
            "If that site is gone for good, delete its files."
        )


def _refuse_without_uploads(last_place: str = "") -> None:
    anyway = marks.file_of(marks.ANYWAY)
    latest = list(Entry.objects.order_by("-pk").values_list("archive", flat=True)[:3])
    if not any(map(marks.has_file, [anyway, *latest])) and latest:
        raise BadInput(
            f"The site's files are not in {marks.files_place()}"
            f"{last_place and f'. They were last in {last_place}'}. Set RACECRAFT_FILES to where "
            f"they are. To go on without them, make an empty file {anyway} there."
        )


def _keep_marking(site: Installation) -> None:
    while True:
        marks.put_in_broker(site.mark)
        time.sleep(MARK_EVERY_S)


def _announce(role: str) -> None:
    """For `running_roles`: on this connection, and on all that we and our children make."""
    name = os.environ["PGAPPNAME"] = _APPLICATION + role
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('application_name', %s, false)", [name])
