"""Deletes the practice replays that nobody has opened for long and that nothing uses."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.entries.counting import counting_ids
from competitions.entries.models import Entry
from competitions.entries.selectors import latest_versions
from competitions.files.discarding import BATCH, delete_discarded, discard
from competitions.files.lifetimes import EXPIRING_KINDS, lifetime
from competitions.matches.models import Match, MatchSeat, Result
from competitions.shows.models import Airing, Item
from competitions.standings.models import Snapshot


def tidy_files() -> None:
    """The sweep's share: a batch of each job, and two looks at an index when there is none."""
    delete_discarded()
    if period := lifetime():
        due = Result.objects.filter(replay_wanted_at__lt=timezone.now() - period)
        if ids := list(due.order_by("replay_wanted_at").values_list("pk", flat=True)[:BATCH]):
            for competition in Competition.objects.filter(matches__results__in=ids).distinct():
                _review(competition, due.filter(pk__in=ids, match__competition=competition))


@transaction.atomic
def _review(competition: Competition, due: QuerySet[Result]) -> None:
    # Uploads, choices and shows take this lock too, so nothing comes into use meanwhile.
    competition = locked(competition)
    results = list(due.select_for_update(of=["self"]))
    matches = Match.objects.filter(pk__in=[result.match_id for result in results])
    practice = set(matches.filter(kind__in=EXPIRING_KINDS).values_list("pk", flat=True))
    aired = set(Airing.objects.filter(matches__in=practice).values_list("matches", flat=True))
    mortal = practice - aired
    used = _in_use(competition, mortal) if mortal else set()

    def mark(match_ids: set[int], wanted_at: datetime | None, **changes: str) -> None:
        Result.objects.filter(match__in=match_ids).update(replay_wanted_at=wanted_at, **changes)

    mark({result.match_id for result in results} - mortal, None)
    mark(used, timezone.now())
    mark(mortal - used, None, replay="")
    discard(result.replay for result in results if result.match_id in mortal - used)


def _in_use(competition: Competition, match_ids: set[int]) -> set[int]:
    seats = MatchSeat.objects.filter(match__in=match_ids)
    teams = set(seats.values_list("entry__entrant", flat=True))
    versions = Entry.objects.filter(entrant__in=teams)
    ranked = MatchSeat.objects.filter(
        entry__in=seats.values("entry"), match__kind=Match.Kind.RANKED
    )
    tables = Snapshot.objects.filter(stage__competition=competition)
    listed = {
        row["entry_id"]
        for document in tables.values_list("document", flat=True)
        for row in document["rows"]
        if row["entrant_id"] in teams
    }
    used = seats.filter(
        Q(entry__in=latest_versions(versions))
        | Q(entry__in=latest_versions(versions.filter(status=Entry.Status.READY)))
        | Q(entry__in=counting_ids(competition, teams) | listed)
        | Q(entry__is_chosen=True)
        | Q(entry__is_pinned=True)
        | Q(entry__in=ranked.values("entry"))
        | Q(match__in=Item.objects.filter(match__in=match_ids).values("match"))
    )
    return set(used.values_list("match", flat=True))
