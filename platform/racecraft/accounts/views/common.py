"""What the account pages share. One that shows a new secret answers the post itself, because a
redirect would have to store the secret."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.authentication import get_authentication_records
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from racecraft.accounts.models import User

RECENT_S = 10 * 60


class SignedInRequest(HttpRequest):
    user: User


def absolute_url(request: HttpRequest, path: str) -> str:
    """For a link that is shown to the visitor alone. One in a mail takes `site_link`."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def needs_proof(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """An account with no password to put in a `ConfirmedForm` must have signed in just now."""

    @login_required
    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponse:
        sign_ins = get_authentication_records(request, request.user)
        is_recent = any(time.time() - sign_in["at"] < RECENT_S for sign_in in sign_ins)
        if is_recent or request.user.has_usable_password():
            return view(request, **kwargs)
        return render(request, "accounts/sign_in_again.html")

    return guarded
