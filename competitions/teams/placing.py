"""The one way into and out of a team. Call these under the competition's lock."""

from collections.abc import Iterable

from django.db.models import Q

from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User
from competitions.entries.erasure import delete_trials
from competitions.entries.models import Entry
from competitions.errors import Refused
from competitions.matches.models import Match
from competitions.teams.aliases import Aliases
from competitions.teams.models import ON_ROSTER, Participant


def team_for(user: User, competition: Competition) -> Entrant:
    """The user's team. Without one, they get a team of their own."""
    if entrant := competition.entrants.filter(members=user).first():
        return entrant
    person = participant_for(user, competition)
    refuse_fresh_quota(person, None)
    return own_team(person)


def participant_for(user: User, competition: Competition) -> Participant:
    return competition.participants.get_or_create(user=user)[0]


def own_team(person: Participant, name: str = "") -> Entrant:
    """With a roster, the default name must not tell who is in it."""
    competition = person.competition
    aliases = aliases_in(competition)
    if name:
        name = aliases.claim(name)
    elif person.user and not has_roster(competition):
        username = person.user.get_username()
        name = aliases.claim_any(username, f"{username} ({person.user.pk})")
    else:
        name = aliases.claim_any()
    entrant = competition.entrants.create(name=name)
    place(person, entrant)
    return entrant


def aliases_in(competition: Competition, but: Entrant | None = None) -> Aliases:
    others = competition.entrants.exclude(pk=but.pk) if but else competition.entrants.all()
    return Aliases(others.values_list("name", flat=True))


def place(person: Participant, entrant: Entrant | None) -> None:
    place_all([(person, entrant)])


def place_all(moves: Iterable[tuple[Participant, Entrant | None]]) -> None:
    """Entries stay with their team. One that is left with nobody and nothing is deleted."""
    left = []
    for person, entrant in moves:
        if person.entrant and person.entrant != entrant:
            left.append(person.entrant.pk)
            if person.user:
                dismiss(person.user, person.entrant)
        person.entrant = entrant
        if entrant:
            person.former_entrant = None
        person.save()
        if person.user and entrant:
            entrant.memberships.get_or_create(competition=person.competition, user=person.user)
            entrant.invitations.filter(user=person.user).delete()
    deserted = Entrant.objects.filter(pk__in=left, participants=None)
    delete_trials(Entry.trials.filter(entrant__in=deserted))
    deserted.filter(entries=None).delete()


def dismiss(user: User, entrant: Entrant) -> None:
    entrant.memberships.filter(user=user).delete()
    # Any of its links may have passed through their hands, and would let them back in.
    entrant.invitations.filter(Q(invited_by=user) | Q(user=None)).delete()


def refuse_if_full(entrant: Entrant, competition: Competition, *, field: str | None = None) -> None:
    if entrant.participants.count() >= competition.max_team_size:
        message = f"{entrant} is full: the largest team allowed is {competition.max_team_size}."
        raise Refused(message, field=field)


def refuse_fresh_quota(person: Participant, entrant: Entrant | None) -> None:
    """Whoever shared in one team's uploads does not get another team's as well."""
    former = person.former_entrant
    if former and former != entrant and has_quota(person.competition):
        raise Refused(
            f"You left {former} after it had used some of its uploads. "
            "It can invite you back, or an organizer can put you in another team."
        )


def has_quota(competition: Competition) -> bool:
    return competition.uploads_per_day is not None or competition.uploads_in_total is not None


def has_roster(competition: Competition) -> bool:
    return competition.participants.filter(ON_ROSTER).exists()


def rename(team: Entrant, name: str) -> None:
    team.refresh_from_db(fields=["name", "former_names"])
    has_played = team.entries.filter(seats__match__kind=Match.Kind.RANKED).exists()
    if has_played and team.name not in team.former_names:
        team.former_names.append(team.name)
    team.name = name
    team.save(update_fields=["name", "former_names"])
