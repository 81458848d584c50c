"""Moves a show from phase to phase as its clock runs. Any process may do so, at any time.

A phase begins when it is entered, not when it was due, so a site that was down skips no race.
"""

import time
from datetime import timedelta

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.matches.models import MatchSeat, Result
from competitions.shows.logs import delete_logs_except
from competitions.shows.models import Airing, Show
from competitions.shows.pace import NOTICE_SECONDS, Pace
from competitions.shows.running_order import Next, ghosts_among, is_spent, next_in, queue_of
from competitions.shows.tables import table_after
from simulation.registry import get_discipline

Phase = Show.Phase

CARD_SECONDS = {Phase.TITLE: 8.0, Phase.RESULT: 8.0, Phase.STANDINGS: 10.0}
# A show ends by itself when nothing has happened in it for so long.
PATIENCE_BEFORE_START = timedelta(days=7)
PATIENCE = timedelta(hours=12)


def advance_shows() -> None:
    """For the sweep, so that a show goes on and ends while no screen is watching."""
    shows = Show.objects.exclude(phase=Phase.ENDED)
    for show in shows.select_related("competition"):
        advance(show)
    latest = Airing.objects.filter(show=OuterRef("pk")).order_by("-pk").values("replays")[:1]
    on_screens = shows.values_list(Subquery(latest), flat=True)
    delete_logs_except(lambda: filter(None, on_screens))


def advance(show: Show) -> None:
    """It takes the lock only if a change is due, and leaves `show` up to date."""
    if not _is_due(show):
        return
    with transaction.atomic():
        competition = locked(show.competition)
        show.refresh_from_db()
        show.competition = competition
        if not _is_due(show):
            return
        if show.expires_at <= timezone.now():
            enter(show, Phase.ENDED)
            audit.record(None, competition, "Ended a show that had been left standing")
        else:
            move_on(show)


def move_on(show: Show) -> None:
    """To the next phase. Like all below, it needs the competition's lock."""
    if show.phase == Phase.TITLE:
        enter(show, Phase.RACE)
    elif show.phase == Phase.RACE:
        wave_flag(show)
    elif show.phase == Phase.RESULT and on_air(show).table:
        enter(show, Phase.STANDINGS)
    elif not (coming := next_in(show)):
        enter(show, Phase.ENDED)
    elif coming.obstacle:
        enter(show, Phase.WAITING)
    else:
        _put_on_air(show, coming)
        enter(show, Phase.TITLE)


def wave_flag(show: Show) -> None:
    """From here on, the whole site shows this race's result."""
    airing = on_air(show)
    show.airings.filter(pk=airing.pk).update(is_flagged=True)
    show.airings.filter(pk=airing.pk).update(table=table_after(airing))
    if airing.item and airing.item.match_id:
        airing.item.delete()
    blocks = (item for item in queue_of(show) if not item.match_id)
    show.items.filter(pk__in=[item.pk for item in blocks if is_spent(item)]).delete()
    enter(show, Phase.RESULT)


def enter(show: Show, phase: Show.Phase) -> None:
    show.phase = phase
    if phase != Phase.RACE:  # skipping it does the same as skipping its title card
        show.cue += 1
    if phase == Phase.ENDED:
        show.is_paused = False
        show.items.all().delete()
    delay = NOTICE_SECONDS if phase == Phase.RACE else 0
    show.pace = Pace(at=time.time() + delay, rate=_rate(show))
    keep(show)


def retime(show: Show) -> None:
    """After a change of `speed` or `is_paused`."""
    show.pace = show.pace.at_rate(_rate(show), time.time())
    keep(show)


def keep(show: Show) -> None:
    """Save it, and put off its expiry."""
    show.expires_at = timezone.now() + (PATIENCE if show.has_started else PATIENCE_BEFORE_START)
    show.save()


def on_air(show: Show) -> Airing:
    return show.airings.latest("pk")


def _rate(show: Show) -> float:
    if show.is_paused:
        return 0
    return show.speed if show.phase == Phase.RACE else 1


def _is_due(show: Show) -> bool:
    if show.phase == Phase.ENDED:
        return False
    if show.expires_at <= timezone.now():
        return True
    if show.phase == Phase.LOBBY:
        return False
    if show.phase == Phase.WAITING:
        coming = next_in(show)
        return not (coming and coming.obstacle)
    length = on_air(show).seconds if show.phase == Phase.RACE else CARD_SECONDS[Phase(show.phase)]
    return show.pace.reading(time.time()) >= length


def _put_on_air(show: Show, coming: Next) -> None:
    item, first = coming.item, coming.matches[0]
    if item.stage and item.place is not None:
        played, name = ghosts_among(item.stage, coming.matches), "Ghost race"
    elif item.stage:
        has_rivals = first.opponent or first.seats.count() > 1
        noun = show.competition.match_noun.capitalize() if has_rivals else "Run"
        played, name = [first.pk], f"{noun} {first.repeat + 1}"
        if item.stage.kind.is_by_rounds:
            name = f"Round {first.round + 1}: {name}"
    else:
        played, name = [first.pk], first.get_kind_display()
    # By id and not by score, so that the order of a ghost race's grid tells nothing.
    seats = MatchSeat.objects.filter(match__in=played).order_by("entry" if played[1:] else "index")
    grid = list(seats.values_list("match", "entry"))
    results = {result.match_id: result for result in Result.objects.filter(match__in=played)}
    seconds = max(result.sim_seconds for result in results.values())
    airing = show.airings.create(
        item=item,
        stage=item.stage,
        title=f"{name} on {first.venue.name}",
        grid=[entry for _, entry in grid],
        replays=[results[match].replay for match in dict(grid)],
        seconds=min(seconds, get_discipline(show.competition.discipline).longest_airing_s),
    )
    airing.matches.set(coming.matches)
