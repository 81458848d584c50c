import pytest
from django.test import Client

from competitions.entries.closing import close_entries
from competitions.entries.quotas import MAX_PENDING_CHECKS
from competitions.standings.services import publish
from racecraft.pipeline.limits import CALLS
from tests.api.rig import caller, refusal, send
from tests.factories import (
    CRASHER,
    DRIVER,
    finished_competition,
    make_competition,
    make_user,
    run_stages,
    work,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    return make_competition()


@pytest.mark.parametrize(
    ("source", "status", "detail"), [(DRIVER, "ready", ""), (CRASHER, "rejected", "ZeroDivision")]
)
def test_a_first_upload_joins_and_gets_its_verdict(cup, source, status, detail):
    ada = caller(make_user("ada"))
    created = send(ada, cup, source)
    assert created.status_code == 201
    address = f"/api/v1/entries/{created.json()['id']}"
    assert ada.get(address).json()["status"] == "checking"

    work(limit=1)

    entry = ada.get(address).json()
    assert (entry["status"], entry["entrant"], entry["version"]) == (status, "ada", 1)
    assert detail in entry["detail"]


def test_an_entry_is_private_to_its_team_and_its_organizers(cup):
    address = f"/api/v1/entries/{send(caller(), cup).json()['id']}"

    assert caller(cup.owner).get(address).status_code == 200
    assert refusal(caller().get(address))[0] == 404
    assert refusal(caller(make_user(organizer=True)).get(address))[0] == 404
    assert refusal(Client().get(address))[0] == 401


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer rc_wrong", "Basic YTpi", "Bearer é"])
def test_an_upload_needs_a_valid_token(cup, header):
    response = send(Client(headers={"Authorization": header}), cup)

    assert refusal(response)[0] == 401
    assert response["WWW-Authenticate"] == "Bearer"
    assert not cup.entrants.exists()


def test_a_session_cookie_is_not_a_token(client, cup):
    client.force_login(make_user())
    assert refusal(send(client, cup))[0] == 401


def test_a_deactivated_account_loses_its_tokens(cup):
    user = make_user()
    client = caller(user)
    user.is_active = False
    user.save()
    assert refusal(send(client, cup))[0] == 401


@pytest.mark.parametrize(
    ("name", "source", "cause"), [("a.py", "", "empty"), ("a.zip", "PK\x03\x04 cut", "damaged")]
)
def test_a_wrong_file_is_refused_at_once_and_joins_nobody(cup, name, source, cause):
    status, detail = refusal(send(caller(), cup, source, name))

    assert status == 422
    assert cause in detail
    assert not cup.entrants.exists()


def test_mistakes_in_the_request_get_json(cup):
    client, entries = caller(), f"/api/v1/competitions/{cup.slug}/entries"

    assert refusal(client.post(entries, {"upload": "x"})) == (422, "Field `file`: Field required.")
    assert refusal(client.post(entries, {"file": "x"}, content_type="application/json"))[0] == 422
    assert refusal(client.generic("POST", entries, "x", "multipart/form-data"))[0] == 400
    assert refusal(client.delete(entries))[0] == 405
    for address in ["nothing", "entries/abc", f"entries/{10**30}", "competitions/none/standings"]:
        assert refusal(client.get(f"/api/v1/{address}"))[0] == 404


def test_an_upload_after_closing_is_a_conflict(cup):
    close_entries(actor=cup.owner, competition=cup)
    status, detail = refusal(send(caller(), cup))
    assert status == 409
    assert "closed" in detail


def test_uploads_that_outrun_their_checks_must_wait(cup):
    client = caller()
    for _ in range(MAX_PENDING_CHECKS):
        assert send(client, cup).status_code == 201
    assert refusal(send(client, cup))[0] == 429


def test_the_rate_limit_leaves_room_for_polling_and_counts_each_caller(cup, monkeypatch):
    assert CALLS.calls / CALLS.seconds >= 20
    monkeypatch.setattr(CALLS, "calls", 3)
    monkeypatch.setattr(CALLS, "seconds", 10**10)
    eager = caller()
    address = f"/api/v1/entries/{send(eager, cup).json()['id']}"

    answers = [eager.get(address) for _ in range(4)]

    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert refusal(answers[-1]) == (429, "Too many requests.")
    assert int(answers[-1]["Retry-After"]) > 0
    assert caller(cup.owner).get(address).status_code == 200


def test_standings_are_the_organizers_until_published_and_then_everyones(client):
    cup = finished_competition()
    address = f"/api/v1/competitions/{cup.slug}/standings"
    assert refusal(client.get(address))[0] == 404
    assert refusal(caller().get(address))[0] == 404
    reviewed = caller(cup.owner).get(address).json()

    board = publish(actor=cup.owner, competition=cup).board

    response = client.get(address)
    rows = [(row["rank"], row["entrant"], row["score"]) for row in response.json()["rows"]]
    assert response.json() == reviewed
    assert rows == [(row.rank, row.entrant, row.score) for row in board.overall.rows]
    assert [row[:2] for row in rows] == [(1, "sample:simple"), (2, "sample:idle")]
    assert cup.venues.get(is_hidden=True).name not in response.text
    assert refusal(client.get(address, headers={"Authorization": "Bearer stale"}))[0] == 401


def test_the_description_is_public_and_says_which_calls_need_a_token(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]

    entries = paths["/api/v1/competitions/{slug}/entries"]["post"]
    standings = paths["/api/v1/competitions/{slug}/standings"]["get"]
    assert entries["security"] == [{"TokenAuth": []}]
    assert standings["security"] == [{"TokenAuth": []}, {}]
    calls = [call for path in paths.values() for call in path.values()]
    assert all(call["description"] and "4XX" in call["responses"] for call in calls)
    assert len({call["operationId"] for call in calls}) == len(calls)


def test_a_token_names_its_account(client):
    assert caller(make_user("ada")).get("/api/v1/me").json()["username"] == "ada"
    assert client.get("/api/v1/me").status_code == 401


def test_competitions_are_listed_by_the_page(client, cup):
    make_competition()
    close_entries(actor=cup.owner, competition=cup)
    page = client.get("/api/v1/competitions?limit=1&offset=1").json()
    listed = [(each["slug"], each["title"], each["takes_uploads"]) for each in page["items"]]
    assert (listed, page["count"]) == ([(cup.slug, cup.title, False)], 2)
    for query in ("limit=101", "offset=-1", f"offset={10**30}"):
        assert refusal(client.get(f"/api/v1/competitions?{query}"))[0] == 422


def test_practice_runs_are_for_the_team_and_hold_no_ranked_match(client, cup):
    ada = caller()
    address = f"/api/v1/entries/{send(ada, cup).json()['id']}/practice"
    assert ada.get(address).json() == {"items": [], "count": 0}
    run_stages(cup, "stage-1")

    runs = ada.get(address).json()["items"]
    played = cup.matches.filter(kind="practice")
    assert [(run["id"], run["digest"], run["score"]) for run in runs] == list(
        played.values_list("pk", "results__digest", "results__seats__score")
    )
    assert ada.get(f"{address}?offset=2").json() == {"items": runs[2:], "count": 3}
    assert caller(cup.owner).get(address).json()["items"] == runs
    assert [each.get(address).status_code for each in (client, caller())] == [401, 404]


def test_a_kit_holds_nothing_hidden_whoever_asks(client):
    cup = finished_competition()
    address = f"/api/v1/competitions/{cup.slug}/kit"
    kit = client.get(address)
    assert caller(cup.owner).get(address).json() == kit.json()
    assert [venue["document"] for venue in kit.json()["venues"].values()] == [
        venue.document for venue in cup.venues.filter(is_hidden=False)
    ]
    secrets = [cup.secret, cup.seed_for("venue", 0), *(stage.seed for stage in cup.stages.all())]
    secrets += cup.matches.filter(kind="ranked").values_list("seed", flat=True)
    assert not [secret for secret in secrets if str(secret) in kit.text]
