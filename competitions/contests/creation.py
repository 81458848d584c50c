"""New competitions, from a template."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from competitions.contests import audit, progress
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.permissions import User, can_create_competition, require
from competitions.contests.selectors import template_choices
from competitions.entries.closing import close
from competitions.entries.selectors import entries_in
from competitions.entries.services import add_baseline
from competitions.errors import Refused
from competitions.matches.planning import plan_exhibition
from simulation.errors import BadInput
from simulation.names import one_line
from simulation.registry import get_discipline
from simulation.scoring.template import Template


def create_competition(
    *,
    actor: User,
    discipline: str,
    template: str,
    title: str,
    slug: str,
    baselines: Sequence[str] = (),
    numbers: Mapping[str, int] | None = None,
    practice_stays_open: bool = False,
) -> Competition:
    require(can_create_competition(actor))
    choices = {(choice.discipline, choice.slug): choice for choice in template_choices()}
    if (discipline, template) not in choices:
        raise Refused(f"There is no template {template!r} for {discipline!r}.", field="template")
    samples = get_discipline(discipline).sample_names()
    if unknown := [name for name in baselines if name not in samples]:
        message = f"There is no sample {unknown[0]!r}. Choose from: {', '.join(samples)}."
        raise Refused(message, field="baselines")
    competition = Competition(
        slug=slug.strip().lower(),
        title=one_line(title),
        discipline=discipline,
        owner=actor,
        practice_stays_open=practice_stays_open,
    )
    adjusted = _adjusted(choices[discipline, template].template, numbers or {})
    venues = _prepare(competition, adjusted)
    _save(competition, adjusted, venues, baselines)
    return competition


def create_demos(*, numbers: Mapping[str, int] | None = None) -> list[Competition]:
    """Create the demos that templates offer and the site lacks. Workers do the rest."""
    demos = []
    for choice in template_choices():
        template = _adjusted(choice.template, numbers or {})
        if not template.demo or Competition.objects.filter(slug=choice.slug).exists():
            continue
        demo = Competition(
            slug=choice.slug,
            title=template.demo.title,
            discipline=choice.discipline,
            is_demo=True,
            practice_stays_open=True,
        )
        venues = _prepare(demo, template)
        with transaction.atomic():
            _save(demo, template, venues, choice.baselines)
            close(demo, actor=None)
            demo.refresh_from_db()
            field = entries_in(demo).order_by("pk").values_list("pk", flat=True)
            plan_exhibition(demo, list(field), template.demo.exhibition_rules)
            progress.advance_demo(demo)
        demo.refresh_from_db()
        demos.append(demo)
    return demos


def _adjusted(template: Template, numbers: Mapping[str, int]) -> Template:
    for name, value in numbers.items():
        try:
            template = template.adjusted(name, value)
        except BadInput as error:
            raise Refused(str(error), field=name) from error
    return template


def _prepare(competition: Competition, template: Template) -> list[Venue]:
    """Check an unsaved competition and make its venues: the slow part, which needs no lock."""
    competition.description, competition.venue_noun = template.description, template.venue_noun
    try:
        competition.clean_fields(exclude=["owner", "closed_at", "released_at"])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refused(messages[0], field=field) from error
    discipline = get_discipline(competition.discipline)
    shipped = discipline.venue_names()[: max(1, template.venue_count(ranked=False))]
    seeds = [competition.seed_for("venue", n) for n in range(template.venue_count(ranked=True))]
    return [
        competition.new_venue(venue, is_hidden=is_hidden, index=index)
        for is_hidden, venues in (
            (False, map(discipline.load_venue, shipped)),
            (True, map(discipline.generate_venue, seeds)),
        )
        for index, venue in enumerate(venues)
    ]


@transaction.atomic
def _save(
    competition: Competition, template: Template, venues: list[Venue], baselines: Sequence[str]
) -> None:
    try:
        competition.save()
    except IntegrityError as error:
        raise Refused(f"The address {competition.slug!r} is taken.", field="slug") from error
    audit.record(competition.owner, competition, "Created the competition")
    Venue.objects.bulk_create(venues)
    Stage.objects.bulk_create(
        Stage(
            competition=competition,
            index=index,
            key=spec.key,
            definition=asdict(spec),
            slots=[[spec.ranked, number] for number in range(spec.venue_count)],
            state=Stage.State.WAITING if spec.ranked else Stage.State.OPEN,
        )
        for index, spec in enumerate(template.stages)
    )
    for sample in dict.fromkeys(baselines):
        add_baseline(competition=competition, sample=sample)
