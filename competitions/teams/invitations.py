"""The links that let people into a competition. A secret is returned once and stored hashed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked, locked_accounts, organizing
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.hashing import hashed, new_secret
from competitions.mail.sending import Letter
from competitions.mail.services import send, site_link
from competitions.teams import placing
from competitions.teams.models import JoinLink, Participant, PersonalLink

LINK_LIFE = timedelta(days=60)
MAIL_PAUSE = timedelta(minutes=10)  # between two mails to one person
_SPENT = "This link has been used or withdrawn. Ask the organizer for a new one."


@dataclass(frozen=True)
class Issued:
    person: Participant
    secret: str

    @property
    def path(self) -> str:
        return reverse("personal_link", args=[self.secret])


@transaction.atomic
def hand_out_links(
    *, actor: User, competition: Competition, person: Participant | None = None, again: bool = False
) -> list[Issued]:
    """For one person, or for all who have had none, or `again` for all who have not accepted.

    Earlier links keep working, so that a second sheet does not spoil the first.
    """
    people = _waiting(organizing(actor, competition), person, again)
    return _issue(actor, competition, people, by_mail=False)


@transaction.atomic
def mail_links(
    *, actor: User, competition: Competition, person: Participant | None = None, again: bool = False
) -> int:
    """As `hand_out_links`, to those who have an address. Gives their number."""
    people = [p for p in _waiting(organizing(actor, competition), person, again) if p.email]
    if not people:
        raise Refused("Nobody who is waiting has an email address. Hand their links out instead.")
    lately = timezone.now() - MAIL_PAUSE
    people = [p for p in people if not _was_mailed_since(p, lately)]
    if not people:
        raise Refused("They were mailed a moment ago. Give that mail ten minutes to arrive.")
    letters = [_letter(each, actor) for each in _issue(actor, competition, people, by_mail=True)]
    for each, delivery in zip(people, send(letters), strict=True):
        each.delivery = delivery
    Participant.objects.bulk_update(people, ["delivery"])
    return len(people)


@transaction.atomic
def revoke_links(
    *, actor: User, competition: Competition, person: Participant | None = None
) -> None:
    """One person's, or everybody's."""
    waiting = organizing(actor, competition).participants.filter(user=None)
    if person:
        waiting = waiting.filter(pk=person.pk)
    waiting.update(invited_at=None, delivery=None)
    if PersonalLink.objects.filter(participant__in=waiting).delete()[0]:
        whose = f"the invitation for {person.reference}" if person else "all unused invitations"
        audit.record(actor, competition, f"Withdrew {whose}")


def waiting_counts(user: User, competition: Competition) -> dict[str, int]:
    """Of those who have not accepted: `all`, the `uninvited`, and those with `no_email`."""
    require(can_manage(user, competition))
    return competition.participants.filter(user=None).aggregate(
        all=Count("pk"),
        uninvited=Count("pk", filter=_uninvited()),
        no_email=Count("pk", filter=Q(email="")),
    )


def personal_link(secret: str) -> PersonalLink | None:
    usable = PersonalLink.objects.filter(participant__user=None, expires_at__gt=timezone.now())
    found = usable.filter(secret_hash=hashed(secret))
    return found.select_related("participant__competition").first()


@transaction.atomic
def accept_personal_link(*, actor: User, secret: str) -> Competition:
    """Ties the actor's account to the row. Its email address never does that."""
    require(actor.is_active)
    locked_accounts(actor)
    if link := personal_link(secret):
        locked(link.participant.competition)
    # Again, since somebody else may have used it while we waited for the lock.
    if not (link := personal_link(secret)):
        raise Refused(_SPENT)
    person = link.participant
    if earlier := person.competition.participants.filter(user=actor).first():
        _merge(earlier, into=person)
    person.user = actor
    placing.place(person, person.entrant)
    person.links.all().delete()
    return person.competition


@transaction.atomic
def make_join_link(*, actor: User, competition: Competition) -> str:
    """Gives its secret. Any earlier one stops working."""
    competition, secret = organizing(actor, competition), new_secret()
    JoinLink.objects.filter(competition=competition).delete()
    JoinLink.objects.create(competition=competition, secret_hash=hashed(secret), issued_by=actor)
    audit.record(actor, competition, "Made a new join link")
    return secret


