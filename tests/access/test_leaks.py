"""What no page and no call may give away."""

from urllib.parse import parse_qs, urljoin, urlsplit

import pytest

from competitions.contests.services import release_venues
from tests.access.asking import text_of
from tests.access.rules import TEAM
from tests.access.table import ROWS
from tests.access.world import NOT_YET_IN, ON_ROSTER
from tests.pages.scene import HIDDEN_SECRET, MARKUP, PUBLIC_SECRET, Page

pytestmark = pytest.mark.small_only

ROSTER_IDENTITIES = [
    value
    for person in (ON_ROSTER, NOT_YET_IN)
    for value in (person.external_id, person.name, person.email)
]
IS_TEXT = ("text/", "application/json")


def everything_shown(asker, role):
    """By address: what the table's reads, and every link from them on, answer to that role.

    Links that hold a secret are left out, since only those who were given them can open them.
    """
    reads = (row for row in ROWS if row.method == "GET" and not row.once)
    table = {asker.world.filled(row).address for row in reads if "_link}" not in row.address}
    pending, seen, bodies = sorted(table), set(), {}
    while pending:
        address = pending.pop()
        # A list is one page under many filters, so one of each sort stands for the rest.
        parts = urlsplit(address)
        sort = (parts.path, *parse_qs(parts.query))
        if (sort in seen and address not in table) or address in bodies:
            continue
        seen.add(sort)
        response = asker.send("GET", address, role)
        assert address in table or response.status_code in (200, 302), f"{address} is a dead link"
        # Other downloads are compressed. The table says who may have them.
        is_text = response["Content-Type"].startswith(IS_TEXT) or ".csv" in str(response.headers)
        bodies[address] = str(response.headers) + (text_of(response) if is_text else "")
        if response.status_code == 200 and "html" in response["Content-Type"]:
            links = (urljoin(address, link).partition("#")[0] for link in Page(response).links)
            pending += [link for link in links if link.startswith(("/comp", "/entr", "/match"))]
    return bodies


def found_in(bodies, secrets):
    return [(address, each) for address, body in bodies.items() for each in secrets if each in body]


def secrets_of_the_hidden_track(cup):
    digests = cup.matches.filter(kind="ranked").values_list("results__digest", flat=True)
    return [cup.venues.get(is_hidden=True).name, HIDDEN_SECRET, *digests]


def seeds(cup):
    """Those of practice are in the kit."""
    numbers = [
        cup.seed_for("venue", 0),
        *(stage.seed for stage in cup.stages.all()),
        *cup.matches.exclude(kind="practice").values_list("seed", flat=True),
    ]
    return [cup.secret, *map(str, numbers)]


@pytest.mark.parametrize("role", ["anonymous", "team mate", "rival", "other organizer"])
def test_nothing_hidden_or_private_is_given_away(world, asker, role):
    shown = everything_shown(asker, role)

    assert found_in(shown, ["Hidden track 1"])
    secrets = secrets_of_the_hidden_track(world.cup) + seeds(world.cup) + ROSTER_IDENTITIES
    assert found_in(shown, secrets) == []
    assert bool(found_in(shown, [PUBLIC_SECRET])) == (role in TEAM)
    # Who is in a team is known to itself. The site's organizers have a list of all accounts.
    mate = world.users["team mate"].username
    where = [address for address, _ in found_in(shown, [mate]) if "/people" not in address]
    assert bool(where) == (role in TEAM), where


def test_the_organizer_sees_it_all_and_users_text_stays_text(world, asker):
    shown = everything_shown(asker, "organizer")
    calls = {address: body for address, body in shown.items() if "application/json" in body[:400]}
    pages = {address: body for address, body in shown.items() if "text/html" in body[:400]}

    for secret in secrets_of_the_hidden_track(world.cup) + ROSTER_IDENTITIES:
        assert found_in(pages, [secret]) and found_in(calls, [secret]), secret
    assert found_in(pages, ["&lt;script&gt;"]) and found_in(pages, ["&lt;img src=x&gt;"])
    assert found_in(pages, [MARKUP, "<img src=x>"]) == []


def test_an_entrant_gets_only_the_verdict_of_a_hidden_match(world, asker):
    text = Page(asker.send("GET", f"/matches/{world['final']}/", "entrant")).text
    assert "Crashed" in text
    assert not any(word in text for word in ("Traceback", "Distance", "at tick", "Digest"))

    seats = asker.send("GET", f"/api/v1/matches/{world['final']}", "entrant").json()["seats"]
    [own] = (seat for seat in seats if seat["entrant"] == "ada")
    told = {name for name, value in own.items() if value not in (None, "", {})}
    assert told == {"index", "entrant", "entrant_id", "entry_id", "version", "status", "verdict"}


def test_release_opens_the_track_to_all_but_output_to_its_team_alone(world, asker):
    release_venues(actor=world.owner, competition=world.cup)
    for address in (f"/matches/{world['final']}/", f"/api/v1/matches/{world['final']}"):
        assert f"ValueError: {HIDDEN_SECRET}" in asker.send("GET", address, "entrant").text

    shown = everything_shown(asker, "rival")
    assert found_in(shown, [world.cup.venues.get(is_hidden=True).name])
    assert found_in(shown, [HIDDEN_SECRET, PUBLIC_SECRET]) == []
