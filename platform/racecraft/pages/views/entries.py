"""Uploading a controller, and what became of each version."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from competitions.contests.models import Competition, Venue
from competitions.contests.permissions import can_manage, is_member
from competitions.contests.selectors import entrant_of
from competitions.entries.comparison import comparable_versions, compare, default_rival
from competitions.entries.counting import choose_version, clear_choice, counting_ids, why_not_choose
from competitions.entries.models import Entry
from competitions.entries.selectors import all_entries, entries_of, entry_archive, entry_for
from competitions.entries.services import can_choose_class, choose_class, upload_entry
from competitions.matches.limits import practice_limits
from competitions.matches.models import Match
from competitions.matches.queue import Waiting, waiting_for_entry
from competitions.matches.selectors import describe, visible_matches
from racecraft import kit
from racecraft.api.kits import starter_file
from racecraft.pages.forms import UploadForm
from racecraft.pages.views.common import (
    attachment,
    chosen,
    competition_at,
    found,
    paged,
    render_in,
    reporting_refusal,
    require_safe_or_POST,
)
from racecraft.pipeline.turnstile import arrival_of
from simulation.entry.reading import MAX_UPLOAD_BYTES
from simulation.sandbox.availability import program_problem
from simulation.sandbox.tree.toolchains import toolchains
from simulation.seats.libraries import versions


def entering(competition: Competition, form: UploadForm | None = None) -> dict[str, Any]:
    """The context of the upload form and the guide beside it."""
    practice = competition.practice
    discipline, rules = practice.task, practice.spec.rules
    starters, venue = discipline.starters_for(rules), practice.venues()[0]
    curriculum = discipline.curriculum if practice.kind.has_lessons else None
    return {
        "sensors": discipline.sensors(rules),
        "rules": rules,
        "learning": curriculum.info(discipline.rules(rules)) if curriculum else None,
        "form": form or UploadForm(),
        "max_upload_bytes": MAX_UPLOAD_BYTES,
        "limits": practice_limits(competition),
        "shipped_venue": slugify(venue.name) if venue.origin == Venue.Origin.BUILT_IN else "",
        "kit_venue": f"{kit.FOLDER}/{kit.venue_file(venue.index)}",
        "opponents": practice.spec.opponents[:1] if "opponents" in practice.kind.settings else (),
        "program_starters": {
            name: each for name, each in starters.items() if each.entry.is_program
        },
        "starters": starters,
        "libraries": versions(),
        "toolchains": toolchains(),
        # A machine that cannot confine programs would otherwise try again for every visitor.
        "program_problem": cache.get_or_set("program-problem", program_problem, timeout=60),
    }


@require_safe_or_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    if request.method != "POST":
        return render_in(request, competition, "enter", **entering(competition))
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with form.showing_refusal():
            entry = upload_entry(
                actor=request.user,
                competition=competition,
                filename=file.name,
                # One byte more than allowed is enough to be refused for it.
                data=file.read(MAX_UPLOAD_BYTES + 1),
                arrived_at=arrival_of(request),
                # Each showing of the form has its own token, and a reload sends the same again.
                key=request.POST.get("csrfmiddlewaretoken", ""),
                key_lapses=True,  # going back to the form to send an older file again is no repeat
            )
            return redirect(entry)
    return render_in(request, competition, "enter", form.status, **entering(competition, form))


@require_safe
def starter(request: HttpRequest, slug: str) -> HttpResponse:
    competition, language = competition_at(request, slug), request.GET.get("language", "python")
    with_kit = "kit" in request.GET
    return attachment(*found(starter_file(request, competition, language, with_kit=with_kit)))


@require_safe
@login_required
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    team = entrant_of(request.user, competition)
    entries, shown_team = entries_of(request.user, competition), None
    if can_manage(request.user, competition):
        entries = all_entries(request.user, competition)
        if shown_team := chosen(request, "team", competition.entrants.all()):
            entries = entries.filter(entrant=shown_team)
    page = paged(request, entries)
    return render_in(
        request,
        competition,
        "entries",
        entries=page,
        team=team,
        shown_team=shown_team,
        counting=counting_ids(competition, {entry.entrant_id for entry in page}),
        can_choose=team and not why_not_choose(competition, team),
    )


@require_safe
@login_required
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    entry = found(entry_for(request.user, pk))
    team, competition = entry.entrant, entry.entrant.competition
    waiting = waiting_for_entry(entry)
    is_own = is_member(request.user, team)
    context: dict[str, Any] = {
        "is_own": is_own,
        "waiting": waiting,
        "refresh_ms": _refresh_ms(entry, waiting),
    }
    if entry.status != Entry.Status.CHECKING:
        page = paged(request, visible_matches(request.user, competition=competition, entry=entry))
        matches = describe(request.user, page)
        first_of_kind = {match.kind: match for match in reversed(matches)}
        context |= {
            "page": page,
            "matches": matches,
            "check": first_of_kind.get(Match.Kind.CHECK),
            "first_practice": first_of_kind.get(Match.Kind.PRACTICE),
            "counting": counting_ids(competition, [team.pk]),
            "can_choose": is_own and not why_not_choose(competition, team),
            "can_choose_class": entry.class_choices and can_choose_class(request.user, entry),
        }
    return render_in(request, competition, "entry", entry=entry, **context)


def _refresh_ms(entry: Entry, waiting: Waiting | None) -> int | None:
    """Those far back in the queue look less often, or a class's pages would slow its checks."""
    soonest = 400 if entry.status == Entry.Status.CHECKING else 1500
    if not waiting:
        return soonest if entry.status == Entry.Status.CHECKING else None
    return max(soonest, min(200 * (waiting.place or 0), 5000))


@require_POST
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    """Makes this version the team's choice, or with `clear` leaves the matter to the rule."""
    # After signing in, a browser would GET this address, so send it by the version's page.
    if not request.user.is_authenticated:
        return redirect("entry", pk)
    entry = found(entry_for(request.user, pk))
    with reporting_refusal(request):
        if "clear" in request.GET:
            clear_choice(actor=request.user, entrant=entry.entrant)
            messages.success(request, "The competition's rule picks the version that counts again.")
        else:
            choose_version(actor=request.user, entry=entry)
            messages.success(request, f"Version {entry.version} counts until you choose again.")
    return redirect("entries", entry.entrant.competition.slug)


@require_POST
def name_class(request: HttpRequest, pk: int) -> HttpResponse:
    if request.user.is_authenticated:  # else the version's page asks them to sign in
        with reporting_refusal(request):
            choose_class(
                actor=request.user,
                entry=found(entry_for(request.user, pk)),
                class_name=request.POST.get("class_name", ""),
                arrived_at=arrival_of(request),
            )
    return redirect("entry", pk)


@require_safe
@login_required
def code(request: HttpRequest, pk: int) -> HttpResponse:
    entry = found(entry_for(request.user, pk))
    with reporting_refusal(request), entry_archive(request.user, entry) as archive:
        return attachment(entry.download_name, archive.read())
    return redirect(entry)


@require_safe
@login_required
def comparison(request: HttpRequest, pk: int) -> HttpResponse:
    entry = found(entry_for(request.user, pk))
    others = list(comparable_versions(request.user, entry))
    other: Entry | None
    if asked := request.GET.get("with"):
        other = found({str(each.version): each for each in others}.get(asked))
    else:
        other = default_rival(request.user, entry)
    return render_in(
        request,
        entry.entrant.competition,
        "compare",
        entry=entry,
        others=others,
        other=other,
        comparison=other and compare(request.user, entry, other),
    )
