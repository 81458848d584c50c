"""New competitions: from a template, blank, or as a copy of another."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import IntegrityError, transaction

from competitions.contests import audit, progress
from competitions.contests.baselines import check_samples, check_samples_suit, sample_baselines
from competitions.contests.configuration import SETTINGS, configure
from competitions.contests.locks import locked, locked_accounts
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.permissions import User, can_create_competition, can_manage, require
from competitions.contests.selectors import TemplateChoice, template_choices
from competitions.contests.venues import unseen
from competitions.entries.closing import close
from competitions.entries.selectors import entries_in
from competitions.entries.services import add_baseline
from competitions.errors import Refused
from competitions.matches.planning import plan_exhibition
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.scoring.template import StageSpec, Template

BLANK = "blank"


@dataclass(frozen=True)
class _Parts:
    """All of a competition, not yet saved. Making them is slow, and needs no lock."""

    competition: Competition
    venues: list[Venue]
    stages: list[tuple[StageSpec, list[Any]]]  # each with its slots
    baselines: Sequence[str]


def starting_points() -> list[TemplateChoice]:
    """Each template, and for each discipline a blank one that has only practice."""
    choices = template_choices()
    firsts = {choice.discipline: choice for choice in reversed(choices)}
    return choices + [
        replace(choice, slug=BLANK, template=_blank(choice)) for choice in firsts.values()
    ]


def create_competition(
    *,
    actor: User,
    discipline: str,
    template: str,
    title: str,
    slug: str,
    baselines: Sequence[str] = (),
    numbers: Mapping[str, int] | None = None,
    **settings: Any,
) -> Competition:
    """`settings` are any of `configuration.SETTINGS`, and hold from the first moment."""
    require(can_create_competition(actor))
    choices = {(choice.discipline, choice.slug): choice for choice in starting_points()}
    if (discipline, template) not in choices:
        raise Refused(f"There is no template {template!r} for {discipline!r}.", field="template")
    check_samples(discipline, baselines)
    adjusted = _adjusted(choices[discipline, template].template, numbers or {})
    check_samples_suit(discipline, baselines, adjusted.stages[0].rules)
    competition = Competition(slug=slug.strip().lower(), discipline=discipline, owner=actor)
    description = "" if template == BLANK else adjusted.description
    configure(competition, {"title": title, "description": description} | settings)
    _save(_from_template(competition, adjusted, baselines), "Created the competition")
    return competition


def clone_competition(
    *, actor: User, competition: Competition, title: str, slug: str, **settings: Any
) -> Competition:
    """Its settings, stages, venues and sample baselines, without its dates, people or secret."""
    require(can_create_competition(actor) and can_manage(actor, competition))
    clone = Competition(
        slug=slug.strip().lower(),
        discipline=competition.discipline,
        venue_noun=competition.venue_noun,
        owner=actor,
    )
    copied = {name: getattr(competition, name) for name in SETTINGS}
    configure(clone, copied | {"title": title, "opens_at": None, "closes_at": None} | settings)
    with transaction.atomic():
        original = locked(competition)
        venues, stages = list(original.venues.all()), list(original.stages.all())
        baselines = sample_baselines(original)
    parts = _Parts(
        clone,
        [_cloned_venue(clone, venue) for venue in venues],
        [(replace(stage.spec, uploaded_baselines=None), stage.slots) for stage in stages],
        baselines,
    )
    _save(parts, f"Created the competition as a clone of {competition}")
    return clone


def is_copied(venue: Venue) -> bool:
    """Whether a clone gets this venue, and not a newly generated one in its place. A hidden one
    is copied only if an organizer chose it and entrants have not seen it."""
    is_chosen = venue.origin in (Venue.Origin.UPLOADED, Venue.Origin.BUILT_IN)
    return not venue.is_hidden or (is_chosen and not venue.competition.is_released)


def create_demos(*, numbers: Mapping[str, int] | None = None) -> list[Competition]:
    """Create the demos that templates offer and the site lacks. Workers do the rest."""
    demos = []
    for choice in template_choices():
        if not choice.template.demo or Competition.objects.filter(slug=choice.slug).exists():
            continue
        demo = Competition(
            slug=choice.slug,
            title=choice.template.demo.title,
            description=choice.template.description,
            discipline=choice.discipline,
            is_demo=True,
            practice_stays_open=True,
        )
        template = _adjusted(choice.template, numbers or {})
        parts = _from_template(demo, template, choice.template.demo.samples)
        with transaction.atomic():
            _save(parts, "Created the competition")
            close(demo, actor=None)
            demo.refresh_from_db()
            field = entries_in(demo).order_by("pk").values_list("pk", flat=True)
            plan_exhibition(demo, list(field), choice.template.demo.exhibition_rules)
            progress.advance_demo(demo)
        demo.refresh_from_db()
        demos.append(demo)
    return demos


def _blank(choice: TemplateChoice) -> Template:
    template, noun = choice.template, get_discipline(choice.discipline).venue_noun
    return Template(
        title="Blank",
        description=f"Only practice, and one hidden {noun}. You add the ranked stages.",
        stages=template.stages[:1],
        practice_venues=template.practice_venues,
    )


def _adjusted(template: Template, numbers: Mapping[str, int]) -> Template:
    for name, value in numbers.items():
        try:
            template = template.adjusted(name, value)
        except BadInput as error:
            raise Refused(str(error), field=name) from error
    return template


def _from_template(
    competition: Competition, template: Template, baselines: Sequence[str]
) -> _Parts:
    discipline = get_discipline(competition.discipline)
    competition.venue_noun = discipline.venue_noun
    names = template.practice_venues or discipline.venue_names()
    shipped = names[: template.venue_count(ranked=False)]
    generate = discipline.task(template.stages[0].task).generate_venue
    hidden_count = max(1, template.venue_count(ranked=True)) if template.hides_venues else 0
    seeds = [competition.seed_for("venue", number) for number in range(hidden_count)]
    venues = [
        competition.new_venue(venue, is_hidden=is_hidden, index=index, origin=origin)
        for is_hidden, origin, documents in (
            (False, Venue.Origin.BUILT_IN, map(discipline.load_venue, shipped)),
            (True, Venue.Origin.GENERATED, map(generate, seeds)),
        )
        for index, venue in enumerate(documents)
    ]
    stages = [
        (
            spec,
            [[spec.ranked and template.hides_venues, number] for number in range(spec.venue_count)],
        )
        for spec in template.stages
    ]
    return _Parts(competition, venues, stages, baselines)


def _cloned_venue(clone: Competition, venue: Venue) -> Venue:
    document, origin = (
        (venue.load(), venue.origin)
        if is_copied(venue)
        else (unseen(clone, venue.task), Venue.Origin.GENERATED)
    )
    return clone.new_venue(document, is_hidden=venue.is_hidden, index=venue.index, origin=origin)


@transaction.atomic
def _save(parts: _Parts, action: str) -> None:
    competition = parts.competition
    if competition.owner:
        require(can_create_competition(*locked_accounts(competition.owner)))
    try:
        competition.save()
    except IntegrityError as error:
        raise Refused(f"The address {competition.slug!r} is taken.", field="slug") from error
    audit.record(competition.owner, competition, action)
    Venue.objects.bulk_create(parts.venues)
    Stage.objects.bulk_create(
        Stage(
            competition=competition,
            index=index,
            key=spec.key,
            definition=asdict(spec.settled()),
            slots=slots,
            state=Stage.State.WAITING if spec.ranked else Stage.State.OPEN,
        )
        for index, (spec, slots) in enumerate(parts.stages)
    )
    for sample in dict.fromkeys(parts.baselines):
        add_baseline(competition=competition, sample=sample)
