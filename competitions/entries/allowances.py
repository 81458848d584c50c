"""What an organizer allows one team beyond the rules: a later deadline, or more tries."""

from datetime import datetime

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User, can_manage, can_see_competition, require
from competitions.contests.zones import check_moment, written
from competitions.entries.counting import repin
from competitions.entries.windows import closing_time, why_entries_are_final
from competitions.errors import Refused
from competitions.teams.models import Participant
from competitions.teams.placing import own_team

MAX_EXTRA_TRIES = 1000


def teams_with_allowances(user: User, competition: Competition) -> QuerySet[Entrant]:
    return _teams(user, competition).filter(Q(extended_until__isnull=False) | Q(extra_tries__gt=0))


def teams_matching(user: User, competition: Competition, text: str) -> QuerySet[Entrant]:
    """By their alias or ID, or by anything that names one of their people."""
    people = competition.participants.filter(_names_person(text))
    return _teams(user, competition).filter(
        Q(name__icontains=text)
        | Q(external_id__icontains=text)
        | Q(pk__in=people.values("entrant"))
    )


def teamless_matching(user: User, competition: Competition, text: str) -> QuerySet[Participant]:
    require(can_manage(user, competition))
    return competition.participants.filter(_names_person(text), entrant=None).select_related("user")


def newcomer_named(user: User, competition: Competition, username: str) -> Participant | None:
    """An unsaved row for an account that could enter the competition, but has not yet."""
    require(can_manage(user, competition))
    outsiders = get_user_model().objects.exclude(participations__competition=competition)
    account = outsiders.filter(username__iexact=username, is_active=True).first()
    if account and can_see_competition(account, competition):
        return Participant(competition=competition, user=account)
    return None


def why_not_extend(competition: Competition) -> str:
    """Empty if a team can be given a later deadline now."""
    if not closing_time(competition):
        return "Entries have no closing time to extend. Set one in the settings first."
    if reason := why_entries_are_final(competition):
        return f"It is too late for an extension. {reason}"
    return ""


@transaction.atomic
def grant(
    *,
    actor: User,
    entrant: Entrant,
    extended_until: datetime | None,
    extra_tries: int,
    reason: str = "",
) -> None:
    """Set both. `extra_tries` is all that the team has been granted, used or not."""
    require(can_manage(actor, entrant.competition))
    reason = audit.clean_reason(reason, required=False)
    if entrant.is_baseline:
        raise Refused("A baseline has no deadline and no quota.")
    if not 0 <= extra_tries <= MAX_EXTRA_TRIES:
        raise Refused(f"Give a number from 0 to {MAX_EXTRA_TRIES:,}.", field="extra_tries")
    competition = locked(entrant.competition)
    entrant.refresh_from_db(fields=["extended_until", "extra_tries"])
    if extended_until != entrant.extended_until:
        audit.record(actor, competition, _extend(competition, entrant, extended_until), reason)
    if extra_tries != entrant.extra_tries:
        change = f"Changed the extra tries of {entrant} from {entrant.extra_tries} to {extra_tries}"
        audit.record(actor, competition, change, reason)
    entrant.extended_until, entrant.extra_tries = extended_until, extra_tries
    entrant.save(update_fields=["extended_until", "extra_tries"])


@transaction.atomic
def grant_to_person(
    *,
    actor: User,
    person: Participant,
    extended_until: datetime | None,
    extra_tries: int,
    reason: str = "",
) -> Entrant:
    """Somebody who has no team yet gets one of their own, to hold the allowance."""
    require(can_manage(actor, person.competition))
    people = locked(person.competition).participants
    current = people.get(pk=person.pk) if person.pk else people.get_or_create(user=person.user)[0]
    entrant = current.entrant or own_team(current)
    grant(
        actor=actor,
        entrant=entrant,
        extended_until=extended_until,
        extra_tries=extra_tries,
        reason=reason,
    )
    return entrant


def _extend(competition: Competition, entrant: Entrant, until: datetime | None) -> str:
    """Gives the words for the audit log. What was uploaded in time stays in time."""
    if not until:
        return f"Withdrew the extension of {entrant}"
    check_moment(until, field="extended_until")
    if reason := why_not_extend(competition):
        raise Refused(reason, field="extended_until")
    now, zone = timezone.now(), competition.time_zone
    closing = closing_time(competition) or now
    if until <= max(closing, now):
        bound = f"after entries close, on {written(closing, zone)}" if closing > now else "to come"
        raise Refused(f"Give a time {bound}.", field="extended_until")
    entrant.entries.update(is_practice_only=False)
    repin(competition, entrant)
    return f"Extended the deadline of {entrant} to {written(until, zone)}"


def _teams(user: User, competition: Competition) -> QuerySet[Entrant]:
    require(can_manage(user, competition))
    return competition.entrants.filter(is_baseline=False).prefetch_related("participants__user")


def _names_person(text: str) -> Q:
    fields = ("name", "external_id", "email", "user__username")
    return Q(*((f"{field}__icontains", text) for field in fields), _connector=Q.OR)
