"""A real mail server on loopback, which keeps what it is sent.

with mail_server(settings) as mailbox:
    ...
    [message] = mailbox.delivered()

Sending starts after a commit, so the test needs `transactional_db`.
"""

import email
import email.policy
import socket
import threading
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from competitions.mail.services import SENDER_THREAD


class Mailbox:
    """It refuses every address at refused.example, and puts off one at busy.example once."""

    def __init__(self):
        self.messages, self.put_off = [], set()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.endswith("@refused.example"):
            return "550 No such person"
        if address.endswith("@busy.example") and address not in self.put_off:
            self.put_off.add(address)
            return "451 Come back later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def delivered(self):
        """What has come since the last call, once this process has sent all that it has to."""
        for thread in threading.enumerate():
            if thread.name == SENDER_THREAD:
                thread.join()
        messages, self.messages = self.messages, []
        return messages


@contextmanager
def mail_server(settings=None, **options):
    """Given pytest-django's `settings`, it becomes the mail server of this process."""
    mailbox = Mailbox()
    server = Controller(
        mailbox,
        hostname="127.0.0.1",
        port=mailbox.port,
        server_hostname="mail",
        ready_timeout=60,
        **options,
    )
    server.start()
    if settings:
        settings.HAS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
    try:
        yield mailbox
    finally:
        mailbox.delivered()
        server.stop()
