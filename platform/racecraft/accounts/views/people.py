"""The organizers' pages about other people's accounts."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from racecraft.accounts import resets, roles, selectors, services
from racecraft.accounts.forms import InvitationForm
from racecraft.accounts.models import User
from racecraft.accounts.views.common import SignedInRequest, absolute_url
from racecraft.pages.views.common import found, paged, reporting_refusal


@never_cache
@login_required
def people(request: SignedInRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    accounts = selectors.people_for(request.user, search)
    form, new_link = InvitationForm(request.POST or None), None
    if form.is_valid():
        new_link = absolute_url(request, services.invite(actor=request.user, **form.cleaned_data))
        form = InvitationForm()
    context = {
        "form": form,
        "new_link": new_link,
        "invitation_days": services.INVITATION_LIFE.days,
        "invitations": selectors.invitations_of(request.user),
        "search": search,
        "accounts": paged(request, accounts),
    }
    return render(request, "accounts/people.html", context)


@require_POST
@login_required
def revoke_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    services.revoke_invitation(actor=request.user, pk=pk)
    messages.success(request, "The invitation is revoked.")
    return redirect("people")


@require_POST
@login_required
def switch_signup(request: SignedInRequest) -> HttpResponse:
    services.set_signup_open(actor=request.user, is_open=request.POST.get("signup") == "open")
    return redirect("people")


@require_safe
@login_required
def person(request: SignedInRequest, pk: int) -> HttpResponse:
    return _person_page(request, found(selectors.person_for(request.user, pk)))


@never_cache
@require_POST
@login_required
def hand_out_reset(request: SignedInRequest, pk: int) -> HttpResponse:
    user = found(selectors.person_for(request.user, pk))
    with reporting_refusal(request):
        path = resets.hand_out_link(actor=request.user, user=user)
        return _person_page(request, user, new_link=absolute_url(request, path))
    return redirect("person", pk)


@require_POST
@login_required
def change_role(request: SignedInRequest, pk: int, change: Callable[..., None]) -> HttpResponse:
    with reporting_refusal(request):
        change(actor=request.user, user=found(selectors.person_for(request.user, pk)))
        messages.success(request, "The role is changed.")
    return redirect("person", pk)


def _person_page(request: SignedInRequest, user: User, new_link: str = "") -> HttpResponse:
    context = {
        "person": user,
        "new_link": new_link,
        "link_hours": resets.LINK_HOURS,
        "why_not_reset": resets.why_not_reset(request.user, user),
        "why_not_demote": roles.why_not_demote(request.user, user),
    }
    return render(request, "accounts/person.html", context)
