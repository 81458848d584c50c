"""The organizers' pages of who takes part."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition
from competitions.entries.counting import counting_version
from competitions.mail.services import has_mail
from competitions.standings.exports.formats import as_csv, as_xlsx
from competitions.standings.exports.sheets import Column, Sheet
from competitions.teams import invitations, roster, selectors, services
from competitions.teams.details import Details
from competitions.teams.models import Participant
from racecraft.accounts.views.common import absolute_url
from racecraft.pages.forms import posted
from racecraft.pages.people_forms import AliasForm, MoveForm, PersonForm
from racecraft.pages.views.common import (
    attachment,
    managed_competition,
    paged,
    render_in,
    reporting_refusal,
)
from simulation.names import counted

VERSIONS_SHOWN = 10


@require_safe
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    search, showing = request.GET.get("q", ""), request.GET.get("show", "")
    people = selectors.roster_of(request.user, competition, search=search, showing=showing)
    counts = selectors.roster_counts(request.user, competition)
    choices = [("", "Everybody"), *selectors.Showing.choices]
    return render_in(
        request,
        competition,
        "roster/overview",
        people=paged(request, people),
        search=search,
        showing=showing,
        filters=[(key, label, counts[key]) for key, label in choices],
        is_empty=not counts[""],
    )


@login_required
def add(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    form = PersonForm(posted(request))
    if form.is_valid():
        with form.showing_refusal():
            details = Details(**form.cleaned_data)
            added = roster.add_person(actor=request.user, competition=competition, details=details)
            messages.success(request, f"{added} is on the roster, and can be invited now.")
            return redirect("control_person", slug, added.pk)
    return render_in(request, competition, "roster/add", form.status, form=form)


@never_cache
@login_required
def person(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    competition = managed_competition(request, slug)
    shown = get_object_or_404(selectors.roster_of(request.user, competition), pk=pk)
    action = request.POST.get("action")
    form = PersonForm(request.POST if action == "save" else None, initial=asdict(Details.of(shown)))
    move = MoveForm(request.POST if action == "move" else None)
    if form.is_valid():
        with form.showing_refusal():
            details = Details(**form.cleaned_data)
            roster.edit_person(actor=request.user, person=shown, details=details)
            messages.success(request, "Saved.")
            return redirect(request.path)
    elif move.is_valid():
        with move.showing_refusal():
            entrant = move.entrant_in(competition)
            roster.move_person(actor=request.user, person=shown, entrant=entrant)
            return redirect(request.path)
    elif action and not (form.is_bound or move.is_bound):
        with reporting_refusal(request):
            return _act_on(request, competition, shown, action) or redirect(request.path)
        return redirect(request.path)
    return render_in(
        request,
        competition,
        "roster/person",
        max(form.status, move.status),
        person=shown,
        form=form,
        move=move,
        has_mail=has_mail(),
    )


@login_required
def team(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    competition = managed_competition(request, slug)
    entrant = get_object_or_404(competition.entrants, pk=pk, is_baseline=False)
    form = AliasForm(posted(request), initial={"name": entrant.name})
    if form.is_valid():
        with form.showing_refusal():
            services.rename_team(actor=request.user, entrant=entrant, **form.cleaned_data)
            return redirect(request.path)
    return render_in(
        request,
        competition,
        "roster/team",
        form.status,
        team=entrant,
        form=form,
        people=selectors.roster_of(request.user, competition).filter(entrant=entrant),
        versions=entrant.entries.all()[:VERSIONS_SHOWN],
        counting=counting_version(competition, entrant),
    )


@never_cache
@login_required
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    user, competition = request.user, managed_competition(request, slug)
    action, new_link = request.POST.get("action"), ""
    if action == "join_link":
        secret = invitations.make_join_link(actor=user, competition=competition)
        new_link = absolute_url(request, reverse("join_link", args=[secret]))
    elif action == "revoke_join_link":
        invitations.revoke_join_link(actor=user, competition=competition)
        return redirect(request.path)
    elif action:
        with reporting_refusal(request):
            return _deliver(request, competition, action) or redirect("control_roster", slug)
        return redirect(request.path)
    return render_in(
        request,
        competition,
        "roster/invite",
        waiting=invitations.waiting_counts(user, competition),
        has_mail=has_mail(),
        days=invitations.LINK_LIFE.days,
        join_link=invitations.join_link_of(user, competition),
        new_link=new_link,
    )


def _act_on(
    request: HttpRequest, competition: Competition, person: Participant, action: str
) -> HttpResponse | None:
    if action == "remove":
        roster.remove_person(actor=request.user, person=person)
        messages.success(request, f"{person} is no longer on the roster.")
        return redirect("control_roster", competition.slug)
    if action == "own_team":
        entrant = roster.give_own_team(actor=request.user, person=person)
        return redirect("control_team", competition.slug, entrant.pk)
    if action == "detach":
        roster.detach_account(actor=request.user, person=person)
        return None
    return _deliver(request, competition, action, person)


def _deliver(
    request: HttpRequest, competition: Competition, how: str, person: Participant | None = None
) -> HttpResponse | None:
    """Links are shown in answer to the post itself: a redirect would have to store them."""
    user, again = request.user, request.POST.get("to") == "all"
    if how == "revoke":
        invitations.revoke_links(actor=user, competition=competition, person=person)
        messages.success(request, "The links no longer work.")
    elif how == "mail":
        sent = invitations.mail_links(
            actor=user, competition=competition, person=person, again=again
        )
        messages.success(request, f"Sending {counted(sent, 'invitation')}.")
    elif how in ("print", "csv", "xlsx"):
        issued = invitations.hand_out_links(
            actor=user, competition=competition, person=person, again=again
        )
        slips = [(each.person, absolute_url(request, each.path)) for each in issued]
        if how != "print":
            sheet = _sheet_of(slips)
            data = as_csv(sheet) if how == "csv" else as_xlsx([sheet])
            return attachment(f"{competition.slug}-invitations.{how}", data)
        context = {"competition": competition, "slips": slips, "days": invitations.LINK_LIFE.days}
        return render(request, "pages/roster/slips.html", context)
    return None


def _sheet_of(slips: list[tuple[Participant, str]]) -> Sheet:
    rows = [(person.external_id, person.name, person.email, link) for person, link in slips]
    columns = map(Column, ("ID", "Name", "Email", "Link"), zip(*rows, strict=True))
    return Sheet("", "Invitations", list(columns))
