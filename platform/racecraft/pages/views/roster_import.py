"""Uploading a roster, and the preview from which it is imported."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from competitions.errors import Refused
from competitions.teams.imports import services
from competitions.teams.imports.plans import Outcome
from racecraft.pages.forms import posted
from racecraft.pages.people_forms import ColumnsForm, RosterFileForm, SourceForm
from racecraft.pages.views.common import found, managed_competition, paged, render_in

ROWS_SHOWN = 150


@login_required
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    form = RosterFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusal():
            file = form.cleaned_data["file"]
            draft = services.keep_draft(
                actor=request.user, competition=competition, filename=file.name, data=file.read()
            )
            return redirect("control_import_preview", slug, draft.pk)
    return render_in(request, competition, "roster/upload", form.status, form=form)


@never_cache
@login_required
def preview(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """How the file is taken is in the query string, so a post imports what was shown."""
    user, competition = request.user, managed_competition(request, slug)
    draft = found(services.draft_of(user, competition, pk))
    source = {key: request.GET.get(key, "") for key in ("sheet", "encoding")}
    try:
        reading = services.read_roster(bytes(draft.data), **source)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path) if request.GET else redirect("control_import", slug)
    columns, plan = ColumnsForm(reading, request.GET), None
    if columns.is_valid():
        with columns.showing_refusal():
            reading = reading.with_columns(columns.columns)
            if request.method == "POST":
                plan = services.apply_import(actor=user, competition=competition, reading=reading)
                services.discard_draft(actor=user, competition=competition)
                if plan.counts[Outcome.WRONG]:
                    advice = "Correct the wrong rows, which were left out, and import again."
                    messages.warning(request, f"Imported: {plan.summary}. {advice}")
                else:
                    messages.success(request, f"Imported: {plan.summary}.")
                return redirect("control_roster", slug)
            plan = services.preview_import(actor=user, competition=competition, reading=reading)
    return render_in(
        request,
        competition,
        "roster/preview",
        filename=draft.filename,
        reading=reading,
        source=source,
        source_form=SourceForm(reading),
        columns=columns,
        plan=plan,
        steps=paged(request, plan.wrong_first if plan else [], ROWS_SHOWN),
    )
