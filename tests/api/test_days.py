"""Whole competitions, through the API alone."""

import csv
import io
import zipfile

import pytest

from tests.api.rig import Calls, refusal
from tests.factories import DRIVER, SHORT, make_user, work

SLOWER = DRIVER.replace("0.6", "0.2")
CLASS = b"Student ID;Name;Email\n001;Ada B;ada@example.org\n002;Bo C;bo@example.org\n003;Cy;cy@\n"


@pytest.fixture
def chair(db):
    return Calls(make_user("chair", organizer=True))


def create(chair, **fields):
    basics = {"discipline": "circuit", "template": "wcci-2008", "title": "Cup", "slug": "cup"}
    return chair("POST /competitions", **basics, numbers=SHORT, **fields)


def test_a_course_by_invitation(chair):
    create(chair, visibility="invitation", uploads_in_total=1, time_zone="Europe/Berlin")
    changed = chair("PATCH ", closes_at="2099-05-03T23:59:00+02:00", max_team_size=2)
    assert (changed["closes_at"], changed["uploads_in_total"]) == ("2099-05-03T21:59:00Z", 1)

    file = ("class.csv", CLASS)
    preview = chair("POST roster/preview", file=file)
    assert (preview["counts"]["new"], preview["rows"][0]["line"]) == (2, 4)
    assert chair("GET roster")["count"] == 0
    by_hand = chair("POST roster/import", file=file, columns='{"id": 0, "name": 1}')
    assert by_hand["counts"]["new"] == 3
    assert chair("POST roster/import", file=file)["counts"]["new"] == 0

    ada, bo = Calls(make_user("ada")), Calls(make_user("bo"))
    assert ada.attempt("GET ").status_code == 404
    no_body = {"path": "/api/v1/competitions/cup/invitations/links", "method": "POST"}
    links = chair.client.generic(**no_body).json()["links"]
    for student, issued in zip((ada, bo), links, strict=False):
        assert student(f"POST /join/person/{issued['link'].split('/')[-2]}")["slug"] == "cup"
    team = ada("POST team", name="Apex")
    ada("POST team/invitations", username="bo")
    [offer] = bo("GET team/invitations")["items"]
    assert bo(f"POST team/invitations/{offer['id']}/accept")["members"] == ["ada", "bo"]

    first = ada("POST entries", file=("a.py", SLOWER.encode()))
    assert (first["waiting"]["place"], first["quota"]["left"]) == (1, 0)
    status, detail = refusal(bo.attempt("POST entries", file=("b.py", DRIVER.encode())))
    assert (status, "quota of 1 upload in total" in detail) == (409, True)
    chair(f"PUT entrants/{team['id']}/allowance", extended_until=None, extra_tries=1)
    assert bo("GET allowance")["quota"]["left"] == 1
    second = bo("POST entries", file=("b.py", DRIVER.encode()))
    work()

    overall = ada(f"GET /entries/{second['id']}/comparison/{first['id']}")["overall"]
    assert overall["difference"] == pytest.approx(overall["own"] - overall["other"])
    assert overall["difference"] > 0
    assert ada(f"PUT /entries/{first['id']}/choice")["counts"]
    code = zipfile.ZipFile(io.BytesIO(chair(f"GET /entries/{first['id']}/code")))
    assert code.read(code.namelist()[0]).decode() == SLOWER
    waiting = chair("GET roster", showing="no_entry")["items"]
    assert [person["external_id"] for person in waiting] == ["003"]

    chair("POST close")
    chair("POST stages/stage-1/run")
    work()
    assert [row["version"] for row in chair("GET standings")["rows"]] == [1]
    grades = list(csv.reader(io.StringIO(chair("GET grades").decode("utf-8-sig"))))
    assert [row[0] for row in grades[1:]] == ["001", "002", "003"]


def test_a_conference_from_its_design_to_its_publication(chair, client):
    create(chair, baselines=["simple", "idle", "fast"])
    venue = chair("POST venues/built-in", is_hidden=True, index=1, name="speedway")
    chair("PATCH stages/stage-2", kind="knockout", venues=[venue["id"]], rules={"ticks": 100})
    estimate = chair("GET stages/stage-2/estimate")
    [rehearsal] = chair("POST rehearsal")["items"]
    work()
    assert chair(f"GET rejudges/{rehearsal['id']}/standings")["count"] == 3

    chair("POST close")
    for key in ("stage-1", "stage-2"):
        assert chair("GET control")["next_step"] == f"stages/{key}"
        assert chair(f"POST stages/{key}/run")["state"] == "running"
        work()
    assert chair("GET stages/stage-2")["progress"]["finished"] == estimate["matches"]
    final = chair("GET stages/stage-2/bracket")["rounds"][-1]["ties"][0]["contenders"]
    table = chair("GET standings")
    assert [each["entrant"] for each in final if each["goes_on"]] == [table["rows"][0]["entrant"]]

    rejudge = chair("POST stages/stage-1/rejudge")
    work()
    assert chair(f"GET rejudges/{rejudge['id']}")["preview"]["in_stage"] == []
    assert chair(f"POST rejudges/{rejudge['id']}/apply", reason="Checked")["state"] == "applied"
    assert refusal(chair.attempt("POST release"))[0] == 422
    chair("POST release", confirm=True)
    chair("POST publications")
    winner, second, _ = (row["entrant_id"] for row in table["rows"])
    chair(f"POST entrants/{winner}/disqualify", reason="Cut the track")
    assert chair("POST publications", note="A ruling")["number"] == 2

    def read(path, **query):
        return client.get(f"/api/v1/competitions/cup/{path}", query).json()

    page = read("publications/1", limit=1, offset=1)
    assert ([row["entrant_id"] for row in page["rows"]], page["count"]) == ([second], 3)
    assert [row["entrant"] for row in read("publications/1", search="IDLE")["rows"]] == [
        "sample:idle"
    ]
    assert [each["ranks"] for each in read("ranks", entrant=second)["items"]] == [[2], [1]]
    assert table["rows"][0]["entrant"] in [
        m["entrant"] for m in read("publications/2/moves")["items"]
    ]
    met = read("matches", stage="stage-2", entrant=winner, against=second)["count"]
    versus = read("head-to-head", first=winner, second=second, publication=1)["overall"]
    assert sum(versus["matches"].values()) == met == 2
    assert chair("GET log", limit=1)["items"][0]["reason"] == "A ruling"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ('{"title": "a\\u0000"}', 400, "NUL"),
        ('{"title": "\\ud800"}', 400, "Cannot parse"),
        ('{"uploads_per_day": NaN}', 400, "Cannot parse"),
        ("[" * 5000, 400, "recursion"),
        ("[]", 422, "JSON object"),
        ('{"tilte": "Cup"}', 422, "`tilte`"),
        ('{"closes_at": "2099-01-01T12:00"}', 422, "timezone"),
        ('{"uploads_per_day": 0}', 422, "from 1 to"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_body_is_refused_with_its_cause(chair, body, status, words):
    chair("POST /competitions", discipline="circuit", template="blank", title="Cup", slug="cup")
    response = chair.client.patch("/api/v1/competitions/cup", body, "application/json")
    assert response.status_code == status
    assert words in refusal(response)[1]
