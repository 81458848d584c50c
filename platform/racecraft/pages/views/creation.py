"""Creating a competition, from a template or as a clone, and deleting one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from competitions.contests.creation import (
    clone_competition,
    create_competition,
    is_copied,
    starting_points,
)
from competitions.contests.deletion import delete_competition, why_not_delete
from competitions.contests.models import Competition
from competitions.contests.organizers import is_owner
from competitions.contests.permissions import can_create_competition, managed_by, require
from racecraft.pages.forms import CloneForm, DeletionForm, TemplateForm, posted
from racecraft.pages.views.common import found, managed_competition, render_in, require_safe_or_POST
from simulation.registry import MAIN_DISCIPLINE, discipline_names, get_discipline

CLONABLE_SHOWN = 10


@require_safe_or_POST
@login_required
def create(request: HttpRequest) -> HttpResponse:
    require(can_create_competition(request.user))
    discipline = request.GET.get("discipline", MAIN_DISCIPLINE)
    choices = {each.slug: each for each in starting_points() if each.discipline == discipline}
    choice = found(choices.get(request.GET.get("template", next(iter(choices), ""))))
    form = TemplateForm(choice, posted(request))
    if form.is_valid():
        with form.showing_refusal():
            return _welcome(request, create_competition(actor=request.user, **form.arguments()))
    context = {
        "form": form,
        "choice": choice,
        "choices": choices.values(),
        "disciplines": map(get_discipline, discipline_names()),
        "clonable": managed_by(request.user)[:CLONABLE_SHOWN],
    }
    return render(request, "pages/create.html", context, status=form.status)


@require_safe_or_POST
@login_required
def clone(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    require(can_create_competition(request.user))
    form = CloneForm(competition, posted(request))
    if form.is_valid():
        with form.showing_refusal():
            made = clone_competition(
                actor=request.user, competition=competition, **form.arguments()
            )
            return _welcome(request, made)
    hidden = competition.venues.filter(is_hidden=True).defer("document")
    copied = [venue.name for venue in hidden if is_copied(venue)]
    return render_in(
        request,
        competition,
        "clone",
        form.status,
        form=form,
        copied=copied,
        generated=len(hidden) - len(copied),
    )


@require_safe_or_POST
@login_required
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    require(is_owner(request.user, competition))
    form = DeletionForm(posted(request))
    form.fields["confirmation"].label = f"Type its address, {slug}, to confirm"
    if form.is_valid():
        with form.showing_refusal():
            delete_competition(actor=request.user, competition=competition, **form.cleaned_data)
            messages.success(request, f"{competition} is deleted.")
            return redirect("/")
    return render_in(
        request,
        competition,
        "confirm_delete",
        form.status,
        form=form,
        obstacle=why_not_delete(competition),
        teams=competition.entrants.filter(is_baseline=False).count(),
    )


def _welcome(request: HttpRequest, competition: Competition) -> HttpResponse:
    messages.success(
        request, f"{competition} is created. Settings has its description, rules and quotas."
    )
    return redirect("control", competition.slug)
