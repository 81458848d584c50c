from collections.abc import Sequence
from threading import Thread

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from competitions.errors import Refused
from competitions.mail.models import Delivery
from competitions.mail.sending import PATIENCE, Letter, send_all

SENDER_THREAD = "mail"


def has_mail() -> bool:
    return settings.HAS_MAIL


def site_link(path: str) -> str:
    """From the settings alone: a visitor chooses the Host header of their request."""
    return settings.SITE_URL + path


def send(letters: Sequence[Letter]) -> list[Delivery]:
    """Return at once, with a delivery for each letter. Sending starts after the commit."""
    if not has_mail():
        raise Refused("This site has no mail server. Hand out links instead.")
    due_at = timezone.now() + PATIENCE
    deliveries = Delivery.objects.bulk_create(Delivery(due_at=due_at) for _ in letters)
    waiting = {delivery.pk: letter for delivery, letter in zip(deliveries, letters, strict=True)}
    sender = Thread(target=send_all, args=[waiting], name=SENDER_THREAD, daemon=True)
    transaction.on_commit(sender.start)
    return deliveries
