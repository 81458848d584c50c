"""What organizers do with a show. Doing a step twice is the same as doing it once."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from competitions.contests import audit, progress
from competitions.contests.locks import locked
from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import open_rejudge, why_not_release
from competitions.errors import Refused
from competitions.shows import director
from competitions.shows.models import SPEEDS, Item, Show
from competitions.shows.running_order import is_in_order, queue_of
from competitions.shows.selectors import has_ghost_races, needs_release, open_show, showable_matches

MAX_ITEMS = 200
# None can be mistaken for another, and without vowels they spell nothing.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 6
OUT_OF_ORDER = "A later stage or round must come after an earlier one: its grid tells who went on."


class ReleaseUnconfirmed(Refused):
    def __init__(self, competition: Competition) -> None:
        venues = competition.venues_noun
        message = f"Showing this releases all the hidden {venues}, for good. Confirm that."
        super().__init__(message, field="confirm")


def queue_matches(
    *, actor: User, competition: Competition, match_ids: Sequence[int], confirm: bool = False
) -> Show:
    """In the order given. Their results are held from now on. `confirm` is as for `start`."""
    with _changing(actor, competition, may_create=True) as show:
        if not 0 < len(match_ids) <= MAX_ITEMS:
            raise Refused(f"Choose from 1 to {MAX_ITEMS} matches.", field="matches")
        found = showable_matches(competition).prefetch_related("stage").in_bulk(match_ids)
        if missing := [pk for pk in match_ids if pk not in found]:
            message = f"Match {missing[0]} is not one that {competition} can show."
            raise Refused(message, field="matches")
        matches = (found[pk] for pk in match_ids)
        items = [Item(match=each, stage=each.stage, round=each.round) for each in matches]
        _add(actor, show, items, confirm=confirm)
    return show


def queue_stage(
    *, actor: User, stage: Stage, ghost_place: int | None = None, confirm: bool = False
) -> Show:
    """All its matches, played or not. With a `ghost_place`, that venue's runs as one race."""
    with _changing(actor, stage.competition, may_create=True) as show:
        if stage.is_continuous:
            raise Refused(f"{stage} has no last match. Queue single ones.", field="stage")
        if ghost_place is not None and not has_ghost_races(stage):
            raise Refused("Only solo runs make a ghost race.", field="ghost_place")
        if ghost_place is not None and not 0 <= ghost_place < len(stage.slots):
            noun = stage.competition.venue_noun
            raise Refused(f"{stage} has no such {noun}.", field="ghost_place")
        _add(actor, show, [Item(stage=stage, place=ghost_place)], confirm=confirm)
    return show


def move_item(*, actor: User, competition: Competition, item_id: int, position: int) -> Show:
    """To that place in the queue, from 0."""
    with _changing(actor, competition) as show:
        before = queue_of(show)
        item = _item(before, item_id)
        after = [each for each in before if each != item]
        after.insert(position, item)
        if not is_in_order(after):
            raise Refused(OUT_OF_ORDER, field="position")
        if after != before:
            _arrange(show, after)
            audit.record(
                actor, competition, f"Moved to place {item.position + 1} of the show: {item}"
            )
    return show


def remove_item(*, actor: User, competition: Competition, item_id: int) -> Show:
    """Its results are no longer held."""
    with _changing(actor, competition) as show:
        item = _item(queue_of(show), item_id)
        if show.is_before_flag and director.on_air(show).item_id == item.pk:
            raise Refused("This is on the screens. Skip to its result first.")
        audit.record(actor, competition, f"Took out of the show: {item}")
        item.delete()
        director.keep(show)
    return show


def start(*, actor: User, competition: Competition, confirm: bool = False) -> Show:
    """`confirm` agrees to release the hidden venues, if the queue has a match on one."""
    with _changing(actor, competition) as show:
        if not show.items.exists() and not show.has_started:
            raise Refused("Queue something first.")
        _release_if_needed(actor, show, confirm=confirm)
        if not show.has_started:
            audit.record(actor, competition, "Started the show")
            director.move_on(show)
    return show


def pause(*, actor: User, competition: Competition) -> Show:
    return _set_paused(actor, competition, is_paused=True)


def resume(*, actor: User, competition: Competition) -> Show:
    return _set_paused(actor, competition, is_paused=False)


def set_speed(*, actor: User, competition: Competition, speed: float) -> Show:
    with _changing(actor, competition) as show:
        if speed not in SPEEDS:
            raise Refused(f"Choose a speed of {', '.join(map(str, SPEEDS))}.", field="speed")
        if speed != show.speed:
            show.speed = speed
            director.retime(show)
            audit.record(actor, competition, f"Set the show's speed to {speed:g}")
    return show


