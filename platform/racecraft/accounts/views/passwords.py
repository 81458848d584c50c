"""A forgotten password: reset by mail, or by a link from an organizer."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.forms import ResetPasswordKeyForm
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from competitions.errors import Refused
from competitions.mail.services import has_mail
from racecraft.accounts import resets
from racecraft.accounts.forms import ResetRequestForm


class Forgotten(allauth.PasswordResetView):
    form_class = ResetRequestForm

    def dispatch(self, request: HttpRequest) -> HttpResponse:
        if not has_mail():
            return render(request, "accounts/forgotten_password.html")
        return super().dispatch(request)


class ResetFromMail(allauth.PasswordResetFromKeyView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("account_login")

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if not self.reset_user:
            return _spent(self.request)
        return super().render_to_response({**context, "person": self.reset_user}, **kwargs)

    def form_valid(self, form: ResetPasswordKeyForm) -> HttpResponse:
        with transaction.atomic():
            resets.finish_reset(self.reset_user, "by email")
            return super().form_valid(form)


@never_cache
@sensitive_post_parameters()
def reset_from_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = resets.usable_link(secret)
    if not link:
        return _spent(request)
    form = ResetPasswordKeyForm(request.POST or None, user=link.user)
    if not form.is_valid():
        return render(request, "accounts/new_password.html", {"form": form, "person": link.user})
    try:
        resets.reset_by_link(link=link, password=form.cleaned_data["password1"])
    except Refused:
        return _spent(request)
    messages.success(request, f"The password is set. Sign in as {link.user}.")
    return redirect("account_login")


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", {"kind": "reset"}, status=404)
