from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from racecraft.accounts.admission import admission_of
from racecraft.accounts.models import User
from racecraft.accounts.selectors import is_signup_open, user_named


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return is_signup_open() or admission_of(request) is not None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = User._meta.get_field("username").clean(User.normalize_username(username), None)
        if not shallow and user_named(name):
            raise self.validation_error("username_taken")
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Any spelling of a name signs in, and all count towards one limit on wrong passwords."""
        if user := user_named(credentials.get("username", "")):
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)
