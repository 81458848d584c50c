"""What must hold once the site has come to rest. Each check yields what it finds wrong."""

from collections import Counter
from zipfile import BadZipFile, ZipFile

from django.core.files.storage import default_storage
from django.db.models import Count, F, Q

from competitions.contests.models import Entrant
from competitions.entries.models import Entry
from competitions.entries.quotas import Quota
from competitions.matches.models import Match, MatchSeat, Result, SeatResult
from simulation.entry.archive import from_zip
from tests.chaos.sites import is_alive
from tests.site_process import wait_for

UNDISTURBED = "undisturbed"


def stored_damage(acknowledged):
    yield from lost_uploads(acknowledged)
    yield from stuck_or_doubled_matches()
    yield from broken_replays()
    yield from blamed_or_charged(acknowledged)


def lost_uploads(acknowledged):
    for upload in acknowledged:
        entry = Entry.objects.filter(pk=upload.entry, entrant__name=upload.team).first()
        try:
            with default_storage.open(entry.archive) as archive:
                is_whole = list(from_zip(archive.read()).files.values()) == [upload.source.encode()]
        except (AttributeError, OSError, ValueError):
            is_whole = False
        if not is_whole:
            yield f"Entry {upload.entry} is lost or changed."


def stuck_or_doubled_matches():
    for match in Match.objects.exclude(state=Match.State.FINISHED):
        yield f"{match} is {match.state}. {match.note}"
    counted = Match.objects.filter(state=Match.State.FINISHED).annotate(
        seated=Count("seats", distinct=True),
        scored=Count("results__seats", Q(results__attempt=F("attempt")), distinct=True),
    )
    for match in counted.exclude(scored=F("seated")):
        yield f"{match} has not one result for each seat, from its last attempt."
    for entry in Entry.objects.annotate(played=Count("seats", ~Q(seats__match__kind="ranked"))):
        if entry.played != 2:
            yield f"Entry {entry.pk} has {entry.played} matches for its check and its practice."


def broken_replays():
    for result in Result.objects.all():
        try:
            with default_storage.open(result.replay) as file, ZipFile(file) as replay:
                is_whole = not replay.testzip()
        except (OSError, BadZipFile):
            is_whole = False
        if not is_whole:
            yield f"The replay of match {result.match_id} is lost or damaged."


def blamed_or_charged(acknowledged):
    for seat in SeatResult.objects.exclude(status="ok", verdict="").select_related("result"):
        yield f"Match {seat.result.match_id} blames its entrant: {seat.detail}"
    for seat in MatchSeat.objects.filter(had_second_chance=True):
        yield f"{seat} has used up its second chance."
    for entry in Entry.objects.filter(
        ~Q(status="ready") | ~Q(detail="") | Q(failed_practice=True) | Q(practice_score=None)
    ):
        yield f"Entry {entry.pk} is {entry.status}, with {entry.practice_score}. {entry.detail}"
    sent = Counter((upload.slug, upload.team) for upload in acknowledged)
    for team in Entrant.objects.select_related("competition"):
        quota, uploads = Quota.of(team.competition, team), sent[team.competition.slug, team.name]
        if (quota.in_total - quota.left_in_total, team.entries.count()) != (uploads, uploads):
            yield f"{team} is charged for other than its {uploads} uploads."


def changed_standings(standings):
    """Down to the digest of every match, which covers every action of every tick."""

    def played(slug):
        seats = SeatResult.objects.filter(seat__match__competition__slug=slug)
        where = [f"seat__match__{name}" for name in ("kind", "stage__key", "place", "repeat")]
        return Counter(
            seats.values_list(*where, "seat__entry__entrant__name", "score", "result__digest")
        )

    assert all(standings[UNDISTURBED]) and len(standings) > 1
    for slug, tables in standings.items():
        if tables != standings[UNDISTURBED] or played(slug) != played(UNDISTURBED):
            yield f"The standings or the matches of {slug} are not those of the undisturbed cup."


def deaf_workers(site):
    """Workers also look at the queue unasked, so one that hears nothing would only be slow."""
    try:
        wait_for(site.are_workers_listening, 30)
    except TimeoutError:
        yield "A worker no longer takes messages."


def left_processes(processes):
    for process in filter(is_alive, processes):
        yield f"Process {process.pid} is left: {' '.join(process.cmdline())[:200]}"


def left_folders(folder):
    for pattern in ("racecraft-cell-*", "racecraft-crew-*"):
        for path in folder.rglob(pattern):
            yield f"{path} is left."
