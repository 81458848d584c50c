"""The stage editor."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from competitions.contests import stages
from competitions.contests.baselines import baselines_in
from competitions.contests.cautions import cautions
from competitions.contests.estimates import Estimate, estimate_for, estimates_for
from competitions.contests.models import Competition, Stage
from racecraft.pages.forms import posted
from racecraft.pages.stage_form import StageForm
from racecraft.pages.views.common import (
    found,
    managed_competition,
    render_in,
    reporting_refusal,
    require_safe_or_POST,
)
from simulation.registry import get_discipline
from simulation.scoring.kinds import KINDS
from simulation.scoring.stage import StageKind


@dataclass(frozen=True)
class Card:
    stage: Stage
    baselines: list[str]
    estimate: Estimate | None
    cautions: list[str]
    why_fixed: str
    moves: list[tuple[str, int]]  # a word, and the index that it leads to


@require_safe
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    estimates = estimates_for(competition)
    movable = {stage.index for stage in competition.stages.all() if stages.is_movable(stage)}
    cards = [
        Card(
            stage,
            baselines_in(stage),
            estimates.get(stage.pk),
            cautions(stage),
            stages.why_not_edit(stage),
            moves=[
                (word, index)
                for word, index in (("Earlier", stage.index - 1), ("Later", stage.index + 1))
                if {stage.index, index} <= movable
            ],
        )
        for stage in competition.stages.all()
    ]
    why_full = stages.why_not_add(competition)
    return render_in(
        request,
        competition,
        "stages",
        cards=cards,
        kinds=_kinds_for(competition),
        why_full=why_full,
    )


@require_safe_or_POST
@login_required
def add(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    form = _form(request, stages.draft_stage(competition))
    if form.is_valid():
        with form.showing_refusal():
            stage = stages.add_stage(actor=request.user, competition=competition, **form.design())
            messages.success(request, f"{stage} is added.")
            return redirect("control_stages", slug)
    return _editor(request, form, stages.why_not_add(competition))


@require_safe_or_POST
@login_required
def edit(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    form = _form(request, _stage(request, slug, key))
    if form.is_valid():
        with form.showing_refusal():
            stage = stages.edit_stage(actor=request.user, stage=form.stage, **form.design())
            messages.success(request, f"{stage} is saved.")
            return redirect("control_stages", slug)
    return _editor(request, form, stages.why_not_edit(form.stage))


@require_POST
@login_required
def move(request: HttpRequest, slug: str, key: str, index: int) -> HttpResponse:
    stage = _stage(request, slug, key)
    with reporting_refusal(request):
        news = stages.move_stage(actor=request.user, stage=stage, index=index)
        messages.success(request, f"{stage} is moved. {news}")
    return redirect("control_stages", slug)


@require_safe_or_POST
@login_required
def remove(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    stage = _stage(request, slug, key)
    if request.method != "POST":
        return render_in(request, stage.competition, "confirm_stage_removal", stage=stage)
    with reporting_refusal(request):
        news = stages.remove_stage(actor=request.user, stage=stage)
        messages.success(request, f"{stage} is removed. {news}")
    return redirect("control_stages", slug)


def _kinds_for(competition: Competition) -> dict[str, StageKind]:
    """Those that suit any of its venues."""
    discipline = get_discipline(competition.discipline)
    tasks = [discipline.task(name) for name in competition.venues.values_list("task", flat=True)]
    return {key: kind for key, kind in KINDS.items() if not all(map(kind.why_unfit, tasks))}


def _stage(request: HttpRequest, slug: str, key: str) -> Stage:
    return get_object_or_404(managed_competition(request, slug).stages, key=key)


def _form(request: HttpRequest, stage: Stage) -> StageForm:
    kind = request.GET.get("kind", stage.spec.kind)
    found(KINDS.get(kind))
    return StageForm(stage, kind, posted(request))


def _editor(request: HttpRequest, form: StageForm, obstacle: str) -> HttpResponse:
    stage = form.stage
    return render_in(
        request,
        stage.competition,
        "stage",
        form.status,
        form=form,
        stage=stage,
        obstacle=obstacle,
        kinds={
            key: kind
            for key, kind in _kinds_for(stage.competition).items()
            if stage.is_ranked or kind.can_practise
        },
        estimate=estimate_for(stage),
    )
