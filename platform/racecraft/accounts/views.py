"""A page that shows a new secret answers the post itself: a redirect would have to store it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from competitions.contests.permissions import require
from competitions.errors import Refused
from racecraft.accounts import addresses, services
from racecraft.accounts.forms import InvitationForm, TokenForm
from racecraft.accounts.models import Invitation, User
from racecraft.accounts.selectors import usable_invitations

PEOPLE_PER_PAGE = 100


class SignedInRequest(HttpRequest):
    user: User


def _absolute_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@never_cache
@login_required
def tokens(request: SignedInRequest) -> HttpResponse:
    form, new_token = TokenForm(request.POST or None), None
    if form.is_valid():
        try:
            new_token = services.create_token(user=request.user, **form.cleaned_data)
            form = TokenForm()
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "new_token": new_token,
        "tokens": request.user.tokens.all(),
        "api_url": _absolute_url(request, "/api/v1"),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    services.revoke_token(user=request.user, pk=pk)
    messages.success(request, "The token is revoked.")
    return redirect("tokens")


@never_cache
@login_required
def people(request: SignedInRequest) -> HttpResponse:
    require(request.user.is_organizer)
    form, new_link = InvitationForm(request.POST or None), None
    if form.is_valid():
        new_link = _absolute_url(request, services.invite(actor=request.user, **form.cleaned_data))
        form = InvitationForm()
    accounts = User.objects.order_by("-is_organizer", "folded_name")
    context = {
        "form": form,
        "new_link": new_link,
        "invitation_days": services.INVITATION_LIFE.days,
        "invitations": usable_invitations()
        .filter(kind=Invitation.Kind.ENTRANT)
        .select_related("created_by"),
        "accounts": Paginator(accounts, PEOPLE_PER_PAGE).get_page(request.GET.get("page")),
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


@login_required
def confirm_email(request: SignedInRequest, key: str) -> HttpResponse:
    try:
        addresses.confirm_address(user=request.user, key=key)
        messages.success(request, "Your address is confirmed.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("/")
