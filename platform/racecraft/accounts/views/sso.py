"""Where single sign-on starts and is undone. allauth takes the provider's answer."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.openid_connect import views as allauth_oidc
from allauth.socialaccount.signals import social_account_added
from django.conf import settings
from django.contrib import messages
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from requests import RequestException

from competitions.errors import Refused
from racecraft.accounts.forms import ConfirmedForm
from racecraft.accounts.selectors import has_sso_identity
from racecraft.accounts.services import disconnect_sso
from racecraft.accounts.views.common import SignedInRequest, needs_proof
from racecraft.configuration.integrations import SSO_PROVIDER


@require_POST
@rate_limit(action="login")
def sign_in(request: HttpRequest) -> HttpResponse:
    _require_sso()
    return _to_provider(request, AuthProcess.LOGIN)


def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        return allauth_oidc.callback(request, provider_id)
    except RequestException as error:  # allauth lets one from discovery through
        provider = get_adapter().get_provider(request, provider_id)
        return render_authentication_error(request, provider, exception=error)


@needs_proof
def connection(request: SignedInRequest) -> HttpResponse:
    """Connects an account that is not connected, and disconnects one that is."""
    _require_sso()
    is_connected = has_sso_identity(request.user)
    form = ConfirmedForm(request.user, request.POST or None)
    if form.is_valid():
        if not is_connected:
            return _to_provider(request, AuthProcess.CONNECT)
        try:
            disconnect_sso(user=request.user)
            messages.success(request, f"You no longer sign in with {settings.SSO_NAME}.")
            return redirect("account")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "accounts/sso.html", {"form": form, "is_connected": is_connected})


@receiver(social_account_added)
def _note_connection(sociallogin: SocialLogin, **_: Any) -> None:
    sociallogin.user.events.create(text="Single sign-on was connected.")


def _require_sso() -> None:
    if not settings.SSO_NAME:
        raise Http404


def _to_provider(request: HttpRequest, process: str) -> HttpResponse:
    """By a page that moves on. Browsers hold a form's redirects to our `form-action`, and a
    provider may pass the visitor through hosts that we cannot know."""
    provider = get_adapter().get_provider(request, SSO_PROVIDER)
    # Someone who is signed in already is here to prove who they are.
    prompt = {"prompt": "login"} if request.user.is_authenticated else {}
    try:
        answer = provider.redirect(
            request, process, next_url=get_next_redirect_url(request), auth_params=prompt
        )
    except RequestException as error:
        return render_authentication_error(request, provider, exception=error)
    response = render(request, "accounts/to_provider.html", {"url": answer.url})
    response["Refresh"] = f"0; url={answer.url}"
    return response