def skip(*, actor: User, competition: Competition, cue: int | None = None) -> Show:
    """From a race to its result, from a card to what follows, or past what is being waited for.

    With the `cue` that the organizer saw, a second tap or a late one skips nothing else.
    """
    with _changing(actor, competition) as show:
        _require_started(show)
        if cue not in (None, show.cue):
            return show
        if show.is_before_flag:
            what = director.on_air(show).title
            director.wave_flag(show)
        else:
            what = show.get_phase_display().lower()
            if show.phase == Show.Phase.WAITING:
                _put_first_last(show)
            director.move_on(show)
        audit.record(actor, competition, f"Skipped in the show: {what}")
    return show


@transaction.atomic
def end(*, actor: User, competition: Competition) -> None:
    """All that it still holds is then as public as it would have been without it."""
    require(can_manage(actor, competition))
    if show := open_show(locked(competition)):
        director.enter(show, Show.Phase.ENDED)
        audit.record(actor, competition, "Ended the show")


@contextmanager
def _changing(actor: User, competition: Competition, *, may_create: bool = False) -> Iterator[Show]:
    """The competition's show as it stands now, under the lock."""
    require(can_manage(actor, competition))
    with transaction.atomic():
        competition = locked(competition)
        if show := competition.shows.last():
            director.advance(show)
        if not show or show.phase == Show.Phase.ENDED:
            if not may_create:
                raise Refused("There is no show. Queue something to begin one.")
            show = Show(competition=competition, code=show.code if show else _new_code())
            director.keep(show)
        yield show


def _new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Show.objects.filter(code=code).exists():
            return code


def _add(actor: User, show: Show, items: Sequence[Item], *, confirm: bool) -> None:
    """Each goes last, or just before the first whose field it decides."""
    queue = queue_of(show)
    if any(item.depth for item in items) and (rejudge := open_rejudge(show.competition)):
        raise Refused(f"Apply or drop the rejudge of {rejudge.stage} first.")
    for item in items:
        rivals = [each for each in queue if each.stage_id == item.stage_id]
        if any((each.match_id, each.place) == (item.match_id, item.place) for each in rivals):
            continue
        if clash := next((each for each in rivals if _overlap(each, item)), None):
            raise Refused(f"{item} cannot be in one show with {clash}. Take that out first.")
        if len(queue) == MAX_ITEMS:
            raise Refused(f"A show holds {MAX_ITEMS} items. A whole stage counts as one.")
        deeper = (each for each in queue if item.depth and each.depth and each.depth > item.depth)
        follower = next(deeper, None)
        queue.insert(queue.index(follower) if follower else len(queue), item)
        item.show, item.position = show, 0
        item.save()
        audit.record(actor, show.competition, f"Queued for the show: {item}")
    _arrange(show, queue)
    if show.has_started:
        _release_if_needed(actor, show, confirm=confirm)


def _overlap(one: Item, other: Item) -> bool:
    """Of one stage. A whole stage leaves out its single matches, unless it is played by rounds."""
    if (one.place is None) != (other.place is None):
        return True
    has_rounds = bool(one.stage and one.stage.kind.is_by_rounds)
    return has_rounds and one.is_whole_stage != other.is_whole_stage


def _arrange(show: Show, items: Sequence[Item]) -> None:
    for position, item in enumerate(items):
        item.position = position
    Item.objects.bulk_update(items, ["position"])
    director.keep(show)


def _item(queue: Sequence[Item], item_id: int) -> Item:
    if item := next((each for each in queue if each.pk == item_id), None):
        return item
    raise Refused("That is no longer in the queue.")


def _put_first_last(show: Show) -> None:
    """Dropping it would give its results away."""
    queue = queue_of(show)
    turned = queue[1:] + queue[:1]
    if turned == queue or not is_in_order(turned):
        raise Refused("Nothing else can be shown first. Take this out of the queue, or wait.")
    _arrange(show, turned)


def _release_if_needed(actor: User, show: Show, *, confirm: bool) -> None:
    competition = show.competition
    if not needs_release(show):
        return
    if obstacle := why_not_release(competition):
        raise Refused(
            f"Showing this would release the hidden {competition.venues_noun}. {obstacle}"
        )
    if not confirm:
        raise ReleaseUnconfirmed(competition)
    progress.release(competition, actor=actor)
    competition.refresh_from_db()


def _set_paused(actor: User, competition: Competition, *, is_paused: bool) -> Show:
    with _changing(actor, competition) as show:
        _require_started(show)
        if is_paused != show.is_paused:
            show.is_paused = is_paused
            director.retime(show)
            audit.record(actor, competition, f"{'Paused' if is_paused else 'Resumed'} the show")
    return show


def _require_started(show: Show) -> None:
    if not show.has_started:
        raise Refused("The show has not started.")
