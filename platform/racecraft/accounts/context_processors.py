from django.http import HttpRequest

from racecraft.accounts.selectors import is_signup_open


def signup(request: HttpRequest) -> dict[str, object]:
    # The function itself: only a template that asks pays for the query.
    return {"signup_open": is_signup_open}
