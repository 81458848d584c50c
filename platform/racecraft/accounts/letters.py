from typing import Any

from django.template.loader import render_to_string

from competitions.mail.sending import Letter
from competitions.mail.services import send, site_link


def write_to(address: str, template: str, **context: Any) -> None:
    """The first line of a template is the subject."""
    text = render_to_string(f"accounts/mail/{template}.txt", {"site": site_link(""), **context})
    subject, body = text.strip().split("\n", 1)
    send([Letter(address, subject, body.lstrip() + "\n")])
