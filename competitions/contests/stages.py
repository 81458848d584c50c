"""Adding, editing, reordering and removing the stages that have not started.

Practice stays first, and on public venues: checks and starter kits rely on that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import F

from competitions.contests import audit, baselines
from competitions.contests.deletion import delete_files_of
from competitions.contests.estimates import typical_ticks
from competitions.contests.fields import expected_field_size, previous_stage
from competitions.contests.locks import locked, locked_stage
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.optima import require_optimum
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.venues import require_same_task
from competitions.contests.zones import check_moment, require_future, written
from competitions.entries.counting import restart_practice
from competitions.entries.models import Entry
from competitions.errors import Refused
from competitions.matches.limits import checked_limits
from competitions.matches.models import Match
from simulation.names import one_line, plural
from simulation.registry import get_discipline
from simulation.scoring.kinds import KINDS
from simulation.scoring.stage import SETTINGS, BadSetting
from simulation.scoring.template import StageSpec

MAX_STAGES = 12
MAX_TITLE = 80
MAX_TICKS = 500_000  # a worker holds a match's whole replay in memory
USUAL_POINTS = (10, 8, 6, 5, 4)
# What an organizer decides about a stage, each with its name in the audit log.
DESIGN = {
    "title": "title",
    "kind": "kind",
    "venues": "venues",  # their ids, in playing order
    "repeats": "repeats",
    "rules": "rules",
    "limits": "limits",
    "field_size": "cut",
    "baselines": "baselines",
    "starts_at": "start time",
} | {name: setting.label.lower() for name, setting in SETTINGS.items()}
_PLAY = {"kind", "venues", "repeats", "rules", "limits", "opponents"}  # what practice depends on


def add_stage(*, actor: User, competition: Competition, **design: Any) -> Stage:
    """A ranked one, after the others. Takes any of `DESIGN`; the rest is as in `draft_stage`."""
    require(can_manage(actor, competition))
    _require_optimum(draft_stage(competition), design)
    with transaction.atomic():
        competition = locked(competition)
        if reason := why_not_add(competition):
            raise Refused(reason)
        stage = draft_stage(competition)
        _redesign(stage, design)
        audit.record(actor, competition, f"Added the stage {stage}")
    return stage


def edit_stage(*, actor: User, stage: Stage, **design: Any) -> Stage:
    """Takes any of `DESIGN`. A change to what practice plays starts it again."""
    require(can_manage(actor, stage.competition))
    _require_optimum(stage, design)
    return _edit(actor, stage, design)


@transaction.atomic
def _edit(actor: User, stage: Stage, design: Mapping[str, Any]) -> Stage:
    stage = _changeable(stage)
    title, before, yardstick = stage.title, design_of(stage), stage.yardstick
    _redesign(stage, design)
    after = design_of(stage)
    if changed := [name for name in DESIGN if before[name] != after[name]]:
        news = "; ".join(f"{DESIGN[name]} to {_shown(stage, name, after)}" for name in changed)
        audit.record(actor, stage.competition, f"Changed {title}: {news}")
    if not stage.is_ranked and (_PLAY.intersection(changed) or stage.yardstick != yardstick):
        restart_practice(stage.competition)
    return stage


@transaction.atomic
def move_stage(*, actor: User, stage: Stage, index: int) -> str:
    """To that place among the stages. Gives news of what else that changed, if anything."""
    require(can_manage(actor, stage.competition))
    stage = _changeable(stage)
    stages = list(stage.competition.stages.all())
    if index == stage.index:
        return ""
    if not 0 <= index < len(stages) or not (is_movable(stage) and is_movable(stages[index])):
        raise Refused("Practice and the stages that have started keep their places.")
    stages.insert(index, stages.pop(stage.index))
    audit.record(actor, stage.competition, f"Moved {stage} to follow {stages[index - 1]}")
    return _arrange(actor, stage.competition, stages)


@transaction.atomic
def remove_stage(*, actor: User, stage: Stage) -> str:
    """Gives news of what else that changed, if anything."""
    require(can_manage(actor, stage.competition))
    stage = _changeable(stage)
    competition = stage.competition
    if not stage.is_ranked:
        raise Refused("Practice cannot be removed, because uploads are checked under its rules.")
    played = Match.objects.filter(former_stage=stage)
    if played.exists() and competition.publications.exists():
        raise Refused(f"{stage} cannot be removed: a publication may lead to its earlier matches.")
    played.update(former_stage=None)
    delete_files_of(Entry.objects.none(), Match.objects.filter(rejudge__stage=stage))
    audit.record(actor, competition, f"Removed the stage {stage}")
    stage.delete()
    return _arrange(actor, competition, list(competition.stages.all()))


def draft_stage(competition: Competition) -> Stage:
    """The next stage, not yet saved: practice's format, on the hidden venues if it has any."""
    stages = list(competition.stages.all())
    keys = {stage.key for stage in stages}
    number = next(number for number in count(len(stages)) if f"stage-{number}" not in keys)
    discipline, practice = get_discipline(competition.discipline), stages[0].spec
    hidden = competition.venues.filter(is_hidden=True, task=practice.task)
    slots = [[True, index] for index in hidden.values_list("index", flat=True)]
    slots = slots or list(stages[0].slots)
    usual = discipline.rules({})
    spec = replace(
        practice,
        # A default that is spelled out would stay when another rule should replace it.
        rules={name: value for name, value in practice.rules.items() if value != usual[name]},
        key=f"stage-{number}",
        title=f"Stage {number}",
        ranked=True,
        venue_count=len(slots),
        points=USUAL_POINTS,
        grid_size=min(StageSpec.grid_size, discipline.max_seats),
        baselines=None,
        uploaded_baselines=None,
    )
    return Stage(
        competition=competition,
        index=len(stages),
        key=spec.key,
        definition=asdict(spec),
        slots=slots,
        state=Stage.State.WAITING,
    )


