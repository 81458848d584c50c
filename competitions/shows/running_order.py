"""What a show's queue has next, and whether that can go on air yet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from competitions.contests.models import STAGE_BULK, Stage
from competitions.matches.ghosts import most_runs
from competitions.matches.models import Match
from competitions.shows.models import Item, Show, flagged
from competitions.standings.scoring import disqualified_entries, runs_in
from simulation.scoring.heats import heat_count


@dataclass(frozen=True)
class Next:
    item: Item
    matches: Sequence[Match] = ()  # that its flag will open
    obstacle: str = ""  # what it waits for, in words for the hall


def queue_of(show: Show) -> list[Item]:
    return list(show.items.select_related("match", "stage__competition").defer(*STAGE_BULK))


def is_in_order(items: Sequence[Item]) -> bool:
    """No grid would give away a result that comes after it."""
    depths = [item.depth for item in items if item.depth]
    return depths == sorted(depths)


def next_in(show: Show) -> Next | None:
    """None once there is nothing more to show."""
    items = queue_of(show)
    # Stages that have not started can be moved after they were queued.
    ranked = iter(sorted((item for item in items if item.depth), key=lambda item: item.depth or ()))
    in_order = (next(ranked) if item.depth else item for item in items)
    item = next((item for item in in_order if not is_spent(item)), None)
    if not item:
        return None
    first = _unshown(item).select_related("venue").defer("venue__document").first()
    if not first:
        return Next(item, obstacle=f"Waiting for {item.stage} to be played.")
    matches = [first] if item.place is None else _heat_of(item, first)
    if first.venue.is_hidden and not show.competition.is_released:
        venues = show.competition.venues_noun
        return Next(item, obstacle=f"Waiting for the organizer to release the hidden {venues}.")
    if any(match.state == Match.State.PLATFORM_FAULT for match in matches):
        return Next(item, obstacle="The next match could not be played. The organizer can retry.")
    if any(match.state != Match.State.FINISHED for match in matches):
        return Next(item, obstacle="The next match is being played. It will start here by itself.")
    return Next(item, matches)


def is_spent(item: Item) -> bool:
    may_grow = not item.match_id and item.stage and item.stage.state != Stage.State.FINISHED
    return not may_grow and not _unshown(item).exists()


def ghosts_among(stage: Stage, matches: Sequence[Match]) -> list[int]:
    """The id of each entry's middle run, which is the one that its standing rests on."""
    sign = 1 if stage.task.higher_is_better else -1
    runs = runs_in(Match.objects.filter(pk__in=[match.pk for match in matches]))
    runs.sort(key=lambda run: (-(run.time or math.inf), sign * run.score))
    entries = {run.competitor for run in runs}
    racing = sorted(entries - disqualified_entries(stage.competition) or entries)
    by_entry = ([run.match for run in runs if run.competitor == entry] for entry in racing)
    return [own[len(own) // 2] for own in by_entry]


def _unshown(item: Item) -> QuerySet[Match]:
    """A match that was cancelled or set aside has left its stage, and so the show."""
    matches = Match.objects.filter(stage=item.stage_id).exclude(state=Match.State.CANCELLED)
    if item.match_id:
        return matches.filter(pk=item.match_id)
    matches = matches.exclude(pk__in=flagged(show=item.show_id))
    if item.place is not None:
        return matches.filter(place=item.place)
    singles = Item.objects.filter(show=item.show_id, match__isnull=False)
    return matches.exclude(pk__in=singles.values("match"))


def _heat_of(item: Item, first: Match) -> list[Match]:
    """All the runs of the next few entries. A field too large for one grid is split evenly."""
    unshown = _unshown(item)
    waiting = list(unshown.filter(repeat=first.repeat).values_list("seats__entry", flat=True))
    grid_size = most_runs(item.show.competition)
    size = math.ceil(len(waiting) / heat_count(len(waiting), grid_size))
    return list(unshown.filter(seats__entry__in=waiting[:size]))
