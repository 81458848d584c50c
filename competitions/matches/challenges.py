"""Unranked matches of two that a team asks for. They cost no quota and count for nothing."""

from django.db import transaction
from django.db.models import QuerySet

from competitions.contests.locks import locked
from competitions.contests.models import Competition, Entrant, Venue
from competitions.contests.permissions import User, can_see_competition, require
from competitions.contests.selectors import entrant_of
from competitions.entries.counting import counting_entries
from competitions.entries.models import Entry
from competitions.entries.quotas import refuse_past
from competitions.entries.windows import Window
from competitions.errors import Refused, TooManyUploads
from competitions.matches.models import PENDING, Match
from competitions.matches.planning import enqueue
from competitions.matches.selectors import visible_matches
from simulation.registry import get_discipline
from simulation.schooling.rules import mode_of
from simulation.scoring.stage import MATCH_SEED_BITS

MAX_CHALLENGES_PER_HOUR = 12
MAX_PENDING_CHALLENGES = 3


def challenges_of(user: User, competition: Competition) -> QuerySet[Match]:
    """Those that the user's team made or received, newest first."""
    team = entrant_of(user, competition)
    if not team:
        return Match.objects.none()
    matches = visible_matches(user, competition=competition, entrant=team)
    return matches.filter(kind=Match.Kind.CHALLENGE).order_by("-pk")


def opponents_for(competition: Competition, team: Entrant) -> QuerySet[Entry]:
    """The version that counts of each entrant that the team may challenge, baselines first."""
    opponents = counting_entries(competition).exclude(entrant=team)
    if competition.frozen_at:
        opponents = opponents.filter(entrant__is_baseline=True)
    return opponents.order_by("-entrant__is_baseline", "entrant__name")


def challenge_venues(competition: Competition) -> QuerySet[Venue]:
    tasks = get_discipline(competition.discipline).tasks()
    for_two = [name for name, task in tasks.items() if task.max_seats > 1]
    if mode_of(competition.practice_rules):
        for_two = []
    return competition.venues.filter(is_hidden=False, task__in=for_two).defer("document")


def ready_versions(team: Entrant) -> QuerySet[Entry]:
    return team.entries.filter(status=Entry.Status.READY)


def why_not_challenge(competition: Competition, team: Entrant | None) -> str:
    """Empty if the team can challenge somebody now."""
    if not challenge_venues(competition).exists():
        return f"There are no challenges: every practice {competition.venue_noun} is played alone."
    if team and team.is_disqualified:
        return "Your team is disqualified."
    if refusal := Window.of(competition, team).refusal:
        return f"Challenges can be made only while practice is open. {refusal}"
    if not team or not ready_versions(team).exists():
        return "To challenge somebody, you need a version that has passed its check."
    return ""


@transaction.atomic
def challenge(
    *, actor: User, competition: Competition, opponent: int, venue: int, version: int | None = None
) -> Match:
    """Play one of the team's versions, by default its newest, against the opponent's that counts.

    `opponent` is an entrant's id, and `venue` a practice venue's.
    """
    require(actor.is_active and can_see_competition(actor, competition))
    competition = locked(competition)
    team = entrant_of(actor, competition)
    if (reason := why_not_challenge(competition, team)) or not team:
        raise Refused(reason)
    versions = ready_versions(team)
    own = (versions if version is None else versions.filter(version=version)).first()
    if not own:
        raise Refused("Choose one of your versions that has passed its check.", field="version")
    named = competition.entrants.filter(pk=opponent)
    rival = opponents_for(competition, team).filter(entrant__in=named).first()
    if not rival:
        raise Refused(_whom_to_choose(competition), field="opponent")
    place = challenge_venues(competition).filter(pk=venue).first()
    if not place:
        raise Refused(f"Choose a practice {competition.venue_noun}.", field="venue")

    earlier = competition.matches.filter(team=team, kind=Match.Kind.CHALLENGE)
    _refuse_flood(earlier)
    key = f"challenge/{team.pk}/{earlier.order_by('-pk').values_list('pk', flat=True).first() or 0}"
    match = Match(
        competition=competition,
        kind=Match.Kind.CHALLENGE,
        key=key,
        venue=place,
        seed=competition.seed_for(key, bits=MATCH_SEED_BITS),
        rules=competition.practice_rules,
        is_aired=True,
        priority=Match.Priority.AWAITED,
    )
    enqueue([(match, [own.pk, rival.pk])])
    return match


def _whom_to_choose(competition: Competition) -> str:
    # The same words for every team, since even having a ready version is news during a freeze.
    if competition.frozen_at:
        return "While the leaderboard is frozen, you can challenge only baselines."
    return "Choose a baseline, or another team that has a ready version."


def _refuse_flood(earlier: QuerySet[Match]) -> None:
    pending = earlier.filter(state__in=PENDING)
    if pending.count() >= MAX_PENDING_CHALLENGES:
        raise TooManyUploads(
            f"{MAX_PENDING_CHALLENGES} of your challenges are still to be played. Wait for one."
        )
    rule = f"A team may make {MAX_CHALLENGES_PER_HOUR} challenges an hour."
    refuse_past(MAX_CHALLENGES_PER_HOUR, earlier, rule)