def design_of(stage: Stage) -> dict[str, Any]:
    """Its value for each of `DESIGN`."""
    return {name: value for name, value in asdict(stage.spec).items() if name in DESIGN} | {
        "venues": [venue.pk for venue in stage.venues()],
        "baselines": baselines.baselines_in(stage),
        "starts_at": stage.starts_at,
    }


def is_movable(stage: Stage) -> bool:
    return stage.state == Stage.State.WAITING


def why_not_add(competition: Competition) -> str:
    if competition.is_demo:
        return "The demo keeps its own stages."
    if competition.stages.count() >= MAX_STAGES:
        return f"A competition can have {MAX_STAGES} stages."
    return ""


def why_not_edit(stage: Stage) -> str:
    if stage.competition.is_demo:
        return "The demo keeps its own stages."
    if not stage.is_ranked:
        return "Practice has ended." if stage.competition.practice_has_ended else ""
    return "" if is_movable(stage) else f"{stage} has started. To change it, cancel it first."


def _changeable(stage: Stage) -> Stage:
    stage = locked_stage(stage)
    if reason := why_not_edit(stage):
        raise Refused(reason)
    return stage


def _require_optimum(stage: Stage, design: Mapping[str, Any]) -> None:
    competition = stage.competition
    venues = (
        venue.load()
        for venue in competition.venues.defer("document")
        if (
            venue.pk in design["venues"]
            if "venues" in design
            else [venue.is_hidden, venue.index] in stage.slots
        )
    )
    require_optimum(competition, venues, design.get("rules", stage.spec.rules), "rules")


def _redesign(stage: Stage, design: Mapping[str, Any]) -> None:
    if unknown := design.keys() - DESIGN.keys():
        raise Refused(f"A stage has no {min(unknown)!r}. Choose from: {', '.join(DESIGN)}.")
    design = dict(design)
    if "starts_at" in design:
        _set_start(stage, design.pop("starts_at"))
    if "venues" in design:
        venues = _chosen_venues(stage, design.pop("venues"))
        stage.slots = [[venue.is_hidden, venue.index] for venue in venues]
        design["task"] = venues[0].task if venues else stage.spec.task
    if "baselines" in design:
        baselines.choose_baselines(stage, design.pop("baselines"))
    stage.redefine(**design, venue_count=len(stage.slots))
    stage.redefine(title=_title(stage), limits=checked_limits(stage.spec.limits))
    _check(stage)
    _settle_rules(stage)
    stage.save()
    baselines.enter_samples(stage)


