"""Ranks the continuous stages outside requests, whenever what they are made from has changed.

It looks for changes instead of being told of them, so no service can forget to tell it.
"""

import hashlib
import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from competitions.contests.locks import locked
from competitions.contests.models import Competition, Entrant, Stage, Venue
from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.standings.continuous import table_so_far
from competitions.standings.history import record_ranks
from competitions.standings.models import STANDINGS, Snapshot
from competitions.standings.scoring import standings_of

logger = logging.getLogger(__name__)

# After a ranking, a table rests so many times the CPU time that it took.
REST_FACTOR = 6


def refresh_tables(competition: Competition | None = None, *, paced: bool = False) -> None:
    """Of one competition, or of all. Any process may call it, at any time.

    `paced` is for the sweep: it passes over tables that are resting, and over one that fails.
    """
    stages = Stage.objects.filter(competition=competition) if competition else Stage.objects.all()
    snapshots = Snapshot.objects.filter(is_frozen=False)
    if paced:
        resting = snapshots.filter(rests_until__gt=timezone.now())
        stages = stages.exclude(pk__in=resting.values("stage"))
    continuous = [stage for stage in stages.prefetch_related("competition") if stage.is_continuous]
    known = dict(snapshots.values_list("stage", "inputs"))
    for stage, inputs in zip(continuous, _inputs(continuous), strict=True):
        if inputs == known.get(stage.pk):
            continue
        try:
            _rank(stage, inputs)
        except Exception:
            if not paced:
                raise
            logger.exception("The table of stage %s could not be ranked.", stage.pk)


def _inputs(stages: Sequence[Stage]) -> list[str]:
    """A digest for each, in a few queries for all. Names are left out: readers put them in."""
    competitions = {stage.competition_id for stage in stages}
    settled = _grouped(
        Match.objects.filter(
            stage__in=stages, state__in=[Match.State.FINISHED, Match.State.CANCELLED]
        )
        .values_list("stage", "state")
        .annotate(Count("pk"))
        .order_by("stage", "state")
    )
    disqualified = _grouped(
        Entrant.objects.filter(competition__in=competitions)
        .exclude(disqualification="")
        .values_list("competition", "pk")
    )
    chosen = _grouped(
        Entry.objects.filter(entrant__competition__in=competitions, is_chosen=True).values_list(
            "entrant__competition", "pk"
        )
    )
    venues = _grouped(
        Venue.objects.filter(competition__in=competitions).values_list("competition", "pk")
    )

    def digest(stage: Stage) -> str:
        competition = stage.competition
        inputs = (
            (stage.definition, stage.slots, stage.edition, stage.state, stage.revision),
            settled[stage.pk],
            (competition.counting, competition.closed_at, competition.released_at),
            (disqualified[competition.pk], chosen[competition.pk], venues[competition.pk]),
        )
        return hashlib.sha256(repr(inputs).encode()).hexdigest()

    return [digest(stage) for stage in stages]


def _grouped(rows: QuerySet) -> dict[int, list[tuple]]:
    """By their first column."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[0]].append(row)
    return groups


def _rank(stage: Stage, inputs: str) -> None:
    """`inputs` were read first, so a change during the ranking is noticed the next time."""
    started_at, cpu_before = timezone.now(), time.thread_time()
    table = standings_of(stage, table_so_far(stage), name_venues=stage.competition.is_released)
    document = STANDINGS.dump_python(table, mode="json")
    rest = timedelta(seconds=REST_FACTOR * (time.thread_time() - cpu_before))
    with transaction.atomic():
        competition, now = locked(stage.competition), timezone.now()
        if stage.snapshots.filter(is_frozen=False, ranked_at__gt=started_at).exists():
            return  # another process has ranked it from newer results
        fields = {"inputs": inputs, "ranked_at": started_at, "rests_until": now + rest}
        stage.snapshots.update_or_create(is_frozen=False, defaults=fields | {"document": document})
        record_ranks(competition, stage, table, now)
