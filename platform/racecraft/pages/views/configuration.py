"""A competition's settings and its co-organizers."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from competitions.contests.configuration import MARKDOWN, change_settings
from competitions.contests.organizers import add_co_organizer, is_owner, remove_co_organizer
from competitions.contests.permissions import can_create_competition, can_manage
from competitions.contests.prose import clean_markdown
from competitions.contests.zones import written
from racecraft.accounts.selectors import user_named
from racecraft.pages.forms import CoOrganizerForm, SettingsForm, posted
from racecraft.pages.views.common import managed_competition, render_in, require_safe_or_POST


@require_safe_or_POST
@login_required
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    form = SettingsForm(competition, posted(request))
    previews = {}
    if "preview" in request.POST:
        for name in MARKDOWN:
            with form.showing_refusal():
                previews[name] = clean_markdown(request.POST.get(name, ""), field=name)
    elif form.is_valid():
        with form.showing_refusal():
            was_closed = competition.is_closed
            changed = change_settings(
                actor=request.user, competition=competition, **form.cleaned_data
            )
            news = ["The settings are saved." if changed else "Nothing had changed."]
            if was_closed and not competition.is_closed:
                news.append("Entries are open again.")
            if "closes_at" in changed and competition.closes_at:
                news.append(
                    f"Entries close on {written(competition.closes_at, competition.time_zone)}."
                )
            messages.success(request, " ".join(news))
            return redirect("control_settings", slug)
    return render_in(
        request,
        competition,
        "settings",
        form.status,
        form=form,
        previews=previews,
        owns=is_owner(request.user, competition),
        can_clone=can_create_competition(request.user),
        co_organizers=competition.co_organizers.order_by("username"),
    )


@require_safe_or_POST
@login_required
def organizers(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    form = CoOrganizerForm(posted(request))
    if form.is_valid():
        user = user_named(form.cleaned_data["name"])
        with form.showing_refusal():
            if "remove" in request.POST:
                remove_co_organizer(actor=request.user, competition=competition, user=user)
                messages.success(request, f"{form.cleaned_data['name']} is not a co-organizer now.")
            else:
                add_co_organizer(actor=request.user, competition=competition, user=user)
                messages.success(request, f"{user} is now a co-organizer.")
            has_left = not can_manage(request.user, competition)
            return redirect("/") if has_left else redirect("control_organizers", slug)
    return render_in(
        request,
        competition,
        "organizers",
        form.status,
        form=form,
        owns=is_owner(request.user, competition),
        co_organizers=competition.co_organizers.order_by("username"),
    )
