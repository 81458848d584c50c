"""The competitions that are listed for a user, by where they stand."""

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, joined_by, managed_by
from competitions.contests.selectors import competitions
from competitions.shows.models import Show


class Group(models.TextChoices):
    MINE = "mine", "Yours"  # those that the user organizes or takes part in, at whatever point
    LIVE = "live"
    UPCOMING = "upcoming"
    FINISHED = "finished"


def competitions_in(user: User, group: str) -> QuerySet[Competition]:
    """Upcoming ones by their opening time, and the others newest first."""
    listed = competitions(user)
    if group == Group.MINE:
        organized = managed_by(user).filter(is_demo=False)
        return listed.filter(Q(pk__in=organized) | Q(pk__in=joined_by(user)))
    to_play = Stage.objects.filter(competition=OuterRef("pk")).exclude(
        state__in=[Stage.State.OPEN, Stage.State.FINISHED]
    )
    is_finished = Q(~Exists(to_play), closed_at__isnull=False)
    is_finished &= ~Q(pk__in=Show.objects.running().values("competition"))
    is_upcoming = Q(closed_at=None, opens_at__gt=timezone.now())
    if group == Group.UPCOMING:
        return listed.filter(is_upcoming).order_by("opens_at", "pk")
    return listed.filter(is_finished if group == Group.FINISHED else ~is_finished & ~is_upcoming)
