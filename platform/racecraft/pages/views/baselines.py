"""The organizer's page of baselines."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from competitions.contests import baselines
from racecraft.pages.forms import BaselineForm, posted
from racecraft.pages.views.common import (
    managed_competition,
    render_in,
    reporting_refusal,
    require_safe_or_POST,
)


@require_safe_or_POST
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    if name := request.POST.get("remove"):
        with reporting_refusal(request):
            baselines.remove_baseline(actor=request.user, competition=competition, name=name)
            messages.success(request, f"{name} is removed.")
        return redirect("control_baselines", slug)
    form = BaselineForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with form.showing_refusal():
            entry = baselines.upload_baseline(
                actor=request.user,
                competition=competition,
                name=form.cleaned_data["name"],
                filename=file.name,
                data=file.read(),
            )
            return redirect(entry)
    return render_in(
        request,
        competition,
        "baselines",
        form.status,
        form=form,
        entries=baselines.baseline_entries(competition),
        obstacle=baselines.why_not_upload(competition),
    )
