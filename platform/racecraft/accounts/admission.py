"""Lets the holder of an invitation sign up, by password or single sign-on, while sign-up is closed.

A page that has checked an invitation of its own calls `admit`, and links to the sign-up page with
`?next=` set to itself.
"""

import time
from dataclasses import dataclass

from django.http import HttpRequest

from competitions.hashing import hashed
from racecraft.accounts.models import Invitation, User
from racecraft.accounts.selectors import usable_invitations

SESSION_KEY = "admission"
LIFE_S = 30 * 60


@dataclass(frozen=True)
class Admission:
    invitation: Invitation
    mailed_to: str = ""


def admit(
    request: HttpRequest,
    *,
    secret: str,
    places: int = 1,
    organizer: User | None = None,
    mailed_to: str = "",
) -> None:
    """The invitation with this secret creates at most `places` accounts, in all browsers together.

    `organizer` is who issued it, and may later hand out a reset link for the new account.
    `mailed_to` counts as a confirmed address: give it only if the link was shown to nobody else.
    """
    invitation, _ = Invitation.objects.get_or_create(
        secret_hash=hashed(secret),
        defaults={
            "kind": Invitation.Kind.COMPETITION,
            "places_left": places,
            "created_by": organizer,
        },
    )
    remember(request, Admission(invitation, mailed_to.lower()))


def remember(request: HttpRequest, admission: Admission) -> None:
    until = time.time() + LIFE_S
    request.session[SESSION_KEY] = [admission.invitation.pk, admission.mailed_to, until]


def admission_of(request: HttpRequest) -> Admission | None:
    """The visitor's, for as long as it can be used."""
    pk, mailed_to, until = request.session.get(SESSION_KEY, [None, "", 0])
    if until < time.time():
        return None
    invitation = usable_invitations().filter(pk=pk).first()
    return Admission(invitation, mailed_to) if invitation else None
