"""Who plays a stage."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from competitions.contests.models import Stage
from competitions.entries.counting import counting_entries
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in
from competitions.shows.holds import hold_on
from simulation.samples import SAMPLE_PREFIX
from simulation.scoring.stage import cut


def previous_stage(stage: Stage) -> Stage | None:
    """The ranked stage before this one."""
    return stage.competition.ranked_stages.filter(index__lt=stage.index).last()


def takes_newcomers(stage: Stage) -> bool:
    """A ladder that comes first runs while entries are open."""
    return stage.kind.is_continuous and not previous_stage(stage)


def field_for(stage: Stage) -> list[int]:
    """The ids of the entries that would play it if it started now, best seeded first."""
    if previous := previous_stage(stage):
        return field_after(previous, [row["competitor"] for row in previous.table or []], stage)
    counting, is_sample = (
        counting_entries(stage.competition),
        Q(entrant__name__startswith=SAMPLE_PREFIX),
    )
    if stage.spec.baselines is not None:
        counting = counting.exclude(is_sample, entrant__is_baseline=True)
    if stage.spec.uploaded_baselines is not None:
        counting = counting.exclude(~is_sample, entrant__is_baseline=True)
    return cut(stage.spec, _ids(counting), guests_of(stage))


def field_after(previous: Stage, ranking: Sequence[int], stage: Stage) -> list[int]:
    """If `previous` ranks these entries."""
    if previous.kind.is_continuous:
        # It may have ended before entries closed, so it seeds teams and not their versions.
        teams = dict(entries_in(stage.competition).values_list("pk", "entrant"))
        counting = counting_entries(stage.competition)
        versions = dict(counting.values_list("entrant", "pk"))
        seeded = [versions[teams[pk]] for pk in ranking if teams[pk] in versions]
        ranking = list(dict.fromkeys([*seeded, *_ids(counting.filter(entrant__is_baseline=False))]))
    return cut(stage.spec, ranking, guests_of(stage))


def guests_of(stage: Stage) -> list[int]:
    """The entries of the baselines that it names."""
    return _ids(baselines_of(stage).filter(entrant__name__in=stage.spec.guests))


def baselines_of(stage: Stage) -> QuerySet[Entry]:
    """All its competition's."""
    return counting_entries(stage.competition).filter(entrant__is_baseline=True).order_by("pk")


def expected_field_size(stage: Stage, previous_size: int | None = None) -> int:
    """If entries closed now. It takes a named baseline to miss the cut.

    `previous_size` is this for the stage before, if the caller has it.
    """
    previous = previous_stage(stage)
    # Whether a baseline has made the cut is a result.
    is_secret = bool(previous and hold_on(stage.competition).covers(previous))
    if stage.started_at and not is_secret:
        return len(stage.attendance.present(stage.field))
    if not previous or (previous.state == Stage.State.FINISHED and not is_secret):
        return len(field_for(stage))
    size = expected_field_size(previous) if previous_size is None else previous_size
    guests = set(guests_of(stage))
    newcomers = guests - set(guests_of(previous))
    return min(size + len(newcomers), (stage.spec.field_size or size) + len(guests))


def _ids(entries: QuerySet[Entry]) -> list[int]:
    return list(entries.order_by("pk").values_list("pk", flat=True))
