"""Password resets. Each ends the account's sessions and API tokens, and enters its history."""

from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked_accounts
from competitions.contests.permissions import managed_by
from competitions.errors import Refused
from competitions.hashing import hashed, new_secret
from competitions.mail.services import has_mail
from racecraft.accounts.addresses import confirmed_addresses, has_confirmed_address
from racecraft.accounts.models import ResetLink, User
from racecraft.accounts.selectors import competitions_of, has_sso_identity
from racecraft.accounts.services import new_password

LINK_HOURS = 24


def why_not_reset(actor: User, user: User) -> str:
    """Whoever holds a link can take the account, so it must give them nothing that they lack."""
    if not actor.is_active or user.created_by_id != actor.pk:
        return "Your invitation did not create this account."
    if user.is_organizer or user.co_organized.exists():
        return "This account organizes competitions."
    if competitions_of(user).exclude(pk__in=managed_by(actor)).exists():
        return "This account also takes part in another organizer's competition."
    if settings.SSO_NAME and has_sso_identity(user):
        return f"This account signs in with {settings.SSO_NAME}."
    if has_mail() and has_confirmed_address(user):
        return "This account can reset its own password by email, from the sign-in page."
    return ""


@transaction.atomic
def hand_out_link(*, actor: User, user: User) -> str:
    """Give the path of a link that sets a new password. An earlier one stops working."""
    [user] = locked_accounts(user)
    if reason := why_not_reset(actor, user):
        raise Refused(reason)
    secret, expires_at = new_secret(), timezone.now() + timedelta(hours=LINK_HOURS)
    link = {"secret_hash": hashed(secret), "expires_at": expires_at, "issued_by": actor}
    ResetLink.objects.update_or_create(user=user, defaults=link)
    user.events.create(text=f"{actor} made a link that resets the password.")
    for competition in competitions_of(user).filter(is_demo=False):
        audit.record(actor, competition, f"Made a password reset link for {user}")
    return reverse("reset_link", args=[secret])


def usable_link(secret: str) -> ResetLink | None:
    """The rule is asked again, because the account may have joined or gained something since."""
    links = ResetLink.objects.filter(secret_hash=hashed(secret), expires_at__gt=timezone.now())
    link = links.select_related("user", "issued_by").first()
    return link if link and not why_not_reset(link.issued_by, link.user) else None


def reset_by_link(*, link: ResetLink, password: str) -> None:
    password_hash = make_password(password)  # slow, so before the transaction
    with transaction.atomic():
        locked_accounts(link.user)
        deleted, _ = ResetLink.objects.filter(secret_hash=link.secret_hash).delete()
        if not deleted:
            raise Refused("This link has just been used.")
        _start_afresh(link.user, password_hash, f"with the link from {link.issued_by}")


def reset_by_operator(user: User) -> str:
    """Give the new password."""
    password = new_password()
    _start_afresh(user, make_password(password), "by the site's operator")
    return password


def finish_reset(user: User, how: str) -> None:
    """Sessions need no ending here: each holds a hash of the password that it began under."""
    locked_accounts(user)
    user.tokens.all().delete()
    ResetLink.objects.filter(user=user).delete()
    user.events.create(text=f"The password was reset {how}. All sessions and API tokens ended.")


@transaction.atomic
def _start_afresh(user: User, password_hash: str, how: str) -> None:
    """Whoever had the account before may have left an address or an identity to come back by."""
    user.password = password_hash
    user.save(update_fields=["password"])
    confirmed_addresses().filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()
    finish_reset(user, how)
