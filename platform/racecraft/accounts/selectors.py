from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from racecraft.accounts.models import Invitation, SignupChoice, User, hashed
from racecraft.accounts.names import folded


def has_organizer() -> bool:
    return User.objects.filter(is_organizer=True, is_active=True).exists()


def is_signup_open() -> bool:
    choice = SignupChoice.objects.first()
    return choice.is_open if choice else settings.SIGNUP_OPEN_BY_DEFAULT


def usable_invitations() -> QuerySet[Invitation]:
    usable = Invitation.objects.filter(places_left__gt=0).exclude(expires_at__lte=timezone.now())
    return usable.exclude(kind=Invitation.Kind.FIRST_ORGANIZER) if has_organizer() else usable


def invitation_for(kind: Invitation.Kind, secret: str) -> Invitation | None:
    """The invitation, for as long as it can be used."""
    return usable_invitations().filter(kind=kind, secret_hash=hashed(secret)).first()


def user_named(name: str) -> User | None:
    return User.objects.filter(folded_name=folded(name)).first()
