"""What organizers do to one person. Teams do not lock for them."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import organizing
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User
from competitions.errors import Refused
from competitions.teams import placing
from competitions.teams.details import NOUNS, Details, checked, loosely, refuse_past_limit
from competitions.teams.models import Participant, TeamInvitation


@transaction.atomic
def add_person(*, actor: User, competition: Competition, details: Details) -> Participant:
    competition = organizing(actor, competition)
    refuse_past_limit(competition.participants.count() + 1)
    person = Participant(competition=competition)
    _write(person, details)
    audit.record(actor, competition, f"Added {person.reference} to the roster")
    return person


@transaction.atomic
def edit_person(*, actor: User, person: Participant, details: Details) -> None:
    """Without a team ID, they stay in the team that they are in."""
    person = _current(actor, person)
    before = Details.of(person)
    _write(person, details)
    if Details.of(person) != before:
        audit.record(actor, person.competition, f"Edited {person.reference} on the roster")


@transaction.atomic
def remove_person(*, actor: User, person: Participant) -> None:
    """Their account stays, and so do their team's entries."""
    person = _current(actor, person)
    audit.record(actor, person.competition, f"Removed {person.reference} from the roster")
    placing.place(person, None)
    if person.user:
        offers = TeamInvitation.objects.filter(entrant__competition=person.competition)
        offers.filter(user=person.user).delete()
    person.delete()


@transaction.atomic
def detach_account(*, actor: User, person: Participant) -> None:
    """For a link that the wrong account used. The row keeps its team, and can be invited again."""
    person = _current(actor, person)
    user = person.user
    if not user or not person.is_on_roster:
        raise Refused("Only an account that accepted an invitation can be detached.")
    if person.entrant:
        placing.dismiss(user, person.entrant)
    person.user = person.invited_at = person.delivery = None
    person.save()
    audit.record(actor, person.competition, f"Detached the account {user} from {person.reference}")


@transaction.atomic
def move_person(*, actor: User, person: Participant, entrant: Entrant | None) -> None:
    """None takes them out of their team. Its entries stay with it."""
    person = _current(actor, person)
    competition = person.competition
    if entrant == person.entrant:
        return
    if entrant:
        if not competition.entrants.filter(pk=entrant.pk, is_baseline=False).exists():
            raise Refused("That is not one of this competition's teams.", field="team")
        placing.refuse_if_full(entrant, competition, field="team")
    where = f"to {entrant}" if entrant else f"out of {person.entrant}"
    placing.place(person, entrant)
    audit.record(actor, competition, f"Moved {person.reference} {where}")


@transaction.atomic
def give_own_team(*, actor: User, person: Participant) -> Entrant:
    """So that somebody who has not uploaded can be given an extension, say."""
    person = _current(actor, person)
    if person.entrant and person.is_alone:
        return person.entrant
    entrant = placing.own_team(person)
    audit.record(actor, person.competition, f"Moved {person.reference} to the new team {entrant}")
    return entrant


def _current(actor: User, person: Participant) -> Participant:
    """A fresh copy, under its competition's lock."""
    fresh = organizing(actor, person.competition).participants.filter(pk=person.pk).first()
    if not fresh:
        raise Refused("That person is no longer on the roster.")
    return fresh


def teams_by_id(competition: Competition) -> dict[str, Entrant]:
    """By `loosely` of the organizer's ID."""
    return {loosely(t.external_id): t for t in competition.entrants.exclude(external_id="")}


def _write(person: Participant, details: Details) -> None:
    competition, details = person.competition, checked(details)
    others = competition.participants.exclude(pk=person.pk or 0)
    for field in ("external_id", "email"):
        value = getattr(details, field)
        if value and (other := others.filter(**{f"{field}__iexact": value}).first()):
            raise Refused(f"{other} already has that {NOUNS[field]}.", field=field)
    write_details(person, details)
    if details.team_id:
        entrant = teams_by_id(competition).get(loosely(details.team_id))
        if not entrant:
            # A team of one takes the new ID, and so keeps its entries.
            entrant = (
                person.entrant if person.entrant and person.is_alone else placing.own_team(person)
            )
            entrant.external_id = details.team_id
            entrant.save(update_fields=["external_id"])
        if entrant != person.entrant:
            placing.refuse_if_full(entrant, competition, field="team_id")
            placing.place(person, entrant)


def write_details(person: Participant, details: Details) -> None:
    if person.email and person.email != details.email:
        # Their links may have gone to somebody else.
        person.links.all().delete()
        person.invited_at = person.delivery = None
    person.external_id, person.name, person.email = details.external_id, details.name, details.email
    person.save()
