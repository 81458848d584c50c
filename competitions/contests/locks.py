"""Row locks, held until the transaction ends. On SQLite a transaction is alone anyway.

So that no two wait for each other, take them in this order: accounts, competitions, matches.
"""

from django.contrib.auth import get_user_model
from django.db.models import QuerySet

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.matches.models import Match


class CompetitionDeleted(Refused, Competition.DoesNotExist):
    """Since it was read."""


def locked(competition: Competition, *, to_delete: bool = False) -> Competition:
    """A fresh copy.

    Uploading, closing, starting, releasing and publishing all take this one lock, so each sees the
    others whole. `to_delete` also keeps new rows from referring to it.
    """
    try:
        return Competition.objects.select_for_update(no_key=not to_delete).get(pk=competition.pk)
    except Competition.DoesNotExist:
        raise CompetitionDeleted(f"{competition} has been deleted.") from None


def organizing(actor: User, competition: Competition) -> Competition:
    """`locked`, for one of its organizers."""
    require(can_manage(actor, competition))
    return locked(competition)


def locked_stage(stage: Stage) -> Stage:
    """A fresh copy, under its competition's lock."""
    if fresh := locked(stage.competition).stages.filter(pk=stage.pk).first():
        return fresh
    raise Refused(f"{stage} has been removed.")


def locked_accounts(*users: User) -> list[User]:
    """Fresh copies, in the order given. Roles and tokens change only under this lock."""
    accounts = get_user_model().objects.select_for_update(no_key=True).order_by("pk")
    fresh = {user.pk: user for user in accounts.filter(pk__in=[user.pk for user in users])}
    if gone := [user for user in users if user.pk not in fresh]:
        raise Refused(f"The account {gone[0]} has been deleted.")
    return [fresh[user.pk] for user in users]


def lock_to_delete(matches: QuerySet[Match]) -> list[int]:
    """Gives their ids. A worker can then neither claim one nor add a result to it."""
    rows = matches.select_for_update(of=["self"]).order_by("pk")
    return list(rows.values_list("pk", flat=True))
