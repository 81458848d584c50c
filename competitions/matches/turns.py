"""Keeps the queue fair: within a priority, teams take turns, and so do competitions' stages.

A team's new matches get one turn each, after its last one but never before the turn now being
played. So whoever has asked for little goes ahead of most of another's backlog.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from competitions.entries.models import Entry
from competitions.matches.models import PENDING, Match
from competitions.matches.presence import live_workers

_ASKED_BY_A_TEAM = (Match.Kind.CHECK, Match.Kind.PRACTICE, Match.Kind.CHALLENGE, Match.Kind.TRIAL)
_STARTED = (Match.State.RUNNING, Match.State.FINISHED)


def take_turns(lineups: Sequence[tuple[Match, Sequence[int]]]) -> None:
    """Give unsaved matches their team and turn. The caller holds the competition's lock."""
    asking = {entry_ids[0] for match, entry_ids in lineups if match.kind in _ASKED_BY_A_TEAM}
    teams = dict(Entry.ever.filter(pk__in=asking).values_list("pk", "entrant"))
    next_turns: dict[tuple[int, int | None, int], int] = {}
    for match, entry_ids in lineups:
        if match.kind in _ASKED_BY_A_TEAM:
            match.team_id = teams[entry_ids[0]]
            if match.priority == Match.Priority.AWAITED and _is_awaiting_another(match):
                match.priority = Match.Priority.PRACTICE
        lane = (match.competition_id, match.team_id, match.priority)
        if lane not in next_turns:
            next_turns[lane] = first_turn(match)
        match.turn = next_turns[lane]
        next_turns[lane] += 1


def hurry_trials() -> None:
    """Trials wait behind everything, but a few at a time go ahead: one for every two workers.

    A worker that finishes one takes other work before this is called again, so a crowd at the
    editor slows a ranked stage and never stops it.
    """
    trials = Match.objects.filter(kind=Match.Kind.TRIAL, is_paused=False)
    behind = trials.filter(state=Match.State.QUEUED, priority=Match.Priority.BASELINE_PRACTICE)
    if not behind.exists():
        return
    ahead = trials.filter(state__in=PENDING, priority=Match.Priority.AWAITED)
    room = max(live_workers().count() // 2, 1) - ahead.count()
    if chosen := list(behind.order_by("turn", "pk").values_list("pk", flat=True)[: max(room, 0)]):
        behind.filter(pk__in=chosen).update(priority=Match.Priority.AWAITED, turn=0)


def _is_awaiting_another(match: Match) -> bool:
    """An awaited match goes ahead of ranked ones, so a team gets one at a time."""
    return _lane_of(match).filter(state__in=PENDING).exists()


def first_turn(match: Match) -> int:
    """For this unsaved match. Those that come with it take the turns that follow."""
    peers = Match.objects.filter(priority=match.priority, is_paused=False)
    now_playing = max(_last_turn(peers.filter(state=state)) for state in _STARTED)
    return max(now_playing, _last_turn(_lane_of(match).exclude(state=Match.State.CANCELLED)) + 1)


def _lane_of(match: Match) -> QuerySet[Match]:
    return Match.objects.filter(
        competition=match.competition_id, team=match.team_id, priority=match.priority
    )


def _last_turn(matches: QuerySet[Match]) -> int:
    return matches.order_by("-turn").values_list("turn", flat=True).first() or 0
