"""The editor's page, and what its script asks for. A refusal is JSON with a `detail`."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, ValidationError

from competitions.contests.models import Competition
from competitions.contests.permissions import User
from competitions.entries import trials
from competitions.entries.selectors import entries_of
from competitions.entries.services import upload_entry
from competitions.entries.sources import as_text, as_upload, sources_of
from competitions.errors import Refused, TooManyUploads
from competitions.matches.models import Match
from racecraft.api.areas.trials import FilesIO, TrialIn
from racecraft.api.errors import refused
from racecraft.pages.improvement import improvement
from racecraft.pages.templatetags.analysis import telemetry_of
from racecraft.pages.views.common import attachment, competition_at, found, render_in
from racecraft.pages.views.entries import entering
from racecraft.pipeline.limits import UPLOADS
from racecraft.pipeline.turnstile import arrival_of
from simulation.discipline import Json
from simulation.layout import described
from simulation.seats.base import Verdict

VERSIONS_OFFERED = 10
PATIENCE = timedelta(seconds=10)

Body = TypeVar("Body", bound=BaseModel)
View = Callable[..., HttpResponse]


def _refusing_in_json(view: View) -> View:
    @wraps(view)
    def answering(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refused as refusal:
            return refused(request, refusal)

    return never_cache(answering)


@require_safe
@never_cache  # or Back would show its code to whoever comes after a sign-out
def page(request: HttpRequest, slug: str) -> HttpResponse:
    competition, user = competition_at(request, slug), request.user
    guide = entering(competition)
    versions = list(entries_of(user, competition)[:VERSIONS_OFFERED])
    opening = starter = {
        "title": "the starter",
        "files": as_text(guide["starters"]["python"].entry),
    }
    if versions:
        with suppress(Refused):
            opening = {"title": f"version {versions[0].version}", "files": sources_of(versions[0])}
    latest = trials.trials_of(user, competition).first()
    setup = {
        "starter": starter,
        "opening": opening,
        "names": described(guide["sensors"], competition.practice.task.controls),
        "competition": competition.slug,
        "author": _author(user),
        "latestTrial": latest and latest.pk,
    }
    return render_in(
        request,
        competition,
        "editor/page",
        setup=setup,
        versions=versions,
        venues=trials.trial_venues(competition),
        latest_venue=latest and latest.venue_id,
        **guide,
    )


@require_POST
@login_required
@_refusing_in_json
def run(request: HttpRequest, slug: str) -> HttpResponse:
    match = trials.start_trial(
        actor=request.user,
        competition=competition_at(request, slug),
        arrived_at=arrival_of(request),
        **dict(_body(request, TrialIn)),
    )
    return JsonResponse({"trial": match.pk})


@require_POST
@login_required
@_refusing_in_json
def submit(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    filename, data = as_upload(_body(request, FilesIO).files)
    entry = upload_entry(
        actor=request.user,
        competition=competition,
        filename=filename,
        data=data,
        arrived_at=arrival_of(request),
        # The same code twice in a row, as after a lost answer, costs one try.
        key="editor",
        key_lapses=True,
    )
    return JsonResponse({"page": entry.get_absolute_url()})


@require_POST
@_refusing_in_json
def download(request: HttpRequest, slug: str) -> HttpResponse:
    competition_at(request, slug)
    return attachment(*as_upload(_body(request, FilesIO).files))


@require_safe
@login_required
@_refusing_in_json
def version_files(request: HttpRequest, slug: str, version: int) -> HttpResponse:
    versions = entries_of(request.user, competition_at(request, slug))
    entry = found(versions.filter(version=version).first())
    return JsonResponse({"title": f"version {version}", "files": sources_of(entry)})


@require_safe
@login_required
@_refusing_in_json
def trial_files(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    tried = _trial(request, competition_at(request, slug), pk)
    return JsonResponse({"title": f"trial {tried.number}", "files": trials.sources_tried(tried)})


@require_safe
@login_required
@_refusing_in_json
def trial(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    competition = competition_at(request, slug)
    shown = _trial(request, competition, pk)
    context = {"competition": competition, "trial": shown, "match": shown.match, "seat": shown.seat}
    if shown.waiting:
        is_old = shown.match.created_at < timezone.now() - PATIENCE
        is_slow = is_old and shown.match.state == Match.State.RUNNING
        summary = render_to_string("pages/editor/waiting.html", context | {"is_slow": is_slow})
        return JsonResponse({"summary": summary, "waiting": {"place": shown.waiting.place}})
    matches = trials.trials_of(request.user, competition)
    previous = trials.previous_trial(request.user, shown)
    is_watchable = shown.match.has_replay and shown.seat.verdict != Verdict.FAILED_TO_START
    context |= {
        "is_watchable": is_watchable,
        "previous": previous,
        "improvement": previous and improvement(shown.match, previous.match),
        "history": trials.describe_trials(request.user, matches[: trials.TRIALS_KEPT]),
    }
    return JsonResponse(
        {
            "summary": render_to_string("pages/editor/summary.html", context),
            "details": render_to_string("pages/editor/details.html", context),
            "error": _error(shown),
            "telemetry": is_watchable and telemetry_of(request.user, shown.match),
        }
    )


def _trial(request: HttpRequest, competition: Competition, pk: int) -> trials.Trial:
    tried = found(trials.trial_for(request.user, pk))
    return found(tried if tried.match.competition == competition else None)


def _body(request: HttpRequest, schema: type[Body]) -> Body:
    if request.user.pk and not UPLOADS.admits(request.user.pk):
        raise TooManyUploads("Too many requests. Wait a minute.")
    try:
        return schema.model_validate_json(request.body)
    except ValidationError as error:
        raise Refused(
            f"The code could not be read: {error.errors()[0]['msg']}.", field="files"
        ) from error


def _author(user: User) -> str | None:
    """Names their drafts in a browser. An id alone recurs on another site at the same address."""
    return f"{user.pk}-{user.date_joined.timestamp():.0f}" if user.is_authenticated else None


def _error(tried: trials.Trial) -> Json | None:
    """With the code that ran, by which the editor tells whether the line is still that one."""
    if not (place := tried.error_place):
        return None
    source = trials.sources_tried(tried).get(place.file, "")
    return {"file": place.file, "line": place.line, "source": source, "message": tried.seat.detail}
