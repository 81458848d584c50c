"""Deleting an account. Publications, standings, replays and archives stay as they are."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from competitions.contests import audit
from competitions.contests.locks import locked_accounts
from competitions.contests.models import Competition, Entrant
from competitions.entries.erasure import erase_code, needed_entries
from competitions.errors import Refused
from competitions.teams.placing import aliases_in, rename
from competitions.teams.services import forget
from racecraft.accounts.models import User
from racecraft.accounts.selectors import competitions_of, organizers


@dataclass(frozen=True)
class Legacy:
    """What would stay of one of the user's teams."""

    team: Entrant
    has_mates: bool
    needed_versions: list[int]

    @property
    def is_anonymized(self) -> bool:
        """Ranked results keep their name, or the standings would part from their publication."""
        return not self.has_mates and not self.needed_versions


def legacies_of(user: User) -> list[Legacy]:
    return [_legacy(user, team) for team in user.entrants.select_related("competition")]


def _legacy(user: User, team: Entrant) -> Legacy:
    # The roster's rows of deleted accounts have neither a name nor an address.
    yet_to_join = team.participants.filter(user=None).exclude(name="", email="")
    has_mates = team.memberships.exclude(user=user).exists() or yet_to_join.exists()
    return Legacy(team, has_mates, sorted(needed_entries(team).values_list("version", flat=True)))


def why_not_delete(user: User) -> str:
    if user.is_organizer and not organizers().exclude(pk=user.pk).exists():
        return "You are the site's only organizer. Make someone else one on the People page first."
    if user.competitions.exists():
        return "A competition needs an owner. Hand yours over to another organizer first."
    return ""


@transaction.atomic
def delete_account(*, user: User) -> None:
    _lock_all_of(user)
    if reason := why_not_delete(user):
        raise Refused(reason)
    for competition in user.co_organized.all():
        audit.record(user, competition, "Left the organizers, by deleting their account")
    for legacy in legacies_of(user):
        if not legacy.has_mates:
            erase_code(legacy.team)
        if legacy.is_anonymized:
            aliases = aliases_in(legacy.team.competition)
            rename(legacy.team, aliases.claim_any(f"Former team {legacy.team.pk}"))
    forget(user)
    user.delete()


def _lock_all_of(user: User) -> None:
    """Until the end of the transaction, the account gains and loses nothing."""
    # Two organizers who leave at once must not each count on the other.
    accounts = User.objects.filter(Q(is_organizer=True) | Q(pk=user.pk)).order_by("pk")
    list(accounts.select_for_update(no_key=True))
    user.is_organizer = locked_accounts(user)[0].is_organizer
    involved = competitions_of(user) | Competition.objects.filter(pk__in=user.co_organized.all())
    competitions = involved.select_for_update(no_key=True).order_by("pk")
    list(competitions.all())
    # This keeps new rows from referring to it. It comes last, because whoever holds one of those
    # competitions may be adding such a row.
    list(User.objects.filter(pk=user.pk).select_for_update())
    list(competitions.all())  # with any that it has joined meanwhile
