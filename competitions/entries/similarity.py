"""The report of entries whose code is identical or nearly so. It is for organizers."""

import json
import pickle
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from threading import Thread
from typing import Any

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.utils import timezone

from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.entries import overlaps
from competitions.entries.counting import counting_entries
from competitions.entries.fingerprints import is_source
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in, latest_versions
from competitions.hashing import hashed
from competitions.teams.models import CodeComparison
from simulation.registry import get_discipline

MAX_SOURCE_BYTES = 200_000  # read of one entry
COMPARED_AT_ONCE = 12  # more entries than this are compared in the background
PATIENCE = timedelta(minutes=10)  # after which a comparison is taken for lost
THREAD = "similar code"


@dataclass(frozen=True)
class Place:
    path: str
    first_line: int
    last_line: int


@dataclass(frozen=True)
class Side:
    entries: Sequence[Entry]  # more than one if they are identical
    percent: int  # of its own code, which the other side has too
    places: Sequence[Place]


@dataclass(frozen=True)
class Report:
    is_pending: bool  # the rest is from before the latest uploads, or empty
    compared: int = 0
    identical: Sequence[Sequence[Entry]] = ()
    similar: Sequence[tuple[Side, Side]] = ()  # the closest first
    left_off: int = 0  # further pairs
    cut_short: Sequence[Entry] = ()  # those with more source than is read


def similarity_report(user: User, competition: Competition) -> Report:
    """About each team's version that counts. Asking starts a comparison, if one is due."""
    require(can_manage(user, competition))
    entry_ids = _compared(competition)
    digest = hashed(str(entry_ids))
    stored, _ = CodeComparison.objects.get_or_create(competition=competition)
    if stored.digest != digest:
        if len(entry_ids) <= COMPARED_AT_ONCE:
            stored.findings = overlaps.compare(*_arguments(competition, entry_ids))
            stored.digest = digest
            stored.save()
        elif _claim(stored):
            arguments = competition, entry_ids, digest
            transaction.on_commit(
                Thread(target=_compare_apart, args=arguments, name=THREAD, daemon=True).start
            )
    is_pending = stored.digest != digest
    return _report(stored.findings, is_pending) if stored.findings else Report(is_pending)


def _compared(competition: Competition) -> list[int]:
    """A disqualified team has no version that counts, but others may have copied its latest."""
    ready = entries_in(competition).filter(status=Entry.Status.READY)
    chosen = (
        counting_entries(competition),
        latest_versions(ready.exclude(entrant__disqualification="")),
    )
    teams = (entries.filter(entrant__is_baseline=False) for entries in chosen)
    return sorted(pk for entries in teams for pk in entries.values_list("pk", flat=True))


def _claim(stored: CodeComparison) -> bool:
    """False while a comparison is running. Of two requests at once, only one gets True."""
    now = timezone.now()
    if stored.running_since and now < stored.running_since + PATIENCE:
        return False
    as_read = CodeComparison.objects.filter(pk=stored.pk, running_since=stored.running_since)
    return bool(as_read.update(running_since=now))


def _compare_apart(competition: Competition, entry_ids: Sequence[int], digest: str) -> None:
    """Not in this process, whose pages it would slow, nor in a worker, which a stage keeps busy."""
    try:
        printed = subprocess.check_output(
            [sys.executable, "-P", "-m", overlaps.__name__],
            input=pickle.dumps(_arguments(competition, entry_ids)),
            timeout=PATIENCE.total_seconds(),
        )
        CodeComparison.objects.filter(competition=competition).update(
            digest=digest, findings=json.loads(printed), running_since=None
        )
    finally:
        connection.close()


def _report(findings: dict[str, Any], is_pending: bool) -> Report:
    sides = [side for pair in findings["similar"] for side in pair]
    lists = [findings["cut_short"], *findings["identical"], *(side["entries"] for side in sides)]
    named = Entry.objects.filter(pk__in={pk for entry_ids in lists for pk in entry_ids})
    by_id = {e.pk: e for e in named.select_related("entrant").only("version", "entrant__name")}

    def entries(entry_ids: Sequence[int]) -> list[Entry]:
        return [by_id[pk] for pk in entry_ids if pk in by_id]  # an account's deletion takes some

    def side(found: dict[str, Any]) -> Side:
        places = [Place(*place) for place in found["places"]]
        return Side(entries(found["entries"]), found["percent"], places)

    return Report(
        is_pending=is_pending,
        compared=findings["compared"],
        identical=[entries(group) for group in findings["identical"]],
        similar=[(side(first), side(second)) for first, second in findings["similar"]],
        left_off=findings["left_off"],
        cut_short=entries(findings["cut_short"]),
    )


def _arguments(
    competition: Competition, entry_ids: Sequence[int]
) -> tuple[list[overlaps.Source], list[tuple[str, bytes]]]:
    """The entries' source, and that of the starters, the samples and an empty package."""
    discipline = get_discipline(competition.discipline)
    shipped = [starter.entry for starter in discipline.starters().values()]
    shipped += map(discipline.sample, discipline.all_sample_names())
    files = {("__init__.py", b"")} | {file for entry in shipped for file in entry.files.items()}
    entries = Entry.objects.filter(pk__in=entry_ids).order_by("entrant")
    sources = []
    for entry in entries:
        with suppress(FileNotFoundError):  # lost, as after a restore with --allow-missing
            sources.append(_source_of(entry))
    return sources, [file for file in files if is_source(file[0])]


def _source_of(entry: Entry) -> overlaps.Source:
    """Small files come first, since a large one is more often a library or a table of weights."""
    files, room = {}, MAX_SOURCE_BYTES
    with default_storage.open(entry.archive) as stored, zipfile.ZipFile(stored) as archive:
        sources = [member for member in archive.infolist() if is_source(member.filename)]
        for member in sorted(sources, key=lambda member: member.file_size):
            if room > 0:
                with archive.open(member) as source:
                    files[member.filename] = source.read(room)
            room -= member.file_size
    return overlaps.Source(entry.pk, files, room < 0, entry.sha256)
