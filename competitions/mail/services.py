import logging
import smtplib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from threading import Thread

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import connection, transaction
from django.utils import timezone

from competitions.errors import Refused
from competitions.mail.models import Delivery
from simulation.names import one_line

logger = logging.getLogger(__name__)

PER_CONNECTION = 20  # mail servers hang up on a client that sends many more
PATIENCE = timedelta(minutes=3)
SENDER_THREAD = "mail"


@dataclass(frozen=True)
class Letter:
    to: str
    subject: str
    body: str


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
    sender = Thread(target=_send_all, args=[waiting], name=SENDER_THREAD, daemon=True)
    transaction.on_commit(sender.start)
    return deliveries


def _send_all(waiting: dict[int, Letter]) -> None:
    try:
        while waiting:
            Delivery.objects.filter(pk__in=waiting).update(due_at=timezone.now() + PATIENCE)
            _send_some(waiting)
    except (OSError, ValueError) as error:
        logger.error("The mail server cannot be used: %s", error)
        problem = "The mail server cannot be used. The site's log has the reason."
        Delivery.objects.filter(pk__in=waiting).update(error=problem)
    finally:
        connection.close()


def _send_some(waiting: dict[int, Letter]) -> None:
    """Over one connection, which a failure ends: the server may have hung up with it."""
    with get_connection() as server:
        for pk in list(waiting)[:PER_CONNECTION]:
            letter, delivery = waiting.pop(pk), Delivery.objects.filter(pk=pk)
            message = EmailMessage(one_line(letter.subject), letter.body, to=[letter.to])
            try:
                is_sent = server.send_messages([message])
            except (OSError, ValueError) as error:
                logger.warning("A mail was not sent: %s", _explained(error))
                delivery.update(error=_explained(error))
                return
            delivery.update(is_sent=bool(is_sent), error="" if is_sent else "It has no address.")


def _explained(error: Exception) -> str:
    match error:
        case smtplib.SMTPRecipientsRefused():
            [(code, answer)] = error.recipients.values()
        case smtplib.SMTPDataError() | smtplib.SMTPSenderRefused():
            code, answer = error.smtp_code, error.smtp_error  # type: ignore[assignment]
        case ValueError():
            return "The address is not valid."
        case _:
            return "The connection to the mail server was lost."
    return one_line(f"The mail server answered: {code} {answer.decode(errors='replace')}")[:300]
