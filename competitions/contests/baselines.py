"""Controllers to measure against: the discipline's samples, and an organizer's own."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from competitions.contests import audit
from competitions.contests.deletion import delete_files_of
from competitions.contests.fields import previous_stage
from competitions.contests.locks import organizing
from competitions.contests.models import Competition, Entrant, Stage
from competitions.contests.permissions import User
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in
from competitions.entries.services import add_baseline, add_uploaded_baseline
from competitions.errors import Refused
from competitions.matches.models import Match
from competitions.matches.planning import plan_practice
from competitions.matches.withdrawal import cancel_unfinished, detach
from competitions.teams.aliases import Aliases
from simulation.registry import get_discipline
from simulation.samples import SAMPLE_PREFIX
from simulation.schooling.rules import MODES, mode_of
from simulation.scoring.stage import StageKind

MAX_BASELINES = 30


@transaction.atomic
def upload_baseline(
    *,
    actor: User,
    competition: Competition,
    name: str,
    filename: str,
    data: bytes,
    class_name: str = "",
) -> Entry:
    """It is checked, practises and enters the first ranked stage, as a team's upload does."""
    competition = organizing(actor, competition)
    if reason := why_not_upload(competition):
        raise Refused(reason)
    # A stage names samples and uploaded baselines in one list.
    samples = get_discipline(competition.discipline).all_sample_names()
    taken = [*competition.entrants.values_list("name", flat=True), *samples]
    name = Aliases(taken, for_baseline=True).claim(name)
    entry = add_uploaded_baseline(
        competition=competition, name=name, filename=filename, data=data, class_name=class_name
    )
    first = competition.ranked_stages.first()
    if first and (chosen := first.spec.uploaded_baselines) is not None:
        first.redefine(uploaded_baselines=[*chosen, name])
        first.save(update_fields=["definition"])
    audit.record(actor, competition, f"Added the baseline {name}")
    return entry


@transaction.atomic
def remove_baseline(*, actor: User, competition: Competition, name: str) -> None:
    """With its practice runs. One that has met others, or played a ranked stage, must stay."""
    competition = organizing(actor, competition)
    entries = baseline_entries(competition).filter(entrant__name=name)
    if not entries.exists():
        raise Refused("There is no such baseline.")
    played = Match.objects.filter(seats__entry__in=entries)
    has_started = competition.stages.filter(started_at__isnull=False).exists()
    if has_started or played.exclude(kind__in=[Match.Kind.CHECK, Match.Kind.PRACTICE]).exists():
        raise Refused(
            f"{name} must stay once a ranked stage has started, or it has been in a rehearsal or a "
            "challenge. Disqualify it to take it out of the tables."
        )
    for stage in competition.stages.all():
        if samples := stage.spec.baselines:
            stage.redefine(
                baselines=[sample for sample in samples if SAMPLE_PREFIX + sample != name]
            )
        if uploaded := stage.spec.uploaded_baselines:
            stage.redefine(uploaded_baselines=[other for other in uploaded if other != name])
        stage.save(update_fields=["definition"])
    delete_files_of(entries, played)
    played.delete()
    Entrant.objects.filter(competition=competition, name=name).delete()
    audit.record(actor, competition, f"Removed the baseline {name}")


def baseline_entries(competition: Competition) -> QuerySet[Entry]:
    baselines = entries_in(competition).filter(entrant__is_baseline=True)
    return baselines.select_related("entrant").order_by("pk")


def why_not_upload(competition: Competition) -> str:
    if competition.is_demo:
        return "The demo keeps its own baselines."
    if any(s.started_at and not s.kind.is_continuous for s in competition.stages.all()):
        return "A ranked stage has started, so no baseline can join it."
    if baseline_entries(competition).count() >= MAX_BASELINES:
        return f"A competition can have {MAX_BASELINES} baselines."
    return ""


def sample_baselines(competition: Competition) -> list[str]:
    samples = competition.entrants.filter(is_baseline=True, name__startswith=SAMPLE_PREFIX)
    return [name.removeprefix(SAMPLE_PREFIX) for name in samples.values_list("name", flat=True)]


