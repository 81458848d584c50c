"""Hands letters to the mail server, and tries again for as long as a failure may pass."""

import logging
import smtplib
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

from django import db
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from competitions.mail.models import Delivery
from simulation.names import one_line

logger = logging.getLogger(__name__)

PER_CONNECTION = 20  # mail servers hang up on a client that sends many more
PATIENCE = timedelta(minutes=3)
# Before each further try. They outlast a restart and greylisting, but not a reset link.
PAUSES_S = (10, 60, 300, 900)


@dataclass(frozen=True)
class Letter:
    to: str
    subject: str
    body: str


Letters = dict[int, Letter]  # by their deliveries


def send_all(waiting: Letters) -> None:
    for pause_s in PAUSES_S:
        if not (waiting := _try_each(waiting, may_put_off=True)):
            return
        _note(waiting, due_at=timezone.now() + timedelta(seconds=pause_s) + PATIENCE)
        time.sleep(pause_s)
    _try_each(waiting, may_put_off=False)


def _try_each(waiting: Letters, *, may_put_off: bool) -> Letters:
    """Gives those that are put off."""
    later: Letters = {}

    def fail(letters: Letters, error: Exception, problem: str) -> None:
        if may_put_off and _may_pass(error):
            later.update(letters)
        else:
            _note(letters, error=problem)

    try:
        while waiting:
            _note([*waiting, *later], due_at=timezone.now() + PATIENCE)
            with get_connection() as server:
                for pk in list(waiting)[:PER_CONNECTION]:
                    letter = waiting.pop(pk)
                    message = EmailMessage(one_line(letter.subject), letter.body, to=[letter.to])
                    try:
                        is_sent = bool(server.send_messages([message]))
                    except (OSError, ValueError) as error:
                        logger.warning("A mail was not sent: %s", _explained(error))
                        fail({pk: letter}, error, _explained(error))
                        break  # the server may have hung up
                    _note([pk], is_sent=is_sent, error="" if is_sent else "It has no address.")
    except (OSError, ValueError) as error:
        logger.error("The mail server cannot be used: %s", error)
        fail(waiting, error, "The mail server cannot be used. The site's log has the reason.")
    return later


def _note(deliveries: Iterable[int], **fields: object) -> None:
    """Mail goes on without the database, and holds none of its connections while it waits."""
    try:
        with closing(db.connection):
            Delivery.objects.filter(pk__in=list(deliveries)).update(**fields)
    except db.Error as error:
        logger.warning("How a mail fared could not be recorded: %s", error)


def _may_pass(error: Exception) -> bool:
    """SMTP's answers from 400 to 499 ask for another try."""
    if answer := _answer(error):
        return 400 <= answer[0] < 500
    return not isinstance(error, ValueError | smtplib.SMTPNotSupportedError)


def _explained(error: Exception) -> str:
    if answer := _answer(error):
        return one_line("The mail server answered: {} {}".format(*answer))[:300]
    if isinstance(error, ValueError):
        return "The address is not valid."
    return "The connection to the mail server was lost."


def _answer(error: Exception) -> tuple[int, str] | None:
    text: bytes | str
    match error:
        case smtplib.SMTPRecipientsRefused():
            [(code, text)] = error.recipients.values()
        case smtplib.SMTPResponseException():
            code, text = error.smtp_code, error.smtp_error
        case _:
            return None
    return code, text if isinstance(text, str) else text.decode(errors="replace")
