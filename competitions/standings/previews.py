"""What applying a rejudge would do, and how a rehearsal came out."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from competitions.contests.fields import field_after
from competitions.contests.models import STAGE_BULK, Rejudge, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.entries.selectors import entries_in
from competitions.standings.boards import Move, board_from, moves
from competitions.standings.scoring import basis_of, board_of, disqualified_entries, standings_of
from competitions.standings.tables import Standings


@dataclass(frozen=True)
class Preview:
    in_stage: list[Move]
    overall: list[Move] | None  # None while no other stage has finished
    # By name, against the field with which the next stage has started:
    would_make_cut: list[str]
    would_miss_cut: list[str]
    reseeds: bool  # the same would go on, in an order that changes the next stage's bracket
    also_to_rejudge: list[str]  # the other stages that have played a venue that this replaces


def preview_of(user: User, rejudge: Rejudge) -> Preview | None:
    """None until all its matches have been played, and once it is applied or dropped."""
    require(can_manage(user, rejudge.competition))
    played = Rejudge.objects.filter(state=Rejudge.State.OPEN, table__isnull=False)
    current = played.select_related("stage__competition").defer(*STAGE_BULK)
    if not (fresh := current.filter(pk=rejudge.pk).first()):
        return None
    return _preview(fresh, fresh.revision, basis_of(fresh.competition))


@lru_cache(maxsize=4)
def _preview(rejudge: Rejudge, revision: int, basis: Hashable) -> Preview | None:
    stage, competition = rejudge.stage, rejudge.competition
    if not (board := board_of(competition)):
        return None
    new = standings_of(stage, rejudge.placings, name_venues=competition.is_released)
    old = next(each for each in board.stages if each.stage_id == stage.pk)
    tables = [new if each is old else each for each in board.stages]
    overall = moves(board.overall, board_from(tables, is_final=board.is_final).overall)

    went_on, deserving = [], []
    following = competition.stages.filter(index__gt=stage.index, started_at__isnull=False).first()
    if following:
        out = disqualified_entries(competition)
        went_on = [pk for pk in following.field if pk not in out]
        deserving = field_after(stage, [row.entry_id for row in new.rows], following)
    names = dict(
        entries_in(competition)
        .filter(pk__in={*went_on} ^ {*deserving})
        .values_list("pk", "entrant__name")
    )
    order = {row.entry_id: place for place, row in enumerate(new.rows)}
    losing = sorted((pk for pk in went_on if pk in names), key=lambda pk: order.get(pk, 0))
    replaced = {old.pk for old, _ in rejudge.replacements()}
    others = competition.stages.exclude(pk=stage.pk)
    return Preview(
        in_stage=moves(old, new),
        overall=overall if len(tables) > 1 else None,
        would_make_cut=[names[pk] for pk in deserving if pk in names],
        would_miss_cut=[names[pk] for pk in losing],
        also_to_rejudge=[each.title for each in others if replaced & set(each.venue_ids)],
        reseeds=bool(
            following and following.kind.has_bracket and not names and went_on != deserving
        ),
    )


def rehearsed_standings(user: User, rehearsal: Rejudge) -> Standings | None:
    """None until it has been played, and for a rejudge that is no rehearsal."""
    require(can_manage(user, rehearsal.competition))
    if not rehearsal.is_rehearsal or rehearsal.table is None:
        return None
    # The stage may have been edited since.
    as_rehearsed = Stage(
        pk=rehearsal.stage_id,
        competition=rehearsal.competition,
        definition=rehearsal.definition,
        venue_ids=rehearsal.venue_ids,
    )
    return standings_of(as_rehearsed, rehearsal.placings, name_venues=True)