def choices_for(stage: Stage, kind: StageKind) -> list[str]:
    """The names of the samples for such a stage, and of the uploaded baselines, which always
    practise."""
    discipline = get_discipline(stage.competition.discipline)
    samples = discipline.sample_names()
    if kind.has_lessons:
        samples = [name for mode in MODES for name in discipline.samples_for({"learning": mode})]
    return [*samples, *(_uploaded(stage.competition) if stage.is_ranked else ())]


def baselines_in(stage: Stage) -> list[str]:
    """Those of its choices that play it whatever the cut."""
    return [*_samples_in(stage), *_uploaded_in(stage)]


def _uploaded(competition: Competition) -> list[str]:
    baselines = competition.entrants.filter(is_baseline=True)
    return list(baselines.exclude(name__startswith=SAMPLE_PREFIX).values_list("name", flat=True))


def _uploaded_in(stage: Stage) -> list[str]:
    if stage.spec.uploaded_baselines is not None:
        return sorted(stage.spec.uploaded_baselines)
    is_first = stage.is_ranked and not previous_stage(stage)
    return sorted(_uploaded(stage.competition)) if is_first else []


def _samples_in(stage: Stage) -> list[str]:
    if stage.spec.baselines is not None:
        return sorted(stage.spec.baselines)
    return [] if previous_stage(stage) else sorted(sample_baselines(stage.competition))


def check_samples(discipline: str, samples: Sequence[str]) -> None:
    known = get_discipline(discipline).all_sample_names()
    if unknown := [name for name in samples if name not in known]:
        message = f"There is no sample {unknown[0]!r}. Choose from: {', '.join(known)}."
        raise Refused(message, field="baselines")


def check_samples_suit(discipline: str, samples: Sequence[str], rules: Mapping[str, Any]) -> None:
    chosen = get_discipline(discipline)
    unsuited = set(chosen.all_sample_names()) - set(chosen.samples_for(rules))
    if names := ", ".join(sorted(unsuited.intersection(samples))):
        cause = "These rules lack sensors that some baselines need"
        if mode := mode_of(rules):
            cause = f"Some baselines are not for learning by {mode}"
        elif set(samples).intersection(chosen.learner_names()):
            cause = "Some baselines are only for learning"
        message = f"{cause}. Leave out: {names}."
        raise Refused(message, field="baselines")


def choose_baselines(stage: Stage, names: Sequence[str]) -> None:
    """For this stage alone, which is not saved. Hold the competition's lock."""
    uploaded = set(names).intersection(_uploaded(stage.competition) if stage.is_ranked else ())
    if uploaded != set(_uploaded_in(stage)):
        stage.redefine(uploaded_baselines=sorted(uploaded))
    samples = [name for name in names if name not in uploaded]
    check_samples(stage.competition.discipline, samples)
    if set(samples) == set(_samples_in(stage)):
        return
    # A stage that has never chosen takes all there are, and would take these too.
    for other in stage.competition.stages.exclude(state=Stage.State.FINISHED):
        other.redefine(baselines=_samples_in(other))
        other.save(update_fields=["definition"])
    stage.redefine(baselines=sorted(set(samples)))


def enter_samples(stage: Stage) -> None:
    """Make entrants of the samples that a saved stage names, and keep practice to its own."""
    competition = stage.competition
    check_samples_suit(competition.discipline, _samples_in(stage), stage.spec.rules)
    if not stage.is_ranked:
        for entry in baseline_entries(competition).filter(entrant__name__startswith=SAMPLE_PREFIX):
            runs = stage.matches.filter(seats__entry=entry)
            if stage.spec.leaves_out(entry.entrant.name):
                cancel_unfinished(runs)
                detach(runs)
            elif not runs.exists():
                plan_practice(entry)
    for sample in sorted(set(_samples_in(stage)) - set(sample_baselines(competition))):
        add_baseline(competition=competition, sample=sample)
