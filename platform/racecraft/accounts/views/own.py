"""The pages about one's own account."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO

from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.files import File
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from competitions.contests.handover import hand_over
from competitions.errors import Refused
from competitions.mail.services import has_mail
from racecraft.accounts import addresses, deletion
from racecraft.accounts.export import write_export
from racecraft.accounts.forms import AddressForm, ConfirmedForm, HandoverForm
from racecraft.accounts.models import User
from racecraft.accounts.selectors import has_sso_identity, user_named
from racecraft.accounts.views.common import SignedInRequest, needs_proof
from racecraft.pages.views.common import found, paged, reporting_refusal
from racecraft.pipeline.limits import EXPORTS, too_many
from racecraft.pipeline.streaming import streamed_attachment

PIECE_BYTES = 2**20


@require_safe
@login_required
def account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    context = {
        "has_mail": has_mail(),
        "is_confirmed": addresses.has_confirmed_address(user),
        "is_connected": has_sso_identity(user),
        "token_count": user.tokens.count(),
        "owned": user.competitions.all(),
        "events": paged(request, user.events.all(), 10),
    }
    return render(request, "accounts/account.html", context)


@needs_proof
@rate_limit(action="manage_email")
def change_address(request: SignedInRequest) -> HttpResponse:
    form = AddressForm(request.user, request.POST or None, initial={"email": request.user.email})
    if not form.is_valid():
        return render(request, "accounts/address.html", {"form": form, "has_mail": has_mail()})
    addresses.change_address(user=request.user, email=form.cleaned_data["email"])
    messages.success(request, "Your address is saved.")
    return _ask_to_confirm(request)


@require_POST
@login_required
@rate_limit(action="manage_email")
def resend_confirmation(request: SignedInRequest) -> HttpResponse:
    return _ask_to_confirm(request)


def _ask_to_confirm(request: SignedInRequest) -> HttpResponse:
    if addresses.ask_to_confirm(request.user):
        messages.info(request, f"Open the link that we are sending to {request.user.email}.")
    return redirect("account")


@require_safe
@login_required
def confirm_address(request: SignedInRequest, key: str) -> HttpResponse:
    with reporting_refusal(request):
        addresses.confirm_address(user=request.user, key=key)
        messages.success(request, "Your address is confirmed.")
    return redirect("account")


@require_POST
@login_required
def export(request: SignedInRequest) -> HttpResponseBase:
    if not EXPORTS.admits(request.user.pk):
        return too_many(request, EXPORTS.wait())
    return export_response(request.user)


def export_response(user: User) -> HttpResponseBase:
    file = TemporaryFile()  # noqa: SIM115 (`_pieces` closes it)
    write_export(user, file)
    size = file.tell()
    response = streamed_attachment("racecraft-account.zip", _pieces(file), "application/zip")
    response["Content-Length"] = size
    return response


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        yield from File(file).chunks(PIECE_BYTES)


@needs_proof
def hand_over_competition(request: SignedInRequest, slug: str) -> HttpResponse:
    owned = found(request.user.competitions.filter(slug=slug).first())
    form = HandoverForm(request.user, request.POST or None)
    if form.is_valid():
        heir = user_named(form.cleaned_data["heir"])
        try:
            hand_over(actor=request.user, competition=owned, heir=heir)
            messages.success(request, f"{heir} now owns {owned}.")
            return redirect("account")
        except Refused as refusal:
            form.add_error(refusal.field, str(refusal))
    return render(request, "accounts/handover.html", {"form": form, "owned": owned})


@needs_proof
def delete(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = ConfirmedForm(user, request.POST or None)
    if form.is_valid():
        try:
            deletion.delete_account(user=user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("/")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "why_not": deletion.why_not_delete(user),
        "owned": user.competitions.all(),
        "legacies": deletion.legacies_of(user),
    }
    return render(request, "accounts/delete.html", context)
