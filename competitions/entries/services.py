"""An entry's life: uploaded, checked, and perhaps pinned for the ranked stages."""

import hashlib
import math
from datetime import timedelta
from pathlib import PureWindowsPath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from competitions.contests.locks import locked
from competitions.contests.models import Competition, Entrant, Membership
from competitions.contests.permissions import User, can_see_competition, require
from competitions.contests.selectors import entrant_of
from competitions.entries.models import Entry
from competitions.entries.selectors import latest_versions
from competitions.errors import FileRefused, Refused, TooManyUploads
from competitions.matches.models import Match
from competitions.matches.planning import plan_check, plan_practice
from simulation.entry import model
from simulation.entry.archive import to_zip
from simulation.entry.reading import read_upload
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.sandbox.availability import refuse_unless_runnable

MAX_PENDING_CHECKS = 5
MAX_UPLOADS_PER_HOUR = 60
HOUR = timedelta(hours=1)


def upload_entry(*, actor: User, competition: Competition, filename: str, data: bytes) -> Entry:
    """Add a version for the actor's team, and queue its check. A first upload makes the team."""
    require(actor.is_active and can_see_competition(actor, competition))
    # Once here, to refuse before the file is unpacked, and again under the lock.
    _admit(competition, entrant_of(actor, competition))
    try:
        files = read_upload(filename, data)
        if files.is_program:
            refuse_unless_runnable(files)
        entry = _stored(competition, files, filename)
    except BadInput as error:
        raise FileRefused(str(error), field="file") from error
    try:
        with transaction.atomic():
            competition = locked(competition)
            entrant = entrant_of(actor, competition)
            _admit(competition, entrant)
            entry.entrant = entrant or _join(actor, competition)
            entry.version = (entry.entrant.entries.aggregate(last=Max("version"))["last"] or 0) + 1
            entry.is_practice_only = competition.is_closed
            entry.uploaded_by = actor
            entry.save()
            plan_check(entry)
    except Refused:
        default_storage.delete(entry.archive)
        raise
    return entry


def add_baseline(*, competition: Competition, sample: str) -> Entry:
    name = f"sample:{sample}"
    entry = _stored(competition, get_discipline(competition.discipline).sample(sample), name)
    entry.entrant = Entrant.objects.create(competition=competition, name=name, is_baseline=True)
    entry.version, entry.filename, entry.status = 1, f"{sample}.py", Entry.Status.READY
    entry.save()
    plan_practice(entry)
    return entry


def record_verdict(*, entry: Entry, passed: bool, detail: str) -> None:
    """Call in the transaction that saves the check's result."""
    competition = locked(entry.entrant.competition)
    entry.refresh_from_db(fields=["is_practice_only"])
    entry.status = Entry.Status.READY if passed else Entry.Status.REJECTED
    entry.detail = detail
    entry.save(update_fields=["status", "detail"])
    if passed:
        plan_practice(entry)
        if competition.is_closed and not entry.is_practice_only:
            pin_latest(entry.entrant.entries.all())


def pin_latest(entries: QuerySet[Entry]) -> None:
    """Of these, pin each entrant's latest ready version that came in time."""
    entries.update(is_pinned=False)
    eligible = entries.filter(status=Entry.Status.READY, is_practice_only=False)
    latest_versions(eligible).update(is_pinned=True)


def _admit(competition: Competition, entrant: Entrant | None) -> None:
    if not competition.takes_uploads:
        raise Refused(f"Entries to {competition} have closed.")
    if not entrant:
        return
    pending = Match.objects.filter(
        kind=Match.Kind.CHECK,
        state__in=[Match.State.QUEUED, Match.State.RUNNING],
        seats__entry__entrant=entrant,
    )
    if pending.count() >= MAX_PENDING_CHECKS:
        raise TooManyUploads(
            f"{MAX_PENDING_CHECKS} of your uploads are still being checked. "
            "Wait for a verdict, then upload again."
        )
    times = entrant.entries.order_by("-created_at").values_list("created_at", flat=True)
    for oldest in times[MAX_UPLOADS_PER_HOUR - 1 : MAX_UPLOADS_PER_HOUR]:
        minutes = math.ceil((oldest + HOUR - timezone.now()).total_seconds() / 60)
        if minutes > 0:
            raise TooManyUploads(
                f"A team may upload {MAX_UPLOADS_PER_HOUR} times an hour. "
                f"Try again in {minutes} min."
            )


def _join(user: User, competition: Competition) -> Entrant:
    name = user.get_username()
    # The name may have been left by an account that was since renamed or deleted.
    if competition.entrants.filter(name=name).exists():
        name = f"{name} ({user.pk})"
    entrant = Entrant.objects.create(competition=competition, name=name)
    Membership.objects.create(entrant=entrant, user=user, competition=competition)
    return entrant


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
