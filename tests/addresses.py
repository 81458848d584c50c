"""Every address of the site, found in the URL configuration so that no new route is missed."""

import re
from itertools import product

from django.test import Client
from django.urls import URLResolver, get_resolver

from racecraft.accounts.services import create_token

_ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="/"):
    """Such as "/competitions/<slug:slug>/". Those given as regular expressions are left out."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif "^" not in route:
            yield route


def addresses_of(route, values):
    """With each combination of `values`, which holds a list for each argument's name.

    An id's list is under the part of the path before it, such as "matches". An argument with no
    list gets 1.
    """
    parts = _ARGUMENT.split(route)
    choices = [[parts[0]]]
    for before, name, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        owner = before.strip("/").rpartition("/")[2]
        choices += [values.get(name) or values.get(owner) or [1], [after]]
    return ["".join(map(str, chosen)) for chosen in product(*choices)]


def credentials(user):
    """The headers that sign a user in, to the pages and to the API."""
    if not user:
        return {}
    client = Client()
    client.force_login(user)
    return {
        "Cookie": f"sessionid={client.session.session_key}",
        "Authorization": f"Bearer {create_token(user=user, name='Everything')}",
    }
