"""Puts matches in the queue. Callers hold the competition's lock."""

from collections.abc import Sequence
from typing import Any

from competitions.contests.models import AnyPlaying, Competition, Rejudge, Stage, Venue
from competitions.entries.models import Entry
from competitions.matches.models import Match, MatchSeat
from competitions.matches.turns import take_turns
from competitions.matches.waking import wake_a_worker
from simulation.discipline import Json
from simulation.scoring.stage import MATCH_SEED_BITS, PlannedMatch

Lineup = tuple[Match, Sequence[int]]  # with its entries' ids, in starting order


def plan_check(entry: Entry) -> None:
    competition = entry.entrant.competition
    practice = competition.stages.all()[0]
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
    is_upload = not entry.entrant.is_baseline
    priority = Match.Priority.PRACTICE if is_upload else Match.Priority.BASELINE_PRACTICE
    for stage in entry.entrant.competition.stages.filter(state=Stage.State.OPEN):
        if not is_upload and stage.spec.leaves_out(entry.entrant.name):
            continue
        planned = stage.kind.plan(stage.spec, [entry.pk], [], stage.seed)
        lineups = _stage_lineups(stage, planned, Match.Kind.PRACTICE, priority)
        if is_upload:
            lineups[0][0].priority = Match.Priority.AWAITED
            for match, _ in lineups:
                match.is_aired = match.repeat == 0
        enqueue(lineups)


def begin(playing: AnyPlaying) -> None:
    """Save it, and plan its first matches."""
    playing.revision += 1
    playing.draw_bracket([])
    playing.save()
    spec, attendance = playing.spec, playing.attendance
    plan_ranked(playing, playing.kind.plan(spec, playing.field, [], playing.seed, attendance))


def plan_ranked(playing: AnyPlaying, planned: Sequence[PlannedMatch]) -> None:
    if isinstance(playing, Stage):
        priority = (
            Match.Priority.BASELINE_PRACTICE if playing.is_continuous else Match.Priority.RANKED
        )
        lineups = _stage_lineups(playing, planned, Match.Kind.RANKED, priority)
        for match, entry_ids in lineups:
            # Logging hundreds of runs that no spectator may see would only slow the stage.
            is_unwatched = playing.is_continuous and match.venue.is_hidden
            match.is_aired = playing.is_broadcast or (len(entry_ids) > 1 and not is_unwatched)
    else:
        priority = (
            Match.Priority.BASELINE_PRACTICE if playing.is_rehearsal else Match.Priority.RANKED
        )
        lineups = _stage_lineups(playing, planned, Match.Kind.REJUDGE, priority)
    enqueue(lineups)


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


def _stage_lineups(
    playing: AnyPlaying, planned: Sequence[PlannedMatch], kind: Match.Kind, priority: int
) -> list[Lineup]:
    venues = playing.venues()
    owner: dict[str, Any]
    if isinstance(playing, Stage):
        owner, prefix = {"stage": playing, "edition": playing.edition}, playing.key
    else:
        owner, prefix = {"rejudge": playing}, rejudge_prefix(playing) + playing.stage.key
    return [
        (
            Match(
                competition=playing.competition,
                **owner,
                kind=kind,
                key=f"{prefix}/{plan.key}",
                venue=venues[plan.venue],
                place=plan.venue,
                round=plan.round,
                repeat=plan.repeat,
                seed=plan.seed,
                rules=playing.spec.rules,
                opponent=plan.opponent,
                priority=priority,
            ),
            plan.competitors,
        )
        for plan in planned
    ]


def enqueue(lineups: Sequence[Lineup]) -> None:
    take_turns(lineups)
    Match.objects.bulk_create(match for match, _ in lineups)
    MatchSeat.objects.bulk_create(
        MatchSeat(match=match, index=index, entry_id=entry_id)
        for match, entry_ids in lineups
        for index, entry_id in enumerate(entry_ids)
    )
    wake_a_worker()
