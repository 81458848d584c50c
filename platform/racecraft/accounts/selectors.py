from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import Case, CharField, Q, QuerySet, Value, When
from django.utils import timezone

from competitions.contests.models import Competition
from competitions.contests.permissions import require
from competitions.hashing import hashed
from racecraft.accounts.models import Invitation, SignupChoice, User
from racecraft.accounts.names import folded
from simulation.names import one_line


def organizers() -> QuerySet[User]:
    return User.objects.filter(is_organizer=True, is_active=True)


def has_organizer() -> bool:
    return organizers().exists()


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


def invitations_of(user: User) -> QuerySet[Invitation]:
    return usable_invitations().filter(kind=Invitation.Kind.ENTRANT, created_by=user)


def has_sso_identity(user: User) -> bool:
    return SocialAccount.objects.filter(user=user).exists()


def competitions_of(user: User) -> QuerySet[Competition]:
    """Those in which the user has a team or a row of the roster."""
    return Competition.objects.filter(
        Q(pk__in=user.memberships.values("competition"))
        | Q(pk__in=user.participations.values("competition"))
    )


def people_for(user: User, search: str = "") -> QuerySet[User]:
    """Show `known_email` and never `email`: an organizer knows only those whom they invited."""
    require(user.is_organizer)
    is_own = Q(created_by=user) | Q(pk=user.pk)
    known_email = Case(When(is_own, then="email"), default=Value(""), output_field=CharField())
    search = one_line(search)
    return (
        User.objects.annotate(known_email=known_email)
        .filter(Q(folded_name__contains=folded(search)) | Q(known_email__icontains=search))
        .order_by("-is_organizer", "folded_name")
    )


def person_for(user: User, pk: int) -> User | None:
    """An assistant who is no organizer sees only the accounts that their invitations created."""
    person = User.objects.filter(pk=pk).first()
    require(user.is_organizer or bool(person and person.created_by_id == user.pk))
    return person
