"""A team's unranked races against others."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from competitions.contests.models import Competition, Entrant
from competitions.contests.selectors import entrant_of
from competitions.matches import challenges
from competitions.matches.models import UNFINISHED
from competitions.matches.selectors import describe
from racecraft.pages.forms import ServiceForm, posted
from racecraft.pages.views.common import competition_at, paged, render_in, require_safe_or_POST


class ChallengeForm(ServiceForm):
    """Whether a choice is allowed is for the service to say."""

    version = forms.IntegerField(label="Your version", required=False, widget=forms.Select)
    # The template writes these options itself: a widget takes a template for each of a thousand.
    opponent = forms.IntegerField(error_messages={"required": "Choose an opponent."})
    venue = forms.IntegerField(widget=forms.Select)

    def __init__(self, competition: Competition, team: Entrant, data: QueryDict | None) -> None:
        super().__init__(data)
        versions = challenges.ready_versions(team).values_list("version", flat=True)
        self.fields["version"].widget.choices = [(each, f"Version {each}") for each in versions]
        venues = challenges.challenge_venues(competition)
        self.fields["venue"].widget.choices = list(venues.values_list("pk", "name"))
        self.fields["venue"].label = competition.venue_noun.capitalize()
        opponents = challenges.opponents_for(competition, team)
        self.opponents = [
            (str(pk), name) for pk, name in opponents.values_list("entrant", "entrant__name")
        ]


@require_safe_or_POST
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    team = entrant_of(request.user, competition)
    why_not = challenges.why_not_challenge(competition, team)
    form = ChallengeForm(competition, team, posted(request)) if team and not why_not else None
    if form and form.is_valid():
        with form.showing_refusal():
            return redirect(
                challenges.challenge(
                    actor=request.user, competition=competition, **form.cleaned_data
                )
            )
    page = paged(request, challenges.challenges_of(request.user, competition))
    matches = describe(request.user, page)
    return render_in(
        request,
        competition,
        "challenges",
        form.status if form else 422 if request.method == "POST" else 200,
        form=form,
        why_not=why_not,
        per_hour=challenges.MAX_CHALLENGES_PER_HOUR,
        page=page,
        matches=matches,
        is_under_way=any(match.state in UNFINISHED for match in matches),
    )
