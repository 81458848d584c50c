"""Who may open which page, and what no page may give away."""

from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, resolve, reverse

from competitions.contests.services import release_venues
from competitions.standings.services import publish
from racecraft.pages.urls import urlpatterns
from tests.factories import make_competition, make_user, run_stages, upload
from tests.pages.scene import (
    HIDDEN_SECRET,
    MARKUP,
    PUBLIC_SECRET,
    ROLES,
    TALKER,
    Page,
    client_of,
    text_at,
)

# Statuses for: anonymous, entrant, rival, organizer, another competition's organizer.
PUBLIC = (200, 200, 200, 200, 200)
SIGNED_IN = (302, 200, 200, 200, 200)
ITS_TEAM = (302, 200, 404, 200, 404)
ITS_ORGANIZER = (302, 403, 403, 200, 403)
HIDDEN = (403, 403, 403, 200, 403)
POST_ONLY = (405, 405, 405, 405, 405)


def addresses(scene):
    def at(name, *arguments):
        return reverse(name, args=["cup", *arguments])

    public_venue, hidden_venue = (
        scene.competition.venues.filter(is_hidden=is_hidden).first() for is_hidden in (False, True)
    )
    check, practice, final = (scene.match(key).pk for key in ("check", "practice", "stage-2"))
    return {
        reverse("home"): PUBLIC,
        reverse("competitions"): PUBLIC,
        reverse("competition_create"): (302, 403, 403, 200, 200),
        at("competition"): PUBLIC,
        at("entrants"): PUBLIC,
        at("venue_picture", public_venue.pk): PUBLIC,
        at("venue_picture", hidden_venue.pk): HIDDEN,
        at("enter"): PUBLIC,
        at("starter"): PUBLIC,
        at("entries"): SIGNED_IN,
        at("matches"): PUBLIC,
        at("matches") + f"?stage=stage-1&venue={hidden_venue.pk}&entry={scene.entry.pk}": PUBLIC,
        at("practice"): PUBLIC,
        at("leaderboard"): (302, 302, 302, 302, 302),
        at("publication", 1): PUBLIC,
        at("publication", 1) + "?stage=stage-1": PUBLIC,
        at("control"): ITS_ORGANIZER,
        at("control_venues"): ITS_ORGANIZER,
        at("review"): ITS_ORGANIZER,
        at("similarity"): ITS_ORGANIZER,
        at("archive"): HIDDEN,
        at("review_file", "csv"): ITS_ORGANIZER,
        at("publication_file", 1, "csv"): PUBLIC,
        at("control_broadcast", "stage-2"): ITS_ORGANIZER,
        at("control_release"): ITS_ORGANIZER,
        at("control_close"): POST_ONLY,
        at("control_reopen"): POST_ONLY,
        at("control_run", "stage-1"): POST_ONLY,
        at("control_retry"): POST_ONLY,
        at("control_pause", "stage-2"): POST_ONLY,
        at("control_resume", "stage-2"): POST_ONLY,
        at("control_cancel", "stage-2"): ITS_ORGANIZER,
        at("control_start_rejudge", "stage-2"): POST_ONLY,
        at("control_rejudge", scene.rejudge.pk): ITS_ORGANIZER,
        reverse("match", args=[scene.rejudge.matches.get().pk]): (404, 404, 404, 200, 404),
        at("audit_log"): ITS_ORGANIZER,
        at("control_publish"): ITS_ORGANIZER,
        at("control_disqualify", scene.entry.entrant_id): ITS_ORGANIZER,
        at("control_reinstate", scene.entry.entrant_id): ITS_ORGANIZER,
        reverse("entry", args=[scene.entry.pk]): ITS_TEAM,
        reverse("entry_code", args=[scene.entry.pk]): ITS_TEAM,
        reverse("entry_compare", args=[scene.entry.pk]): ITS_TEAM,
        reverse("match", args=[check]): (404, 200, 404, 200, 404),
        reverse("match_download", args=[check]): (404, 200, 404, 200, 404),
        reverse("match", args=[practice]): PUBLIC,
        reverse("match_download", args=[practice]): PUBLIC,
        reverse("match", args=[final]): PUBLIC,
        reverse("match_download", args=[final]): HIDDEN,
    }


def route_names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from route_names(pattern.url_patterns)
        else:
            yield pattern.name


def everything_shown(scene, role):
    """All that the table's addresses, and every link from them on, answer to that role."""
    client, bodies = scene.client(role), {}
    table = addresses(scene)
    pending = list(table)
    while pending:
        address = pending.pop()
        # Lists of matches are one page under many filters, so a few of them stand for the rest.
        if address in bodies or ("entrant=" in address and "stage=" in address):
            continue
        response = client.get(address)
        assert address in table or response.status_code in (200, 302), f"{address} is a dead link"
        # Downloads are compressed. The table says who may have them.
        is_page = "html" in response["Content-Type"]
        bodies[address] = str(response.headers) + (response.text if is_page else "")
        if response.status_code == 200 and is_page:
            links = (urljoin(address, link).partition("#")[0] for link in Page(response).links)
            pending += [link for link in links if link.startswith(("/comp", "/entr", "/match"))]
    return "\n".join(bodies.values())


