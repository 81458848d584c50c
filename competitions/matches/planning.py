"""Puts matches in the queue. Callers hold the competition's lock."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from django.db.models import Max

from competitions.bulk import insert_copies
from competitions.contests.models import AnyPlaying, Competition, Rejudge, Stage, Venue
from competitions.entries.models import Entry
from competitions.matches.models import Match, MatchSeat
from competitions.matches.turns import first_turn, take_turns
from competitions.matches.waking import wake_a_worker
from simulation.discipline import Json
from simulation.scoring.stage import MATCH_SEED_BITS, PlannedMatch

Lineup = tuple[Match, Sequence[int]]  # with its entries' ids, in starting order


def plan_check(entry: Entry) -> None:
    competition = entry.entrant.competition
    practice = competition.practice
    rules = practice.task.check_rules(practice.spec.rules)
    match = public_match(competition, Match.Kind.CHECK, rules, Match.Priority.CHECK)
    match.key = f"check/{entry.pk}"
    first = practice.kind.plan(practice.spec, [entry.pk], [], practice.seed)[0]
    match.venue, match.opponent = practice.venues()[first.venue], first.opponent
    enqueue([(match, [entry.pk])])


def plan_exhibition(competition: Competition, entry_ids: Sequence[int], rules: Json) -> None:
    match = public_match(competition, Match.Kind.EXHIBITION, rules, Match.Priority.AWAITED)
    match.is_aired = True
    enqueue([(match, entry_ids)])


def plan_practice(entry: Entry) -> None:
    stage, is_upload = entry.entrant.competition.practice, not entry.entrant.is_baseline
    if not is_upload and stage.spec.leaves_out(entry.entrant.name):
        return
    priority = Match.Priority.PRACTICE if is_upload else Match.Priority.BASELINE_PRACTICE
    planned = stage.kind.plan(stage.spec, [entry.pk], [], stage.seed)
    shared = _shared_columns(stage, Match.Kind.PRACTICE, priority)
    matches = [Match(**shared, **own) for own in _own_columns(stage, planned)]
    if is_upload:
        matches[0].priority = Match.Priority.AWAITED
        for match in matches:
            match.is_aired = match.repeat == 0
    enqueue([(match, [entry.pk]) for match in matches])


def begin(playing: AnyPlaying) -> None:
    """Save it, and plan its first matches."""
    playing.revision += 1
    playing.draw_bracket([])
    playing.save()
    spec, attendance = playing.spec, playing.attendance
    plan_ranked(playing, playing.kind.plan(spec, playing.field, [], playing.seed, attendance))


def plan_ranked(playing: AnyPlaying, planned: Sequence[PlannedMatch]) -> None:
    """As `enqueue`, for up to hundreds of thousands of matches that no team has asked for."""
    if isinstance(playing, Stage):
        kind, can_wait = Match.Kind.RANKED, playing.is_continuous
    else:
        kind, can_wait = Match.Kind.REJUDGE, playing.is_rehearsal
    priority = Match.Priority.BASELINE_PRACTICE if can_wait else Match.Priority.RANKED
    like, is_aired = Match(**_shared_columns(playing, kind, priority)), _airing_rule(playing)
    rows = zip(planned, _own_columns(playing, planned), count(first_turn(like)))
    last_id = Match.objects.aggregate(last=Max("pk", default=0))["last"]
    insert_copies(like, (own | {"turn": turn, "is_aired": is_aired(p)} for p, own, turn in rows))
    ids = playing.matches.filter(pk__gt=last_id).order_by("pk").values_list("pk", flat=True)
    _seat(zip(ids, (plan.competitors for plan in planned), strict=True))


def _airing_rule(playing: AnyPlaying) -> Callable[[PlannedMatch], bool]:
    if isinstance(playing, Rejudge):
        return lambda _: False
    # Logging hundreds of runs that no spectator may see would only slow the stage.
    is_unwatched = [playing.is_continuous and venue.is_hidden for venue in playing.venues()]
    is_broadcast = playing.is_broadcast
    return lambda plan: is_broadcast or (len(plan.competitors) > 1 and not is_unwatched[plan.venue])


def rejudge_prefix(rejudge: Rejudge) -> str:
    """What tells the key of each of its matches from the original's."""
    return f"rejudge/{rejudge.pk}/"


def public_match(competition: Competition, kind: Match.Kind, rules: Json, priority: int) -> Match:
    return Match(
        competition=competition,
        kind=kind,
        key=kind.value,
        venue=Venue.objects.only("pk").get(competition=competition, is_hidden=False, index=0),
        seed=competition.seed_for(kind.value, bits=MATCH_SEED_BITS),
        rules=rules,
        priority=priority,
    )


def enqueue(lineups: Sequence[Lineup]) -> None:
    take_turns(lineups)
    Match.objects.bulk_create(match for match, _ in lineups)
    _seat((match.pk, entry_ids) for match, entry_ids in lineups)


def _seat(lineups: Iterable[tuple[int, Sequence[int]]]) -> None:
    """The last step: these are saved matches' ids, each with its entries'."""
    seats = (
        {"match_id": match_id, "index": index, "entry_id": entry_id}
        for match_id, entry_ids in lineups
        for index, entry_id in enumerate(entry_ids)
    )
    insert_copies(MatchSeat(), seats)
    wake_a_worker()


def _shared_columns(playing: AnyPlaying, kind: Match.Kind, priority: int) -> dict[str, Any]:
    owner: dict[str, Any] = {"rejudge": playing}
    if isinstance(playing, Stage):
        owner = {"stage": playing, "edition": playing.edition}
    rules, competition = playing.spec.rules, playing.competition
    return owner | {"competition": competition, "kind": kind, "rules": rules, "priority": priority}


def _own_columns(playing: AnyPlaying, planned: Sequence[PlannedMatch]) -> Iterator[dict[str, Any]]:
    venues = playing.venues()
    if isinstance(playing, Stage):
        prefix = playing.key
    else:
        prefix = rejudge_prefix(playing) + playing.stage.key
    return (
        {
            "key": f"{prefix}/{plan.key}",
            "venue_id": venues[plan.venue].pk,
            "place": plan.venue,
            "round": plan.round,
            "repeat": plan.repeat,
            "seed": plan.seed,
            "opponent": plan.opponent,
        }
        for plan in planned
    )
