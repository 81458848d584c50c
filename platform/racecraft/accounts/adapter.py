import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from competitions.hashing import hashed
from competitions.mail.services import site_link
from racecraft.accounts.admission import admission_of
from racecraft.accounts.letters import write_to
from racecraft.accounts.models import User
from racecraft.accounts.selectors import is_signup_open, user_named

logger = logging.getLogger(__name__)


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

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return site_link(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        write_to(user.email, "reset", user=user, link=context["password_reset_url"])


class SsoAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return settings.SSO_ADMITS_EVERYONE or super().is_open_for_signup(request, sociallogin)

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> User:
        # A subject is unique only within its issuer, and the operator may change issuers.
        issuer = sociallogin.provider.app.settings["server_url"]
        sociallogin.account.uid = hashed(f"{issuer} {sociallogin.account.uid}")
        # A username is public, so the suggestion stops short of a whole address.
        name = str(data.get("username") or "").partition("@")[0]
        suggested = {"username": name, "email": data.get("email")}
        return super().populate_user(request, sociallogin, suggested)

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        """The account has one address, the form's. The provider may vouch for that one."""
        sociallogin.email_addresses = [
            address
            for address in sociallogin.email_addresses
            if address.email.lower() == form.cleaned_data["email"]
        ]
        return super().save_user(request, sociallogin, form)

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("account")

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None = None, **_: Any
    ) -> None:
        if exception:
            logger.error("Single sign-on failed: %s", exception)