@transaction.atomic
def revoke_join_link(*, actor: User, competition: Competition) -> None:
    if JoinLink.objects.filter(competition=organizing(actor, competition)).delete()[0]:
        audit.record(actor, competition, "Withdrew the join link")


def join_link_of(user: User, competition: Competition) -> JoinLink | None:
    require(can_manage(user, competition))
    return JoinLink.objects.filter(competition=competition).first()


def join_link(secret: str) -> JoinLink | None:
    return JoinLink.objects.filter(secret_hash=hashed(secret)).select_related("competition").first()


@transaction.atomic
def accept_join_link(*, actor: User, secret: str) -> Competition:
    require(actor.is_active)
    locked_accounts(actor)
    if link := join_link(secret):
        locked(link.competition)
    # Again, since it may have been withdrawn while we waited for the lock.
    if not (link := join_link(secret)):
        raise Refused(_SPENT)
    placing.participant_for(actor, link.competition)
    return link.competition


def _waiting(competition: Competition, only: Participant | None, again: bool) -> list[Participant]:
    waiting = competition.participants.filter(user=None).select_related("delivery")
    if only:
        waiting = waiting.filter(pk=only.pk)
    elif not again:
        waiting = waiting.filter(_uninvited())
    if not (people := list(waiting)):
        done = "accepted" if only or again else "been invited"
        raise Refused(f"Everybody has already {done}.")
    return people


def _uninvited() -> Q:
    """They have had no link, or its mail did not leave."""
    has_failed = ~Q(delivery__error="") | Q(delivery__due_at__lt=timezone.now())
    return Q(invited_at=None) | Q(has_failed, delivery__is_sent=False)


def _was_mailed_since(person: Participant, moment: datetime) -> bool:
    is_mailed = person.delivery and not person.delivery.problem
    return bool(is_mailed and person.invited_at and person.invited_at > moment)


def _issue(
    actor: User, competition: Competition, people: Sequence[Participant], *, by_mail: bool
) -> list[Issued]:
    now = timezone.now()
    PersonalLink.objects.filter(expires_at__lt=now).delete()
    issued = [Issued(person, new_secret()) for person in people]
    PersonalLink.objects.bulk_create(
        PersonalLink(
            participant=each.person,
            secret_hash=hashed(each.secret),
            expires_at=now + LINK_LIFE,
            issued_by=actor,
            is_mailed=by_mail,
        )
        for each in issued
    )
    invited = competition.participants.filter(pk__in=[person.pk for person in people])
    invited.update(invited_at=now, delivery=None)
    whom = f"{len(people):,} people" if len(people) > 1 else people[0].reference
    verb = "Mailed invitations to" if by_mail else "Handed out invitations for"
    audit.record(actor, competition, f"{verb} {whom}")
    return issued


def _letter(issued: Issued, organizer: User) -> Letter:
    person = issued.person
    body = (
        f"{f'Hello {person.name}' if person.name else 'Hello'},\n\n"
        f"{organizer} invites you to {person.competition} on Racecraft. To take part, open:\n\n"
        f"{site_link(issued.path)}\n\n"
        f"This link is yours alone. It works once, within {LINK_LIFE.days} days.\n"
    )
    return Letter(person.email, f"You are invited to {person.competition}", body)


def _merge(earlier: Participant, *, into: Participant) -> None:
    """They came by themselves first, and do not walk away from what they uploaded."""
    if earlier.is_on_roster:
        raise Refused(f"Your account is already on this roster, as {earlier}.")
    if earlier.entrant and (not into.entrant or earlier.entrant.entries.exists()):
        placing.place(into, earlier.entrant)
        if earlier.entrant.name == str(earlier.user):  # its default from before the roster
            placing.rename(earlier.entrant, placing.aliases_in(into.competition).claim_any())
    into.former_entrant = earlier.former_entrant
    placing.place(earlier, None)
    earlier.delete()
