"""Creating a competition from a template."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from competitions.contests.creation import create_competition
from competitions.contests.permissions import can_create_competition, require
from competitions.contests.selectors import template_choices
from competitions.errors import Refused
from racecraft.pages.forms import CompetitionForm
from racecraft.pages.views.common import found


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def create(request: HttpRequest) -> HttpResponse:
    require(can_create_competition(request.user))
    choices = {choice.slug: choice for choice in template_choices()}
    choice = found(choices.get(request.GET.get("template", next(iter(choices)))))
    form = CompetitionForm(choice, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            competition = create_competition(actor=request.user, **form.arguments())
        except Refused as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        else:
            messages.success(request, f"{competition} is open for entries.")
            return redirect("control", competition.slug)
    context = {"form": form, "choice": choice, "choices": choices.values()}
    return render(request, "pages/create.html", context, status=422 if form.is_bound else 200)
