"""The content security policy of every answer. What users sent never comes back as a page."""

import re
from html.parser import HTMLParser

from django.urls import resolve

from racecraft.pipeline.guards import FILE_POLICY, PAGE_POLICY
from tests.access.asking import rolled_back
from tests.access.table import ROWS

# What may be shown in place. The site makes all of these itself.
INLINE = ("application/json", "image/png", "text/javascript")


class Violations(HTMLParser):
    """What the policy would stop, so that the page would not work as it was written."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        named = {name: value or "" for name, value in attributes}
        is_code = tag == "script" and "src" not in named and "json" not in named.get("type", "")
        loaded = named.get("href" if tag == "link" else "action" if tag == "form" else "src", "")
        if (
            is_code
            or tag in ("style", "base", "object", "embed")
            or any(name == "style" or name.startswith("on") for name in named)
            or re.match(r"(https?:)?//", loaded)
        ):
            self.found.append(self.get_starttag_text())


def test_pages_keep_to_their_policy_and_all_else_is_an_attachment_or_inert(world, asker):
    downloads = set()
    for row in world.each_in_its_state(row for row in ROWS if row.method in ("GET", "POST")):
        if row.method == "POST" and row.gives != 200:
            continue
        role = "organizer" if "organizer" in row.rule.roles else (*row.rule.roles, "anonymous")[0]
        with rolled_back():
            response = asker.send(row.method, row.address, role, row.data)
        kind, policy = response["Content-Type"], response["Content-Security-Policy"]
        route = resolve(row.path).route
        assert response["X-Content-Type-Options"] == "nosniff", row
        if kind.startswith("text/html"):
            assert "Content-Disposition" not in response, row
            is_embed = route.endswith("/embed/") and PAGE_POLICY.startswith(policy)
            assert policy == PAGE_POLICY or is_embed, row
            assert Violations(response.text).found == [], row
            assert response.status_code == 302 or response.text.lstrip().startswith("<"), row
            continue
        assert policy == FILE_POLICY, row
        if response.get("Content-Disposition", "").startswith("attachment"):
            downloads.add(route)
        else:
            assert kind.startswith(INLINE) or route == "healthz", row

    for what in "code", "replay|download", "offline", "telemetry", "archive", "export", "grades":
        is_api = {route.startswith("api/") for route in downloads if re.search(what, route)}
        assert is_api == {True, False}, f"{what} in {sorted(downloads)}"


def test_errors_and_static_files_have_a_policy_too(asker):
    def policy(address):
        return asker.send("GET", address, "anonymous")["Content-Security-Policy"]

    assert "unsafe" not in PAGE_POLICY and "sandbox" in FILE_POLICY
    assert policy("/nowhere/") == PAGE_POLICY
    assert policy("/api/v1/nowhere") == policy("/static/site/logo.svg") == FILE_POLICY
