"""An entry's life: uploaded, checked, and perhaps pinned for the ranked stages."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import PureWindowsPath

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.deletion import delete_files_of
from competitions.contests.locks import locked, locked_accounts
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import (
    User,
    can_manage,
    can_see_competition,
    is_member,
    require,
)
from competitions.contests.selectors import entrant_of
from competitions.entries.counting import repin
from competitions.entries.models import Entry
from competitions.entries.quotas import Quota, refuse_flood
from competitions.entries.selectors import stored_archive
from competitions.entries.windows import Window
from competitions.errors import FileRefused, Refused, TooManyUploads
from competitions.matches.models import Match
from competitions.matches.planning import plan_check, plan_practice
from competitions.teams.placing import team_for
from simulation.entry import model
from simulation.entry.archive import to_zip
from simulation.entry.reading import read_upload
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.samples import SAMPLE_PREFIX
from simulation.sandbox.availability import refuse_unless_runnable


def upload_entry(
    *,
    actor: User,
    competition: Competition,
    filename: str,
    data: bytes,
    class_name: str = "",
    arrived_at: datetime | None = None,
    key: str = "",
    key_lapses: bool = False,
) -> Entry:
    """Add a version for the actor's team, and queue its check. A first upload makes the team.

    Deadlines and quotas go by `arrived_at`, which is now unless the request had to wait. The same
    file sent again with the same `key` gives the version that it made the first time. A key that
    lapses does so with the team's next version.
    """
    arrived_at = arrived_at or timezone.now()
    require(actor.is_active and can_see_competition(actor, competition))
    request_hash = key and hashlib.sha256(ascii((key, class_name)).encode() + data).hexdigest()
    # Once here, to answer before the file is unpacked, and again under the lock.
    entrant = entrant_of(actor, competition)
    if earlier := _made_by(request_hash, entrant, key_lapses):
        return earlier
    _admit(competition, entrant, arrived_at)
    entry = stored_entry(competition, _read(filename, data, class_name), filename)
    entry.request_hash = request_hash
    try:
        with transaction.atomic():
            locked_accounts(actor)
            competition = locked(competition)
            entrant = entrant_of(actor, competition)
            if earlier := _made_by(request_hash, entrant, key_lapses):
                transaction.on_commit(partial(default_storage.delete, entry.archive), robust=True)
                return earlier
            window, quota = _admit(competition, entrant, arrived_at)
            entry.entrant = entrant or team_for(actor, competition)
            entry.version = (entry.entrant.entries.aggregate(last=Max("version"))["last"] or 0) + 1
            entry.is_practice_only = window.has_closed
            entry.is_extra_try = quota.needs_extra_try
            entry.uploaded_by, entry.created_at = actor, arrived_at
            entry.save()
            plan_check(entry)
    except (Refused, PermissionDenied):
        # After any other error the file stays: a commit whose answer was lost may have named it.
        default_storage.delete(entry.archive)
        raise
    return entry


def can_choose_class(user: User, entry: Entry) -> bool:
    entrant = entry.entrant
    return (
        can_manage(user, entrant.competition) if entrant.is_baseline else is_member(user, entrant)
    )


@transaction.atomic
def choose_class(
    *, actor: User, entry: Entry, class_name: str, arrived_at: datetime | None = None
) -> None:
    """Answer a check that found several classes, and queue another.

    The version is complete only now, so deadlines and quotas go by the time of the choice.
    """
    require(can_choose_class(actor, entry))
    competition = locked(entry.entrant.competition)
    entry.refresh_from_db()
    if not entry.class_choices:
        raise Refused("This version has no class left to choose.")
    if class_name not in entry.class_choices:
        raise Refused(f"Choose from: {', '.join(entry.class_choices)}.", field="class_name")
    if entry.entrant.is_baseline:
        audit.record(actor, competition, f"Chose the class of the baseline {entry.entrant.name}")
    else:
        entry.created_at = arrived_at or timezone.now()
        window, quota = _admit(competition, entry.entrant, entry.created_at)
        entry.is_practice_only, entry.is_extra_try = window.has_closed, quota.needs_extra_try
    with stored_archive(entry) as archive:
        chosen = stored_entry(competition, _read(entry.filename, archive.read(), class_name), "")
    checks = Match.objects.filter(kind=Match.Kind.CHECK, seats__entry=entry)
    delete_files_of(Entry.objects.filter(pk=entry.pk), checks)
    checks.delete()
    entry.archive, entry.sha256, entry.class_name = chosen.archive, chosen.sha256, chosen.class_name
    entry.status, entry.detail, entry.class_choices = Entry.Status.CHECKING, "", []
    entry.save()
    plan_check(entry)


def add_baseline(*, competition: Competition, sample: str) -> Entry:
    files = get_discipline(competition.discipline).sample(sample)
    entry = _baseline(competition, SAMPLE_PREFIX + sample, files, f"{sample}.py")
    record_verdict(entry=entry, passed=True, detail="")
    return entry


def add_uploaded_baseline(
    *, competition: Competition, name: str, filename: str, data: bytes, class_name: str = ""
) -> Entry:
    """It is checked as any upload is, whether entries are open or not. Call under the lock."""
    entry = _baseline(competition, name, _read(filename, data, class_name), filename)
    plan_check(entry)
    return entry


@transaction.atomic
def record_verdict(
    *, entry: Entry, passed: bool, detail: str, class_choices: Sequence[str] = ()
) -> None:
    """Call in the transaction that saves the check's result."""
    competition = locked(entry.entrant.competition)
    entry.status = Entry.Status.READY if passed else Entry.Status.REJECTED
    entry.detail, entry.class_choices = detail, list(class_choices)
    if class_choices:
        entry.detail += ". Choose on the entry's page, or upload it with the field class_name."
    entry.save(update_fields=["status", "detail", "class_choices"])
    if passed:
        plan_practice(entry)
        repin(competition, entry.entrant)


def _made_by(request_hash: str, entrant: Entrant | None, only_latest: bool) -> Entry | None:
    if not (request_hash and entrant):
        return None
    earlier = entrant.entries.filter(request_hash=request_hash).first()
    return None if only_latest and earlier != entrant.entries.first() else earlier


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


def _read(filename: str, data: bytes, class_name: str) -> model.Entry:
    try:
        files = read_upload(filename, data, class_name.strip())
        if files.is_program:
            refuse_unless_runnable(files)
    except BadInput as error:
        raise FileRefused(str(error), field="file") from error
    return files


def _baseline(competition: Competition, name: str, files: model.Entry, filename: str) -> Entry:
    entry = stored_entry(competition, files, filename)
    entry.entrant = Entrant.objects.create(competition=competition, name=name, is_baseline=True)
    entry.version = 1
    entry.save()
    return entry


def stored_entry(competition: Competition, files: model.Entry, filename: str) -> Entry:
    """An unsaved entry whose files are in storage."""
    archive = to_zip(files)
    sha256 = hashlib.sha256(archive).hexdigest()
    return Entry(
        filename="".join(filter(str.isprintable, PureWindowsPath(filename).name))[-200:],
        class_name=files.class_name,
        sha256=sha256,
        archive=default_storage.save(
            f"entries/{competition.pk}/{sha256}.zip", ContentFile(archive)
        ),
    )
