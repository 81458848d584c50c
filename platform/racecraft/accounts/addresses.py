"""An account's one email address. Only a confirmed one can receive a password reset."""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from competitions.contests.locks import locked_accounts
from competitions.errors import Refused
from competitions.mail.services import has_mail, site_link
from racecraft.accounts.letters import write_to
from racecraft.accounts.models import User


def confirmed_addresses() -> QuerySet[EmailAddress]:
    return EmailAddress.objects.filter(verified=True)


def has_confirmed_address(user: User) -> bool:
    return confirmed_addresses().filter(user=user).exists()


@transaction.atomic
def change_address(*, user: User, email: str) -> None:
    """An empty one removes it."""
    locked_accounts(user)
    user.refresh_from_db(fields=["email"])
    email = email.lower()
    if email == user.email:
        return
    if has_mail() and has_confirmed_address(user):
        write_to(user.email, "address_changed", user=user)
    EmailAddress.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])
    user.events.create(text=f"The email address was {'changed' if email else 'removed'}.")


def ask_to_confirm(user: User) -> bool:
    """False if there is nothing to confirm, or no mail to do it with."""
    if not user.email or not has_mail() or has_confirmed_address(user):
        return False
    address, _ = EmailAddress.objects.get_or_create(
        user=user, email=user.email, defaults={"primary": True}
    )
    path = reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])
    write_to(user.email, "confirm_address", user=user, link=site_link(path))
    return True


def confirm_address(*, user: User, key: str) -> None:
    """It takes both the link and the account, so whoever gets a mistyped address gains nothing."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    if not confirmation or confirmation.email_address.user_id != user.pk:
        raise Refused("That link is used, out of date, or for another account.")
    confirmation.email_address.set_verified()
