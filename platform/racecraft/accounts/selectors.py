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


def usable_invitations(kind: Invitation.Kind) -> QuerySet[Invitation]:
    if kind == Invitation.Kind.FIRST_ORGANIZER and has_organizer():
        return Invitation.objects.none()
    with_places = Invitation.objects.filter(kind=kind, places_left__gt=0)
    return with_places.exclude(expires_at__lte=timezone.now())


def invitation_for(kind: Invitation.Kind, secret: str) -> QuerySet[Invitation]:
    """The invitation, for as long as it can be used."""
    return usable_invitations(kind).filter(secret_hash=hashed(secret))


def user_named(name: str) -> User | None:
    return User.objects.filter(folded_name=folded(name)).first()
