import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.db import OperationalError, transaction
from django.utils import timezone

from competitions.errors import Refused
from competitions.mail import sending
from competitions.mail.models import INTERRUPTED, Delivery
from competitions.mail.sending import PER_CONNECTION, Letter
from competitions.mail.services import send
from tests.mail_server import mail_server

HELLO = Letter("ada@example.org", "Hello", "Hello")


@pytest.fixture
def mailbox(transactional_db, settings):
    with mail_server(settings) as mailbox:
        yield mailbox


@pytest.fixture
def pauses(monkeypatch):
    """None is waited for. Each is noted, with how the deliveries stand in it."""
    taken = []

    def sleep(seconds):
        taken.append((seconds, [str(row) for row in Delivery.objects.order_by("pk")]))

    monkeypatch.setattr(sending, "time", SimpleNamespace(sleep=sleep))
    return taken


def test_a_batch_goes_on_past_bad_addresses_and_says_which_they_were(mailbox):
    good = [f"s{number}@example.org" for number in range(PER_CONNECTION + 5)]
    bad = ["who@refused.example", "a@example.org\nBcc: spy@example.org", ""]
    deliveries = send([Letter(to, "Invitation", "Hello") for to in [good[0], *bad, *good[1:]]])

    assert [str(delivery) for delivery in deliveries] == ["Sending"] * len(deliveries)
    assert [message["To"] for message in mailbox.delivered()] == good
    assert [Delivery.objects.get(pk=delivery.pk).problem for delivery in deliveries[:5]] == [
        "",
        "The mail server answered: 550 No such person",
        "The address is not valid.",
        "It has no address.",
        "",
    ]
    assert Delivery.objects.filter(is_sent=True).count() == len(good)


def test_a_title_stays_text_in_the_subject_and_the_body(mailbox):
    send([Letter("ada@example.org", "Coupe d'été\r\nBcc: spy@example.org", "<b>é</b>\n.\nQUIT")])
    [message] = mailbox.delivered()
    assert message["Subject"] == "Coupe d'été Bcc: spy@example.org"
    assert (message["Bcc"], message.get_content_type()) == (None, "text/plain")
    assert message.get_content().split() == ["<b>é</b>", ".", "QUIT"]


def test_a_server_that_is_down_fails_the_whole_batch_after_some_tries(mailbox, settings, pauses):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        send([HELLO] * 3)
        assert mailbox.delivered() == []
    assert ["cannot be used" in row.problem for row in Delivery.objects.all()] == [True] * 3
    assert pauses == [(seconds, ["Sending"] * 3) for seconds in sending.PAUSES_S]


def test_a_mail_that_is_put_off_is_sent_later_and_one_that_is_refused_is_not(mailbox, pauses):
    addresses = ["a@busy.example", "b@refused.example", "c@example.org"]
    send([Letter(to, "Invitation", "Hello") for to in addresses])

    assert [message["To"] for message in mailbox.delivered()] == ["c@example.org", "a@busy.example"]
    assert pauses == [(sending.PAUSES_S[0], ["Sending", "Not sent", "Sent"])]
    assert Delivery.objects.filter(is_sent=True).count() == 2


def test_a_batch_goes_on_while_the_database_is_away(mailbox, monkeypatch):
    def fail(**_):
        raise OperationalError

    monkeypatch.setattr(Delivery.objects, "filter", fail)
    send([HELLO] * 3)
    assert len(mailbox.delivered()) == 3


def test_nothing_is_sent_for_a_transaction_that_fails(mailbox):
    with suppress(Refused), transaction.atomic():
        send([HELLO])
        raise Refused("No.")
    assert mailbox.delivered() == []


def test_a_mail_that_has_lost_its_sender_is_not_sending_for_ever():
    assert Delivery(due_at=timezone.now()).problem == INTERRUPTED


def test_a_site_without_mail_says_so():
    with pytest.raises(Refused, match="no mail server"):
        send([HELLO])