def _set_start(stage: Stage, moment: datetime | None) -> None:
    if moment and moment != stage.starts_at:
        check_moment(moment, field="starts_at")
        if not stage.is_ranked:
            raise Refused("Practice starts with the first upload.", field="starts_at")
        require_future(moment, stage.competition.time_zone, field="starts_at")
    stage.starts_at = moment


def _chosen_venues(stage: Stage, ids: Sequence[int]) -> list[Venue]:
    noun = stage.competition.venue_noun
    venues = {venue.pk: venue for venue in stage.competition.venues.defer("document")}
    if not venues.keys() >= set(ids):
        raise Refused(f"Choose among this competition's present {plural(noun)}.", field="venues")
    if not stage.is_ranked and any(venues[pk].is_hidden for pk in ids):
        raise Refused(f"Practice would give a hidden {noun} away.", field="venues")
    chosen = [venues[pk] for pk in dict.fromkeys(ids)]
    for venue in chosen[1:]:
        require_same_task(venue, chosen[0], field="venues")
    return chosen


def _title(stage: Stage) -> str:
    title = one_line(stage.title)
    if not 0 < len(title) <= MAX_TITLE:
        raise Refused(f"Give a title of at most {MAX_TITLE} characters.", field="title")
    others = stage.competition.stages.exclude(key=stage.key)
    if any(other.title.casefold() == title.casefold() for other in others):
        raise Refused("Another stage has this title.", field="title")
    return title


def _check(stage: Stage) -> None:
    spec, competition = stage.spec, stage.competition
    if spec.kind not in KINDS:
        raise Refused(f"Choose one of: {', '.join(KINDS)}.", field="kind")
    if not stage.slots:
        raise Refused(f"Choose at least one {competition.venue_noun}.", field="venues")
    if spec.field_size is not None and not previous_stage(stage):
        raise Refused("A cut needs a ranked stage before this one.", field="field_size")
    try:
        stage.kind.check(spec, get_discipline(competition.discipline), expected_field_size(stage))
    except BadSetting as error:
        raise Refused(str(error), field=error.field) from error


def _settle_rules(stage: Stage) -> None:
    """Keep those that were given, converted to their own types."""
    rules = get_discipline(stage.competition.discipline).rules(stage.spec.rules)
    given = [name for name, value in stage.spec.rules.items() if value is not None]
    stage.redefine(rules={name: rules[name] for name in given})
    stage.redefine(timed=stage.spec.settled().timed)
    ticks = max(typical_ticks(stage, venue) for venue in stage.venues())
    if ticks > MAX_TICKS:
        message = f"A match would last about {ticks:,} ticks, and the site allows {MAX_TICKS:,}."
        raise Refused(message, field="rules")


def _arrange(actor: User, competition: Competition, stages: Sequence[Stage]) -> str:
    # Out of the way first, because no two may share an index even for a moment.
    competition.stages.update(index=F("index") + MAX_STAGES)
    for index, stage in enumerate(stages):
        Stage.objects.filter(pk=stage.pk).update(index=index)
    first = next((stage for stage in stages if stage.is_ranked), None)
    if not first or not is_movable(first) or first.spec.field_size is None:
        return ""
    news = f"Dropped the cut of {first.spec.field_size} from {first}, which now comes first"
    first.redefine(field_size=None)
    first.save(update_fields=["definition"])
    audit.record(actor, competition, news)
    return f"{news}."


def _shown(stage: Stage, name: str, design: Mapping[str, Any]) -> str:
    value = stage.venues() if name == "venues" else design[name]
    match value:
        case datetime():
            return written(value, stage.competition.time_zone)
        case dict():
            return ", ".join(f"{key} {each}" for key, each in value.items()) or "the defaults"
        case list() | tuple():
            return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)
