"""Uploading a controller, and what became of each version."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from competitions.contests.models import Competition
from competitions.contests.permissions import can_manage
from competitions.entries.comparison import comparable_versions, compare
from competitions.entries.selectors import all_entries, entries_of, entry_archive, entry_for
from competitions.entries.services import upload_entry
from competitions.errors import Refused, TooManyUploads
from competitions.matches.limits import LIMITS
from competitions.matches.models import Match
from competitions.matches.selectors import describe, visible_matches
from racecraft.api.kits import kit_for
from racecraft.pages.forms import UploadForm
from racecraft.pages.views.common import attachment, competition_at, found, paged, render_in
from racecraft.pages.views.matches import UNDER_WAY
from simulation.entry.archive import to_zip
from simulation.entry.model import Entry
from simulation.entry.reading import MAX_UPLOAD_BYTES
from simulation.registry import get_discipline
from simulation.sandbox.availability import program_problem
from simulation.sandbox.tree.toolchains import toolchains
from simulation.seats.libraries import versions


def entering(competition: Competition, form: UploadForm | None = None) -> dict[str, Any]:
    """The context of the upload form and the guide beside it."""
    discipline, rules = get_discipline(competition.discipline), competition.practice_rules
    return {
        "sensors": discipline.sensors(rules),
        "rules": rules,
        "form": form or UploadForm(),
        "max_upload_bytes": MAX_UPLOAD_BYTES,
        "limits": LIMITS,
        "first_venue": discipline.venue_names()[0],
        "program_starters": {
            name: each for name, each in discipline.starters().items() if each.entry.is_program
        },
        "starters": discipline.starters(),
        "libraries": versions(),
        "toolchains": toolchains(),
        # A machine that cannot confine programs would otherwise try again for every visitor.
        "program_problem": cache.get_or_set("program-problem", program_problem, timeout=60),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    if request.method != "POST":
        return render_in(request, competition, "enter", **entering(competition))
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form, status = UploadForm(request.POST, request.FILES), 422
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            entry = upload_entry(
                actor=request.user,
                competition=competition,
                filename=file.name,
                # One byte more than allowed is enough to be refused for it.
                data=file.read(MAX_UPLOAD_BYTES + 1),
            )
            return redirect(entry)
        except Refused as refusal:
            form.add_error("file", str(refusal))
            if isinstance(refusal, TooManyUploads):
                status = 429
    return render_in(request, competition, "enter", status, **entering(competition, form))


@require_safe
def starter(request: HttpRequest, slug: str) -> HttpResponse:
    competition, language = competition_at(request, slug), request.GET.get("language", "python")
    entry = found(get_discipline(competition.discipline).starters().get(language)).entry
    if "kit" in request.GET:
        # In a folder, so that the kit's hidden one moves with the driver.
        files = {**entry.files, **kit_for(request, competition).files()}
        wrapped = {f"{slug}/{path}": data for path, data in files.items()}
        return attachment(f"{slug}-{language}.zip", to_zip(Entry(wrapped, f"{slug}/{entry.main}")))
    if len(entry.files) == 1:
        return attachment(entry.main, entry.files[entry.main])
    return attachment(f"driver-{language}.zip", to_zip(entry))


@require_safe
@login_required
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    select = all_entries if can_manage(request.user, competition) else entries_of
    page = paged(request, select(request.user, competition))
    return render_in(request, competition, "entries", entries=page)


@require_safe
@login_required
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    entry = found(entry_for(request.user, pk))
    matches = visible_matches(request.user, entry=entry)
    page = paged(request, matches)
    checks = describe(request.user, matches.filter(kind=Match.Kind.CHECK))
    return render_in(
        request,
        entry.entrant.competition,
        "entry",
        entry=entry,
        check=checks[0] if checks else None,
        first_practice=matches.filter(kind=Match.Kind.PRACTICE).first(),
        page=page,
        matches=describe(request.user, page),
        is_under_way=matches.filter(state__in=UNDER_WAY).exists(),
    )


@require_safe
@login_required
def code(request: HttpRequest, pk: int) -> HttpResponse:
    entry = found(entry_for(request.user, pk))
    filename = f"{slugify(entry.entrant.name) or 'entry'}-v{entry.version}.zip"
    with entry_archive(request.user, entry) as archive:
        return attachment(filename, archive.read())


@require_safe
@login_required
def comparison(request: HttpRequest, pk: int) -> HttpResponse:
    """With the version asked for, or else the one before it, or else the newest."""
    entry = found(entry_for(request.user, pk))
    others = list(comparable_versions(request.user, entry))
    if asked := request.GET.get("with"):
        others_by_version = {str(each.version): each for each in others}
        choices = [found(others_by_version.get(asked))]
    else:
        choices = [each for each in others if each.version < entry.version] or others
    other = choices[0] if choices else None
    return render_in(
        request,
        entry.entrant.competition,
        "compare",
        entry=entry,
        others=others,
        other=other,
        comparison=other and compare(request.user, entry, other),
    )
