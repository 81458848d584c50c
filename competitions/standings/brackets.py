"""A knockout's bracket, as a given user may see it."""

from dataclasses import dataclass

from competitions.contests.models import AnyPlaying, Stage
from competitions.contests.permissions import User, can_manage, is_frozen_for
from competitions.entries.models import Entry
from competitions.shows.holds import hold_on
from competitions.standings.selectors import latest_publication
from simulation.scoring.knockout import Tie

ROUNDS_SHOWN = 5
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


@dataclass(frozen=True)
class Contender:
    entrant: str
    entry_id: int
    seed: int  # from 1
    wins: float | None
    goals: tuple[int, ...]  # match by match, where the score is goals
    goes_on: bool
    is_disqualified: bool


@dataclass(frozen=True)
class ShownTie:
    number: int  # in its round, from 0
    contenders: tuple[Contender | None, ...]
    is_decided: bool
    note: str


@dataclass(frozen=True)
class Round:
    number: int  # from 0
    title: str
    ties: list[ShownTie]


def can_see_bracket(user: User, stage: Stage) -> bool:
    """It gives results away, so it is public only where they are."""
    competition = stage.competition
    if can_manage(user, competition) or stage.is_broadcast:
        return True
    is_open = competition.is_released or not any(venue.is_hidden for venue in stage.venues())
    if is_open and not is_frozen_for(user, competition):
        return True
    latest = latest_publication(competition)
    tables = latest.board.stages if latest else ()
    return any((table.stage_id, table.edition) == (stage.pk, stage.edition) for table in tables)


def rounds_of(playing: AnyPlaying, round: int | None = None, tie: int = 0) -> list[Round]:
    """The last few that lead to a tie, or else to the final. Empty if there is no such tie,
    and while a show holds the stage."""
    stage = playing if isinstance(playing, Stage) else playing.stage
    if hold_on(playing.competition).covers(stage):
        return []
    known = playing.ties()
    count = len(known[0]).bit_length() if known else 0
    last = count - 1 if round is None else round
    if not (0 <= last < count and 0 <= tie < 2 ** (count - 1 - last)):
        return []
    shown = {
        number: {
            place: known[number][place] if number < len(known) else Tie((None, None), False)
            for place in range(tie << (last - number), (tie + 1) << (last - number))
        }
        for number in range(max(last + 1 - ROUNDS_SHOWN, 0), last + 1)
    }
    named = {pk for ties in shown.values() for each in ties.values() for pk in each.competitors}
    entries = Entry.objects.select_related("entrant").in_bulk(named - {None})
    seeds = {pk: seed for seed, pk in enumerate(playing.field, start=1)}

    def contender(each: Tie, side: int) -> Contender | None:
        if (pk := each.competitors[side]) is None:
            return None
        entrant, wins = entries[pk].entrant, each.wins[side] if each.wins else None
        goals = each.goals[side] if each.goals else ()
        return Contender(
            entrant.name, pk, seeds[pk], wins, goals, pk == each.winner, entrant.is_disqualified
        )

    return [
        Round(
            number,
            _title(number, count),
            [
                ShownTie(
                    place, (contender(each, 0), contender(each, 1)), each.is_decided, _note(each)
                )
                for place, each in ties.items()
            ],
        )
        for number, ties in shown.items()
    ]


def _title(number: int, count: int) -> str:
    to_come = count - 1 - number
    return _LAST_ROUNDS[to_come] if to_come < len(_LAST_ROUNDS) else f"Round {number + 1}"


def _note(tie: Tie) -> str:
    if tie.wins and tie.winner is not None and tie.decider:
        return f"Decided by {tie.decider}"
    return tie.decider.capitalize()
