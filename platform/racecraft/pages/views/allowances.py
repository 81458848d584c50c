"""The organizer's page for one team's extension or extra tries."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from competitions.contests.models import Competition, Entrant
from competitions.entries import allowances
from competitions.entries.quotas import Quota
from competitions.entries.windows import closing_time
from competitions.teams.models import Participant
from racecraft.pages.forms import ServiceForm, posted
from racecraft.pages.times import LocalTimeField
from racecraft.pages.views.common import (
    chosen,
    found,
    managed_competition,
    paged,
    render_in,
    require_safe_or_POST,
)

PEOPLE_SHOWN = 20


class AllowanceForm(ServiceForm):
    extra_tries = forms.IntegerField(
        min_value=0,
        max_value=allowances.MAX_EXTRA_TRIES,
        required=False,
        help_text="All that they have been granted. Each is one upload beyond either quota.",
    )
    reason = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Optional. It goes in the audit log, which only organizers read.",
    )

    def __init__(self, competition: Competition, team: Entrant, data: QueryDict | None) -> None:
        super().__init__(data, initial={"extra_tries": team.extra_tries})
        until = LocalTimeField(
            zone=competition.time_zone,
            initial=team.extended_until,
            required=False,
            label="Their own deadline",
        )
        until.help_text = f"{until.help_text} Emptying it ends an extension. Uploads stay."
        self.fields = {"extended_until": until, **self.fields}

    def clean_extra_tries(self) -> int:
        return self.cleaned_data["extra_tries"] or 0


@require_safe_or_POST
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    if grantee := _grantee(request, competition):
        return _change(request, competition, grantee)
    user, text = request.user, request.GET.get("q", "").replace("\0", "").strip()
    if not text:
        teams = paged(request, allowances.teams_with_allowances(user, competition))
        return render_in(request, competition, "allowances", teams=teams)
    return render_in(
        request,
        competition,
        "allowances",
        text=text,
        teams=paged(request, allowances.teams_matching(user, competition, text)),
        people=allowances.teamless_matching(user, competition, text)[:PEOPLE_SHOWN],
        newcomer=allowances.newcomer_named(user, competition, text),
    )


def _grantee(request: HttpRequest, competition: Competition) -> Entrant | Participant | None:
    if username := request.GET.get("account"):
        return found(allowances.newcomer_named(request.user, competition, username))
    team = chosen(request, "team", competition.entrants.filter(is_baseline=False))
    return team or chosen(request, "person", competition.participants.all())


def _change(
    request: HttpRequest, competition: Competition, grantee: Entrant | Participant
) -> HttpResponse:
    team = grantee if isinstance(grantee, Entrant) else grantee.entrant
    form = AllowanceForm(competition, team or Entrant(), posted(request))
    if form.is_valid():
        with form.showing_refusal():
            if isinstance(grantee, Entrant):
                allowances.grant(actor=request.user, entrant=grantee, **form.cleaned_data)
            else:
                allowances.grant_to_person(actor=request.user, person=grantee, **form.cleaned_data)
            messages.success(request, f"Saved for {grantee}. They see it on the upload page.")
            return redirect("control_allowances", competition.slug)
    return render_in(
        request,
        competition,
        "allowance",
        form.status,
        form=form,
        grantee=grantee,
        quota=Quota.of(competition, team),
        closing=closing_time(competition),
        why_not_extend=allowances.why_not_extend(competition),
    )
