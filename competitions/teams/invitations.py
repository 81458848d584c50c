"""The links that let people into a competition. A secret is returned once and stored hashed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.hashing import hashed, new_secret
from competitions.teams import placing
from competitions.teams.models import JoinLink, Participant, PersonalLink
from competitions.teams.roster import organizing
from simulation.scoring.stage import counted

LINK_LIFE = timedelta(days=60)
_SPENT = "This link has been used or withdrawn. Ask the organizer for a new one."


@dataclass(frozen=True)
class Issued:
    person: Participant
    secret: str


@transaction.atomic
def issue_links(
    *,
    actor: User,
    competition: Competition,
    person: Participant | None = None,
    again: bool = False,
    by_mail: bool = False,
) -> list[Issued]:
    """For one person, or for all who have had none, or `again` for all who have not accepted.

    Earlier links keep working, so that a second sheet does not spoil the first.
    """
    competition, now = organizing(actor, competition), timezone.now()
    waiting = competition.participants.filter(user=None)
    if person:
        waiting = waiting.filter(pk=person.pk)
    elif not again:
        waiting = waiting.filter(invited_at=None)
    if not waiting.exists():
        raise Refused("Nobody is waiting for an invitation.")
    if by_mail and not (waiting := waiting.exclude(email="")).exists():
        raise Refused("Nobody who is waiting has an email address. Hand their links out instead.")
    issued = [Issued(each, new_secret()) for each in waiting]
    PersonalLink.objects.filter(participant__competition=competition, expires_at__lt=now).delete()
    PersonalLink.objects.bulk_create(
        PersonalLink(participant=i.person, secret_hash=hashed(i.secret), expires_at=now + LINK_LIFE)
        for i in issued
    )
    waiting.update(invited_at=now)
    what = f"an invitation for {person.reference}" if person else counted(len(issued), "invitation")
    audit.record(actor, competition, f"{'Mailed' if by_mail else 'Handed out'} {what}")
    return issued


@transaction.atomic
def take_back(unsent: Sequence[Issued]) -> None:
    """For mail that could not be sent: those people are as they were."""
    PersonalLink.objects.filter(secret_hash__in=[hashed(i.secret) for i in unsent]).delete()
    Participant.objects.bulk_update([i.person for i in unsent], ["invited_at"])


@transaction.atomic
def revoke_links(
    *, actor: User, competition: Competition, person: Participant | None = None
) -> None:
    """One person's, or everybody's."""
    waiting = organizing(actor, competition).participants.filter(user=None)
    if person:
        waiting = waiting.filter(pk=person.pk)
    waiting.update(invited_at=None)
    if PersonalLink.objects.filter(participant__in=waiting).delete()[0]:
        whose = f"the invitation for {person.reference}" if person else "all unused invitations"
        audit.record(actor, competition, f"Withdrew {whose}")


def personal_link(secret: str) -> PersonalLink | None:
    usable = PersonalLink.objects.filter(participant__user=None, expires_at__gt=timezone.now())
    found = usable.filter(secret_hash=hashed(secret))
    return found.select_related("participant__competition").first()


@contextmanager
def spending(link: PersonalLink) -> Iterator[None]:
    """Use it up, and give it back if the block fails.

    Not a transaction: the block may hash a password, and all other writers would wait for that.
    """
    if not PersonalLink.objects.filter(pk=link.pk).delete()[0]:
        raise Refused(_SPENT)
    try:
        yield
    except Exception:
        if Participant.objects.filter(pk=link.participant_id, user=None).exists():
            link.save()
        raise


@transaction.atomic
def attach(*, user: User, person: Participant) -> None:
    """Call while `spending` one of their links."""
    people = locked(person.competition).participants
    row = people.filter(pk=person.pk, user=None).first()
    if not row:
        raise Refused(_SPENT)
    entrant = row.entrant
    if earlier := people.filter(user=user).first():
        if earlier.is_on_roster:
            raise Refused(f"Your account is already on this roster, as {earlier}.")
        # They came by themselves first, and do not walk away from what they uploaded.
        if earlier.entrant and (not entrant or earlier.entrant.entries.exists()):
            entrant = earlier.entrant
            placing.place(row, entrant)
        row.former_entrant = earlier.former_entrant
        placing.place(earlier, None)
        earlier.delete()
    row.user = user
    placing.place(row, entrant)
    row.links.all().delete()


def accept_personal_link(*, actor: User, secret: str) -> Competition:
    require(actor.is_active)
    link = personal_link(secret)
    if not link:
        raise Refused(_SPENT)
    with spending(link):
        attach(user=actor, person=link.participant)
    return link.participant.competition


@transaction.atomic
def make_join_link(*, actor: User, competition: Competition) -> str:
    """Gives its secret. Any earlier one stops working."""
    competition, secret = organizing(actor, competition), new_secret()
    JoinLink.objects.filter(competition=competition).delete()
    JoinLink.objects.create(competition=competition, secret_hash=hashed(secret))
    audit.record(actor, competition, "Made a new join link")
    return secret


@transaction.atomic
def revoke_join_link(*, actor: User, competition: Competition) -> None:
    if JoinLink.objects.filter(competition=organizing(actor, competition)).delete()[0]:
        audit.record(actor, competition, "Withdrew the join link")


def join_link_of(user: User, competition: Competition) -> JoinLink | None:
    require(can_manage(user, competition))
    return JoinLink.objects.filter(competition=competition).first()


def competition_to_join(secret: str) -> Competition | None:
    link = JoinLink.objects.filter(secret_hash=hashed(secret)).select_related("competition").first()
    return link.competition if link else None


@transaction.atomic
def accept_join_link(*, actor: User, secret: str) -> Competition:
    require(actor.is_active)
    competition = competition_to_join(secret)
    if not competition:
        raise Refused(_SPENT)
    placing.participant_for(actor, locked(competition))
    return competition
