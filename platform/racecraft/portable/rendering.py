"""Renders the site's viewer templates with no site, and without configuring Django."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.template import Context, Engine, Library

from racecraft.assets import ASSETS

register = Library()


@register.simple_tag(takes_context=True)
def static(context: Context, name: str) -> str:
    address: str = context["address_of"](name)
    return address


def render(template: str, address_of: Callable[[str], str], **context: Any) -> str:
    """`address_of` gives the address of a static file."""
    values = Context({"address_of": address_of, **context}, use_l10n=False, use_tz=False)
    return _engine().get_template(template).render(values)


@cache
def _engine() -> Engine:
    return Engine([str(ASSETS / "templates")], libraries={"static": __name__})
