from functools import partial

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest

from racecraft.accounts.selectors import is_signup_open


def signup(request: HttpRequest) -> dict[str, object]:
    # The functions themselves: only a template that asks pays for the query.
    return {
        "signup_open": is_signup_open,
        "may_sign_up": partial(get_adapter().is_open_for_signup, request),
        "sso_name": settings.SSO_NAME,
    }
