"""Puts matches in the queue. Callers hold the competition's lock."""

from collections.abc import Sequence

from competitions.contests.models import Competition, Rejudge, Stage, Venue
from competitions.entries.models import Entry
from competitions.matches.models import Match, MatchSeat
from competitions.matches.waking import wake_a_worker
from simulation.discipline import Json
from simulation.registry import get_discipline
from simulation.scoring.stage import MATCH_SEED_BITS, PlannedMatch

Lineup = tuple[Match, Sequence[int]]  # with its entries' ids, in starting order


def plan_check(entry: Entry) -> None:
    competition = entry.entrant.competition
    rules = get_discipline(competition.discipline).check_rules(competition.practice_rules)
    match = _public_match(competition, Match.Kind.CHECK, rules, Match.Priority.CHECK)
    match.key = f"check/{entry.pk}"
    _enqueue([(match, [entry.pk])])


def plan_exhibition(competition: Competition, entry_ids: Sequence[int], rules: Json) -> None:
    match = _public_match(competition, Match.Kind.EXHIBITION, rules, Match.Priority.AWAITED)
    match.is_aired = True
    _enqueue([(match, entry_ids)])


def plan_practice(entry: Entry) -> None:
    is_upload = not entry.entrant.is_baseline
    priority = Match.Priority.PRACTICE if is_upload else Match.Priority.BASELINE_PRACTICE
    for stage in entry.entrant.competition.stages.filter(state=Stage.State.OPEN):
        planned = stage.kind.plan(stage.spec, [entry.pk], [], stage.seed)
        lineups = _stage_lineups(stage, planned, Match.Kind.PRACTICE, priority)
        if is_upload:
            lineups[0][0].priority = Match.Priority.AWAITED
            for match, _ in lineups:
                match.is_aired = match.repeat == 0
        _enqueue(lineups)


def plan_ranked(stage: Stage, planned: Sequence[PlannedMatch]) -> None:
    """Those that are already there are left alone."""
    known = set(stage.matches.values_list("key", flat=True))
    lineups = _stage_lineups(stage, planned, Match.Kind.RANKED, Match.Priority.RANKED)
    for match, entry_ids in lineups:
        # Logging hundreds of solo runs that no spectator may see would only slow the stage.
        match.is_aired = stage.is_broadcast or len(entry_ids) > 1
    _enqueue([lineup for lineup in lineups if lineup[0].key not in known])


def plan_rejudge(rejudge: Rejudge) -> None:
    """Copy each match of its stage: the same venue, seed, rules and starting order."""
    _enqueue(
        [
            (
                Match(
                    competition_id=match.competition_id,
                    rejudge=rejudge,
                    kind=Match.Kind.REJUDGE,
                    key=rejudge_prefix(rejudge) + match.key,
                    venue_id=match.venue_id,
                    place=match.place,
                    round=match.round,
                    repeat=match.repeat,
                    seed=match.seed,
                    rules=match.rules,
                    priority=Match.Priority.RANKED,
                ),
                [seat.entry_id for seat in match.seats.all()],
            )
            for match in rejudge.stage.matches.prefetch_related("seats")
        ]
    )


def rejudge_prefix(rejudge: Rejudge) -> str:
    """What tells the key of each of its matches from the original's."""
    return f"rejudge/{rejudge.pk}/"


def _public_match(competition: Competition, kind: Match.Kind, rules: Json, priority: int) -> Match:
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
    stage: Stage, planned: Sequence[PlannedMatch], kind: Match.Kind, priority: int
) -> list[Lineup]:
    venues = stage.venues()
    return [
        (
            Match(
                competition_id=stage.competition_id,
                stage=stage,
                edition=stage.edition,
                kind=kind,
                key=f"{stage.key}/{plan.key}",
                venue=venues[plan.venue],
                place=plan.venue,
                repeat=plan.repeat,
                seed=plan.seed,
                rules=stage.spec.rules,
                priority=priority,
            ),
            plan.competitors,
        )
        for plan in planned
    ]


def _enqueue(lineups: Sequence[Lineup]) -> None:
    Match.objects.bulk_create(match for match, _ in lineups)
    MatchSeat.objects.bulk_create(
        MatchSeat(match=match, index=index, entry_id=entry_id)
        for match, entry_ids in lineups
        for index, entry_id in enumerate(entry_ids)
    )
    wake_a_worker()
