"""What applying a rejudge would do."""

from dataclasses import dataclass

from competitions.contests.models import Rejudge
from competitions.contests.permissions import User, can_manage, require
from competitions.matches.models import UNFINISHED
from competitions.standings.boards import Move, board_from, moves
from competitions.standings.scoring import board_of, placings, ranked_field, runs_in, standings_of


@dataclass(frozen=True)
class Preview:
    in_stage: list[Move]
    overall: list[Move] | None  # None while no other stage has finished
    # By name, against the field with which the next stage has started:
    would_make_cut: list[str]
    would_miss_cut: list[str]


def preview_of(user: User, rejudge: Rejudge) -> Preview | None:
    """None until all its matches have been played, and once it is applied or dropped."""
    stage, competition = rejudge.stage, rejudge.stage.competition
    require(can_manage(user, competition))
    is_playing = rejudge.matches.filter(state__in=UNFINISHED).exists()
    if rejudge.state != Rejudge.State.OPEN or is_playing or not (board := board_of(competition)):
        return None
    field = ranked_field(stage)
    table = placings(stage, field, runs_in(rejudge.matches.all(), field))
    new = standings_of(stage, table, name_venues=competition.is_released)
    old = next(each for each in board.stages if each.stage_id == stage.pk)
    tables = [new if each is old else each for each in board.stages]
    overall = moves(board.overall, board_from(tables, is_final=board.is_final).overall)

    following = competition.stages.filter(index__gt=stage.index, started_at__isnull=False).first()
    went_on = set(following.field) if following else set()
    deserving = {row.entry_id for row in new.rows[: len(went_on & set(field))]}
    gaining, losing = deserving - went_on, went_on - deserving
    return Preview(
        in_stage=moves(old, new),
        overall=overall if len(tables) > 1 else None,
        would_make_cut=[row.entrant for row in new.rows if row.entry_id in gaining],
        would_miss_cut=[row.entrant for row in new.rows if row.entry_id in losing],
    )
