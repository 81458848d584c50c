"""An entry's life: uploaded, checked, and perhaps pinned for the ranked stages."""

import hashlib
from datetime import datetime
from pathlib import PureWindowsPath

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from competitions.contests.locks import locked
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User, can_see_competition, require
from competitions.contests.selectors import entrant_of
from competitions.entries.counting import repin
from competitions.entries.models import Entry
from competitions.entries.quotas import Quota, refuse_flood
from competitions.entries.windows import Window
from competitions.errors import FileRefused, Refused, TooManyUploads
from competitions.matches.planning import plan_check, plan_practice
from competitions.teams.placing import team_for
from simulation.entry import model
from simulation.entry.archive import to_zip
from simulation.entry.reading import read_upload
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.sandbox.availability import refuse_unless_runnable


def upload_entry(
    *,
    actor: User,
    competition: Competition,
    filename: str,
    data: bytes,
    arrived_at: datetime | None = None,
) -> Entry:
    """Add a version for the actor's team, and queue its check. A first upload makes the team.

    Deadlines and quotas go by `arrived_at`, which is now unless the request had to wait.
    """
    arrived_at = arrived_at or timezone.now()
    require(actor.is_active and can_see_competition(actor, competition))
    # Once here, to refuse before the file is unpacked, and again under the lock.
    _admit(competition, entrant_of(actor, competition), arrived_at)
    entry = _stored(competition, _read(filename, data), filename)
    try:
        with transaction.atomic():
            competition = locked(competition)
            entrant = entrant_of(actor, competition)
            window, quota = _admit(competition, entrant, arrived_at)
            entry.entrant = entrant or team_for(actor, competition)
            entry.version = (entry.entrant.entries.aggregate(last=Max("version"))["last"] or 0) + 1
            entry.is_practice_only = window.has_closed
            entry.is_extra_try = quota.needs_extra_try
            entry.uploaded_by, entry.created_at = actor, arrived_at
            entry.save()
            plan_check(entry)
    except (Refused, PermissionDenied):
        default_storage.delete(entry.archive)
        raise
    return entry


def add_baseline(*, competition: Competition, sample: str) -> Entry:
    files = get_discipline(competition.discipline).sample(sample)
    entry = _baseline(competition, f"sample:{sample}", files, f"{sample}.py")
    record_verdict(entry=entry, passed=True, detail="")
    return entry


def add_uploaded_baseline(
    *, competition: Competition, name: str, filename: str, data: bytes
) -> Entry:
    """It is checked as any upload is, whether entries are open or not. Call under the lock."""
    entry = _baseline(competition, name, _read(filename, data), filename)
    plan_check(entry)
    return entry


@transaction.atomic
def record_verdict(*, entry: Entry, passed: bool, detail: str) -> None:
    """Call in the transaction that saves the check's result."""
    competition = locked(entry.entrant.competition)
    entry.status = Entry.Status.READY if passed else Entry.Status.REJECTED
    entry.detail = detail
    entry.save(update_fields=["status", "detail"])
    if passed:
        plan_practice(entry)
        repin(competition, entry.entrant)


def _admit(
    competition: Competition, entrant: Entrant | None, arrived_at: datetime
) -> tuple[Window, Quota]:
    window = Window.of(competition, entrant, arrived_at)
    if window.refusal:
        raise Refused(window.refusal)
    if entrant:
        refuse_flood(entrant)
    quota = Quota.of(competition, entrant, arrived_at)
    if quota.refusal:
        # Only a daily quota comes back by itself.
        raise (Refused if quota.left_in_total == 0 else TooManyUploads)(quota.refusal)
    return window, quota


def _read(filename: str, data: bytes) -> model.Entry:
    try:
        files = read_upload(filename, data)
        if files.is_program:
            refuse_unless_runnable(files)
    except BadInput as error:
        raise FileRefused(str(error), field="file") from error
    return files


def _baseline(competition: Competition, name: str, files: model.Entry, filename: str) -> Entry:
    entry = _stored(competition, files, filename)
    entry.entrant = Entrant.objects.create(competition=competition, name=name, is_baseline=True)
    entry.version = 1
    entry.save()
    return entry


def _stored(competition: Competition, files: model.Entry, filename: str) -> Entry:
    """An unsaved entry whose files are in storage."""
    archive = to_zip(files)
    sha256 = hashlib.sha256(archive).hexdigest()
    return Entry(
        filename="".join(filter(str.isprintable, PureWindowsPath(filename).name))[-200:],
        sha256=sha256,
        archive=default_storage.save(
            f"entries/{competition.pk}/{sha256}.zip", ContentFile(archive)
        ),
    )
