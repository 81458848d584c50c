"""Changes to accounts, tokens and invitations. A secret is returned once and stored hashed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from competitions.contests.locks import locked_accounts
from competitions.contests.permissions import require
from competitions.errors import Refused
from competitions.hashing import hashed, new_secret
from racecraft.accounts.addresses import ask_to_confirm
from racecraft.accounts.models import Invitation, SignupChoice, Token, User
from racecraft.accounts.selectors import has_organizer, invitations_of, usable_invitations

INVITATION_LIFE = timedelta(days=14)
MAX_TOKENS = 20
# A client that polls must not write to the database each time.
TOKEN_USE_PRECISION = timedelta(minutes=5)


def new_password() -> str:
    return secrets.token_hex(10)


def add_user(*, name: str, is_organizer: bool) -> tuple[User, str]:
    """Create an account, and give it with the password that was made for it."""
    password = new_password()
    user = User(password=make_password(password), is_organizer=is_organizer)
    try:
        with transaction.atomic():
            user.username = get_adapter().clean_username(name)
            user.save()
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from error
    except IntegrityError as error:
        raise Refused("That name has just been taken.") from error
    return user, password


@transaction.atomic
def create_token(*, user: User, name: str) -> str:
    locked_accounts(user)
    if user.tokens.count() >= MAX_TOKENS:
        raise Refused(f"You have {MAX_TOKENS} tokens, which is the limit. Revoke one first.")
    secret = f"rc_{new_secret()}"
    user.tokens.create(name=name, secret_hash=hashed(secret))
    return secret


def revoke_token(*, user: User, pk: int) -> None:
    user.tokens.filter(pk=pk).delete()


def token_for(secret: str) -> Token | None:
    matching = Token.objects.filter(secret_hash=hashed(secret), user__is_active=True)
    return matching.select_related("user").first()


def use_token(secret: str) -> User | None:
    token = token_for(secret)
    if not token:
        return None
    now = timezone.now()
    if not token.last_used_at or now - token.last_used_at > TOKEN_USE_PRECISION:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.user


@transaction.atomic
def disconnect_sso(*, user: User) -> None:
    if not user.has_usable_password():
        raise Refused("Set a password first, or you could never sign in again.")
    SocialAccount.objects.filter(user=user).delete()
    user.events.create(text="Single sign-on was disconnected.")


def set_signup_open(*, actor: User, is_open: bool) -> None:
    require(actor.is_organizer)
    SignupChoice.objects.update_or_create(pk=1, defaults={"is_open": is_open})


def invite(*, actor: User, note: str, places: int) -> str:
    """Give the path of a link that creates up to `places` accounts."""
    require(actor.is_organizer)
    secret = new_secret()
    Invitation.objects.create(
        note=note,
        secret_hash=hashed(secret),
        places_left=places,
        expires_at=timezone.now() + INVITATION_LIFE,
        created_by=actor,
    )
    return reverse("invitation", args=[secret])


def revoke_invitation(*, actor: User, pk: int) -> None:
    require(actor.is_organizer)
    invitations_of(actor).filter(pk=pk).delete()


def invite_first_organizer(*, keeping_older: bool = False) -> str | None:
    """Give the path of a new set-up link, unless there is an organizer. Older ones stop working."""
    kind, secret = Invitation.Kind.FIRST_ORGANIZER, new_secret()
    with transaction.atomic():
        is_needless = has_organizer()
        if is_needless or not keeping_older:
            Invitation.objects.filter(kind=kind).delete()
        if is_needless:
            return None
        Invitation.objects.create(kind=kind, secret_hash=hashed(secret))
    # After the transaction, because the first `reverse` loads every view.
    return reverse("setup", args=[secret])


@contextmanager
def taking_a_place(invitation: Invitation) -> Iterator[None]:
    """Use up one of an invitation's places, and give it back if the block fails.

    Not a transaction: the block hashes a password, and all other writers would wait for that.
    """
    if not usable_invitations().filter(pk=invitation.pk).update(places_left=F("places_left") - 1):
        raise Refused("This link has just been used by someone else.")
    try:
        yield
    except Exception:
        Invitation.objects.filter(pk=invitation.pk).update(places_left=F("places_left") + 1)
        raise


def welcome(user: User, invitation: Invitation | None) -> None:
    """For an account that has just been created, through the invitation if there is one."""
    if invitation:
        user.created_by = invitation.created_by
        user.is_organizer = invitation.kind == Invitation.Kind.FIRST_ORGANIZER
        user.save(update_fields=["created_by", "is_organizer"])
    ask_to_confirm(user)


def make_organizer(user: User) -> None:
    user.is_organizer = True
    user.save(update_fields=["is_organizer"])
