"""Every address, method and socket, as every role."""

import re
from dataclasses import replace

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from competitions.contests.models import Competition
from competitions.matches.live.routing import websocket_urlpatterns
from tests.access.asking import rolled_back
from tests.access.rules import EVERYBODY, INSIDERS, ROLES, SIGN_IN, Row
from tests.access.table import IN_COMPETITION, ON_SITE, ROWS

pytestmark = pytest.mark.small_only

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def rows_by_route():
    rows = {}
    for row in ROWS:
        if row.method != "SOCKET":
            rows.setdefault(resolve(row.path).route, []).append(row)
    return rows


def check(asker, rows, shut_out=()):
    """To those who are `shut_out`, nothing exists. A visitor may be asked to sign in first."""
    wrong = []
    for row in asker.world.each_in_its_state(rows):
        for role in ROLES:
            right = {row.expected(role)}
            if ("anonymous" if row.rule.ignores_account else role) in shut_out:
                right = right & {SIGN_IN} | {404}
            if (outcome := asker.outcome(row, role)) not in right:
                wrong.append(f"{row} as {role}: {outcome}, not {right}")
    assert not wrong, "\n".join(wrong)


def test_every_route_is_in_the_table():
    assert set(rows_by_route()) == set(routes(get_resolver().url_patterns))


def test_every_socket_is_in_the_table():
    def route(row):
        return next(p for p in websocket_urlpatterns if p.resolve(row.path[1:]))

    assert {route(row) for row in ROWS if row.method == "SOCKET"} == set(websocket_urlpatterns)


def test_every_method_is_in_the_table(asker):
    """Django's class-based forms take a PUT for a POST, so of those it asks only that they write
    nothing."""
    answered = []
    for rows in rows_by_route().values():
        address, role = rows[0].path, (rows[0].rule.roles or ROLES)[-1]
        for method in set(METHODS) - {row.method for row in rows}:
            outcome = asker.outcome(Row(method, address, EVERYBODY), role)
            is_strict = method in ("GET", "POST") or address.startswith("/api/")
            is_refused = outcome == 405 or outcome == rows[0].gives == 404
            if not is_refused and (is_strict or outcome not in range(500)):
                answered.append(f"{method} {address}: {outcome}")
    assert not answered, "\n".join(answered)


def test_the_site_answers_each_role_as_it_should(asker):
    check(asker, ON_SITE)


def test_a_public_competition_answers_each_role_as_it_should(asker):
    check(asker, IN_COMPETITION)


def test_a_competition_by_invitation_does_not_exist_to_outsiders(world, asker):
    world.change(visibility=Competition.Visibility.INVITATION)
    check(asker, IN_COMPETITION, shut_out=set(ROLES) - set(INSIDERS))


def test_an_organizer_cannot_reach_into_another_competition_by_way_of_their_own(world, asker):
    own = world.users["other organizer"].competitions.get().slug
    with_ids = (row for row in IN_COMPETITION if re.search(r"/cup/[^?]*\{", row.address))
    outcomes = {
        str(row): asker.outcome(
            replace(row, address=row.address.replace("/cup/", f"/{own}/")), "other organizer"
        )
        for row in world.each_in_its_state(with_ids)
    }
    assert outcomes and outcomes == dict.fromkeys(outcomes, 404)


def test_query_counts_do_not_grow_with_the_data(world, asker):
    def count(row, role):
        with rolled_back(), CaptureQueriesContext(connection) as queries:
            assert asker.send("GET", row.address, role).status_code == row.expected(role), row
            return len(queries)

    def reads():
        cache.clear()
        for row in world.each_in_its_state(row for row in ROWS if row.method == "GET"):
            yield from ((row, role) for role in ("entrant", "organizer") if role in row.rule.roles)

    before = [count(*read) for read in reads()]
    world.grow()
    grown = [
        f"{row} as {role}: {few} queries, then {many}"
        for (row, role), few in zip(reads(), before, strict=True)
        # Asked again, since a process remembers some things that the first count found ready.
        if count(row, role) > few and (many := count(row, role)) > few
    ]
    assert not grown, "\n".join(grown)
