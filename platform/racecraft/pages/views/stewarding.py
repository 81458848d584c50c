"""The pages on which an organizer steps into a competition's course."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from competitions.contests import disqualification, rejudging
from competitions.contests.interruptions import cancel_stage, end_ladder, pause_stage, resume_stage
from competitions.contests.models import Competition, Rejudge
from competitions.contests.selectors import stage_progress, why_not_rejudge
from competitions.matches.selectors import describe, visible_matches
from competitions.standings.brackets import rounds_of
from competitions.standings.previews import Preview, preview_of, rehearsed_standings
from racecraft.pages.forms import cleaned
from racecraft.pages.views.common import PAGE_SIZE, paged
from racecraft.pages.views.control import step, with_reason

MATCHES_SHOWN = 15  # a race brings up to twenty seats with it


@step("POST")
def pause(request: HttpRequest, competition: Competition, key: str) -> None:
    pause_stage(actor=request.user, stage=get_object_or_404(competition.stages, key=key))


@step("POST")
def resume(request: HttpRequest, competition: Competition, key: str) -> None:
    resume_stage(actor=request.user, stage=get_object_or_404(competition.stages, key=key))


@step("GET", "POST")
def end(request: HttpRequest, competition: Competition, key: str) -> HttpResponse | None:
    stage = get_object_or_404(competition.stages, key=key)

    def act(reason: str) -> None:
        end_ladder(actor=request.user, stage=stage, reason=reason)

    return with_reason(request, competition, "confirm_end", act, stage=stage)


@step("GET", "POST")
def cancel(request: HttpRequest, competition: Competition, key: str) -> HttpResponse | None:
    stage = get_object_or_404(competition.stages, key=key)

    def act(reason: str) -> None:
        cancel_stage(actor=request.user, stage=stage, reason=reason)

    return with_reason(request, competition, "confirm_cancel", act, stage=stage)


@step("GET", "POST")
def disqualify(request: HttpRequest, competition: Competition, pk: int) -> HttpResponse | None:
    return _rule(request, competition, pk, "Disqualify", disqualification.disqualify)


@step("GET", "POST")
def reinstate(request: HttpRequest, competition: Competition, pk: int) -> HttpResponse | None:
    return _rule(request, competition, pk, "Reinstate", disqualification.reinstate)


class ReplacementForm(forms.Form):
    place = forms.IntegerField(error_messages={"required": "Choose which one to replace."})
    file = forms.FileField(allow_empty_file=True, error_messages={"required": "Choose a file."})

    def replacement(self) -> rejudging.Replacement:
        file = cleaned(self)["file"]
        return rejudging.Replacement(self.cleaned_data["place"], file.name, file.read())


@step("POST")
def start_rejudge(request: HttpRequest, competition: Competition, key: str) -> HttpResponse:
    stage = get_object_or_404(competition.stages, key=key)
    return redirect(rejudging.start_rejudge(actor=request.user, stage=stage))


@step("GET", "POST")
def fix_venue(request: HttpRequest, competition: Competition, key: str) -> HttpResponse | None:
    stage = get_object_or_404(competition.stages, key=key)

    def act(_: str) -> HttpResponse:
        replacement = ReplacementForm(request.POST, request.FILES).replacement()
        return redirect(
            rejudging.start_rejudge(actor=request.user, stage=stage, replacement=replacement)
        )

    return with_reason(
        request,
        competition,
        "fix_venue",
        act,
        stage=stage,
        venues=stage.current_venues(),
        place=request.POST.get("place"),
        obstacle=why_not_rejudge(stage),
    )


@step("GET", "POST")
def rejudge(request: HttpRequest, competition: Competition, pk: int) -> HttpResponse | None:
    shown = get_object_or_404(Rejudge, stage__competition=competition, pk=pk)

    def act(reason: str) -> None:
        if "apply" in request.POST:
            rejudging.apply_rejudge(actor=request.user, rejudge=shown, reason=reason)
            messages.success(
                request, "The rejudge counts now. Publish the standings when you are ready."
            )
        elif "drop" in request.POST:
            rejudging.drop_rejudge(actor=request.user, rejudge=shown, reason=reason)
            messages.success(request, "The rejudge is dropped. Nothing has changed.")

    preview = preview_of(request.user, shown)
    page = paged(request, visible_matches(request.user).filter(rejudge=shown), MATCHES_SHOWN)
    return with_reason(
        request,
        competition,
        "rehearsal" if shown.is_rehearsal else "rejudge",
        act,
        rejudge=shown,
        stage=shown.stage,
        progress=stage_progress(shown),
        preview=preview,
        **(_pages_of_moves(request, preview) if preview else {}),
        standings=rehearsed_standings(request.user, shown),
        rounds=rounds_of(shown),
        page=page,
        matches=describe(request.user, page),
    )


def _pages_of_moves(request: HttpRequest, preview: Preview) -> dict[str, object]:
    """Its two lists turn their pages together, apart from the matches'."""
    count = max(len(preview.in_stage), len(preview.overall or ()))
    page = Paginator(range(count), PAGE_SIZE).get_page(request.GET.get("moves"))
    shown = slice(max(page.start_index() - 1, 0), page.end_index())
    overall = (preview.overall or [])[shown]
    return {"moves_page": page, "stage_moves": preview.in_stage[shown], "overall_moves": overall}


def _rule(
    request: HttpRequest, competition: Competition, pk: int, verb: str, rule: Callable[..., None]
) -> HttpResponse | None:
    entrant = get_object_or_404(competition.entrants, pk=pk)

    def act(reason: str) -> HttpResponse:
        rule(actor=request.user, entrant=entrant, reason=reason)
        return redirect("entrants", competition.slug)

    return with_reason(request, competition, "confirm_ruling", act, entrant=entrant, verb=verb)
