"""The organizer's control page, and the steps taken from it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from competitions.contests import audit, services
from competitions.contests.models import Competition
from competitions.contests.rehearsals import discard_rehearsal, start_rehearsal
from competitions.entries.closing import close_entries, reopen_entries
from competitions.errors import Refused
from competitions.matches.services import retry_faulted
from competitions.shows.holds import hold_on
from competitions.standings import services as standings
from competitions.standings.boards import moves
from competitions.standings.selectors import current_board, latest_publication
from racecraft.accounts.views.common import absolute_url
from racecraft.pages.steps import situation_of
from racecraft.pages.views.common import managed_competition, paged, render_in, reporting_refusal

ROWS_SHOWN = 20

Action = Callable[..., HttpResponse | None]


def step(*methods: str) -> Callable[[Action], Callable[..., HttpResponse]]:
    """Makes a view of an action. It ends on the control page, which explains a refusal."""

    def decorate(action: Action) -> Callable[..., HttpResponse]:
        @require_http_methods(list(methods))
        @wraps(action)
        def view(request: HttpRequest, slug: str, **arguments: str) -> HttpResponse:
            # After signing in, a browser would GET this address, so send it by the control page.
            if not request.user.is_authenticated:
                return redirect("control", slug)
            with reporting_refusal(request):
                if response := action(request, managed_competition(request, slug), **arguments):
                    return response
            return redirect("control", slug)

        return view

    return decorate


def with_reason(
    request: HttpRequest,
    competition: Competition,
    template: str,
    act: Callable[[str], HttpResponse | None],
    **context: object,
) -> HttpResponse | None:
    """Asks for the organizer's words, and acts on them. A refusal keeps what was typed."""
    reason, refusal = request.POST.get("reason", ""), ""
    if request.method == "POST":
        try:
            return act(reason)
        except Refused as error:
            refusal = str(error)
    context |= {"reason": reason, "refusal": refusal}
    return render_in(request, competition, template, 422 if refusal else 200, **context)


@require_safe
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    situation = situation_of(request.user, competition)
    return render_in(
        request,
        competition,
        "control",
        situation=situation,
        rows=situation.board.overall.rows[:ROWS_SHOWN] if situation.board else (),
        address=absolute_url(request, reverse("competition", args=[slug])),
    )


@require_safe
@login_required
def log(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    events = paged(request, audit.events_for(request.user, competition))
    return render_in(request, competition, "audit_log", events=events)


@step("POST")
def close(request: HttpRequest, competition: Competition) -> None:
    close_entries(actor=request.user, competition=competition)


@step("POST")
def reopen(request: HttpRequest, competition: Competition) -> None:
    reopen_entries(actor=request.user, competition=competition)


@step("POST")
def run(request: HttpRequest, competition: Competition, key: str) -> None:
    services.run_stage(actor=request.user, stage=get_object_or_404(competition.stages, key=key))


@step("GET", "POST")
def broadcast(request: HttpRequest, competition: Competition, key: str) -> HttpResponse | None:
    stage = get_object_or_404(competition.stages, key=key)
    if not (_is_confirmed(request) or (request.method == "POST" and not competition.has_secrets)):
        return render_in(request, competition, "confirm_release", stage=stage)
    services.run_stage(actor=request.user, stage=stage, broadcast=True)
    return None


@step("GET", "POST")
def release(request: HttpRequest, competition: Competition) -> HttpResponse | None:
    if not _is_confirmed(request):
        return render_in(request, competition, "confirm_release")
    services.release_venues(actor=request.user, competition=competition)
    return None


@step("POST")
def rehearse(request: HttpRequest, competition: Competition) -> None:
    start_rehearsal(actor=request.user, competition=competition)


@step("POST")
def discard(request: HttpRequest, competition: Competition) -> None:
    discard_rehearsal(actor=request.user, competition=competition)


@step("POST")
def retry(request: HttpRequest, competition: Competition) -> None:
    count = retry_faulted(actor=request.user, competition=competition)
    messages.success(request, f"Queued {count} match{pluralize(count, 'es')} again.")


@step("GET", "POST")
def publish(request: HttpRequest, competition: Competition) -> HttpResponse | None:
    def act(note: str) -> HttpResponse:
        publication = standings.publish(actor=request.user, competition=competition, note=note)
        message = f"Published. {competition.audience} can read this page, and it will never change."
        messages.success(request, message)
        return redirect(publication)

    board, latest = current_board(request.user, competition), latest_publication(competition)
    if not board:
        is_held = hold_on(competition).covers_board
        raise Refused(standings.HELD_FOR_SHOW if is_held else standings.NOTHING_TO_PUBLISH)
    changes = moves(latest.board.overall, board.overall) if latest else []
    return with_reason(request, competition, "confirm_publish", act, previous=latest, moves=changes)


def _is_confirmed(request: HttpRequest) -> bool:
    return "confirm" in request.POST