def secrets_of_the_hidden_track(scene):
    competition = scene.competition
    ranked = competition.matches.filter(kind="ranked")
    return [
        competition.venues.get(is_hidden=True).name,
        HIDDEN_SECRET,
        *ranked.values_list("results__digest", flat=True),
    ]


def seeds(scene):
    competition = scene.competition
    numbers = [
        competition.seed_for("venue", 0),
        *competition.matches.values_list("seed", flat=True),
    ]
    return [competition.secret, *map(str, numbers)]


def test_every_route_is_in_the_table(scene):
    tried = {resolve(address.partition("?")[0]).url_name for address in addresses(scene)}
    assert tried == set(route_names(urlpatterns))


@pytest.mark.parametrize("role", ROLES)
def test_every_page_answers_each_role_as_it_should(scene, role):
    client, table = scene.client(role), addresses(scene)
    answers = {address: client.get(address).status_code for address in table}
    assert answers == {address: table[address][ROLES.index(role)] for address in table}


@pytest.mark.parametrize("role", ["anonymous", "entrant", "rival", "outsider"])
def test_only_its_organizer_can_take_a_step(scene, role):
    for address in addresses(scene):
        if resolve(address.partition("?")[0]).url_name.startswith("control_"):
            response = scene.client(role).post(address, {"confirm": ""})
            assert response.status_code == (302 if role == "anonymous" else 403), address
    scene.competition.refresh_from_db()
    assert not scene.competition.is_released


@pytest.mark.parametrize("role", ["anonymous", "entrant", "rival", "outsider"])
def test_no_response_gives_a_hidden_track_away(scene, role):
    shown = everything_shown(scene, role)
    assert "Hidden track 1" in shown
    assert [s for s in secrets_of_the_hidden_track(scene) + seeds(scene) if s in shown] == []
    assert (PUBLIC_SECRET in shown) == (role == "entrant")


def test_the_organizer_sees_it_all_and_users_text_stays_text(scene):
    shown = everything_shown(scene, "organizer")
    assert [secret for secret in secrets_of_the_hidden_track(scene) if secret not in shown] == []
    assert "&lt;script&gt;" in shown and "&lt;img src=x&gt;" in shown
    assert MARKUP not in shown and "<img src=x>" not in shown


def test_an_entrant_gets_only_the_verdict_of_a_hidden_match(scene):
    text = text_at(scene.client("entrant"), scene.match("stage-2").get_absolute_url())
    assert "Crashed" in text
    assert not any(word in text for word in ("Traceback", "Distance", "at tick", "Digest"))


def test_release_opens_the_track_to_all_but_output_to_its_team_alone(scene):
    release_venues(actor=scene.users["organizer"], competition=scene.competition)
    own = text_at(scene.client("entrant"), scene.match("stage-2").get_absolute_url())
    assert f"ValueError: {HIDDEN_SECRET}" in own

    shown = everything_shown(scene, "rival")
    assert scene.competition.venues.get(is_hidden=True).name in shown
    assert [s for s in (HIDDEN_SECRET, PUBLIC_SECRET) if s in shown] == []


@pytest.mark.parametrize(
    "query",
    ["stage=nope", "entrant=x", "venue=0", "entry=" + "9" * 30, "stage=%00", "entrant=1.5"],
)
def test_a_filter_that_names_nothing_is_not_found(scene, query):
    response = Client().get(f"{reverse('matches', args=['cup'])}?{query}")
    assert response.status_code == 404
    assert "Off the track" in response.text


def test_refusals_are_our_own_pages(scene):
    assert "Not allowed" in scene.client("rival").get(reverse("control", args=["cup"])).text
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(scene.users["organizer"])
    response = strict.post(reverse("control_release", args=["cup"]), {"confirm": ""})
    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_a_crash_is_our_own_page(scene, monkeypatch):
    monkeypatch.setattr("racecraft.pages.views.front.paged", None)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "Red flag" in response.text


def test_query_counts_do_not_grow_with_the_data(scene):
    def counts(competition, entry):
        client = client_of(competition.owner)
        names = ("competition", "entrants", "entries", "matches", "practice", "control", "review")
        for address in (
            "/",
            reverse("competitions"),
            *(reverse(name, args=[competition.slug]) for name in names),
            reverse("publication", args=[competition.slug, 1]),
            entry.get_absolute_url(),
            competition.matches.filter(stage__key="stage-2").first().get_absolute_url(),
        ):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            yield len(queries)

    few = list(counts(scene.competition, scene.entry))
    larger = make_competition(baselines=("fast", "idle"), venues=2, runs=2)
    entries = [upload(make_user(), larger, TALKER) for _ in range(2)]
    run_stages(larger)
    publish(actor=larger.owner, competition=larger)
    assert list(counts(larger, entries[0])) == few
