"""Which version of a team counts: the one it chose, or else the one that the rule picks."""

from collections.abc import Collection
from statistics import fmean

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import OrderBy

from competitions.contests.locks import lock_to_delete, locked
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User, is_member, require
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in, latest_versions
from competitions.entries.windows import Window, why_entries_are_final
from competitions.errors import Refused
from competitions.matches.models import Match
from competitions.matches.planning import plan_practice
from competitions.matches.withdrawal import detach
from competitions.standings.scoring import placings, runs_in

_ON_TIME = Q(is_practice_only=False)


def counting_entries(
    competition: Competition, among: QuerySet[Entry] | None = None
) -> QuerySet[Entry]:
    """One ready version of each team that is not disqualified.

    With `among`, it is the one that would count if those were all, and late ones take part.
    """
    if among is None:
        return _counting(competition, competition.entrants.all())
    # A choice ends with the closing, or it would keep every later version out of practice.
    by_choice = not (competition.closed_at and competition.practice_stays_open)
    teams = competition.entrants.filter(disqualification="")
    return _first_of_each(competition, teams, among, by_choice=by_choice)


def counting_version(competition: Competition, entrant: Entrant) -> Entry | None:
    return _counting(competition, competition.entrants.filter(pk=entrant.pk)).first()


def counting_ids(competition: Competition, team_ids: Collection[int]) -> set[int]:
    """Those of the versions that count for these few teams."""
    teams = competition.entrants.filter(pk__in=team_ids)
    return set(_counting(competition, teams).values_list("pk", flat=True))


def why_not_choose(competition: Competition, entrant: Entrant) -> str:
    """Empty if the team may still change the version that counts."""
    if entrant.is_disqualified:
        return "Your team is disqualified."
    if Window.of(competition, entrant).has_closed:
        return "Entries have closed, so the version that counts is pinned."
    return ""


def choose_version(*, actor: User, entry: Entry) -> None:
    """It counts, whatever the team uploads later, until the team chooses again."""
    _choose(actor, entry.entrant, entry)
    entry.refresh_from_db()


def clear_choice(*, actor: User, entrant: Entrant) -> None:
    _choose(actor, entrant, None)


@transaction.atomic
def _choose(actor: User, entrant: Entrant, entry: Entry | None) -> None:
    require(is_member(actor, entrant))
    competition = locked(entrant.competition)
    entrant.refresh_from_db()
    if reason := why_not_choose(competition, entrant):
        raise Refused(reason)
    entrant.entries.update(is_chosen=False)
    eligible = entrant.entries.filter(_ON_TIME, status=Entry.Status.READY)
    if entry and not eligible.filter(pk=entry.pk).update(is_chosen=True):
        raise Refused("Only a version that came in time and has passed its check can count.")
    repin(competition, entrant)


def pin(competition: Competition, entries: QuerySet[Entry]) -> None:
    """Of these, pin the version of each team that counts. The caller holds the lock."""
    entries.update(is_pinned=False)
    teams = Entrant.objects.filter(pk__in=entries.values("entrant"))
    _first_of_each(competition, teams, Entry.objects.filter(_ON_TIME)).update(is_pinned=True)


def repin(competition: Competition, entrant: Entrant) -> None:
    """After closing, follow what has become of versions that came in time."""
    if competition.closed_at and (entrant.is_baseline or not why_entries_are_final(competition)):
        pin(competition, entrant.entries.all())


def recount(competition: Competition) -> None:
    """Call under the lock, once the competition's rule has changed."""
    if reason := why_entries_are_final(competition):
        raise Refused(f"The versions that count can no longer change. {reason}", field="counting")
    unscored = entries_in(competition).filter(status=Entry.Status.READY, practice_score=None)
    for entry in unscored.select_related("entrant__competition"):
        score_practice(entry)
    if competition.closed_at:
        pin(competition, entries_in(competition))


def score_practice(entry: Entry) -> None:
    """Call in the transaction that saves a practice run. The last of them gives the score."""
    competition = locked(entry.entrant.competition)
    stage = competition.practice
    played = Match.objects.filter(pk__in=entry.seats.values("match"), stage=stage)
    if set(played.values_list("state", flat=True)) != {Match.State.FINISHED}:
        return
    [placing] = placings(stage, [entry.pk], runs_in(played, [entry.pk]))
    medians = [cell.score for cell in placing.cells if cell.score is not None]
    if Entry.objects.filter(pk=entry.pk, practice_score=None).update(
        practice_score=fmean(medians) if len(medians) == len(placing.cells) else None,
        failed_practice=all(cell.failures == cell.runs for cell in placing.cells),
    ):
        repin(competition, entry.entrant)


def restart_practice(competition: Competition) -> None:
    """Play it again for the latest versions and those that count. Call under the lock.

    Runs so far keep their pages and replays, but leave the table.
    """
    runs = competition.matches.filter(kind=Match.Kind.PRACTICE, stage__isnull=False)
    unplayed = runs.filter(state__in=[Match.State.QUEUED, Match.State.PLATFORM_FAULT])
    runs.filter(pk__in=lock_to_delete(unplayed)).delete()
    detach(runs)
    ready = entries_in(competition).filter(status=Entry.Status.READY)
    wanted = Q(pk__in=latest_versions(ready)) | Q(pk__in=counting_entries(competition))
    entries = list(ready.filter(wanted).select_related("entrant__competition").order_by("pk"))
    if not competition.closed_at:  # after that, the scores that decided the pins stand
        ready.update(practice_score=None, failed_practice=False)
    for entry in entries:
        plan_practice(entry)


def _counting(competition: Competition, teams: QuerySet[Entrant]) -> QuerySet[Entry]:
    teams = teams.filter(disqualification="")
    if competition.closed_at:
        return Entry.objects.filter(entrant__in=teams, is_pinned=True)
    return _first_of_each(competition, teams, Entry.objects.filter(_ON_TIME))


def _first_of_each(
    competition: Competition,
    teams: QuerySet[Entrant],
    entries: QuerySet[Entry],
    *,
    by_choice: bool = True,
) -> QuerySet[Entry]:
    order = [F("is_chosen").desc()] if by_choice else []
    order.append(F("failed_practice").asc())
    if competition.counting == Competition.Counting.BEST:
        higher_is_better = competition.practice_yardstick.higher_is_better
        order.append(OrderBy(F("practice_score"), descending=higher_is_better, nulls_last=True))
    own = entries.filter(entrant=OuterRef("pk"), status=Entry.Status.READY)
    first = own.order_by(*order, "-version").values("pk")[:1]
    return Entry.objects.filter(pk__in=teams.values(first=Subquery(first)))
