"""Wrong input gets a refusal of our own, and never a crash."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import resolve

from racecraft.api.v1 import api
from tests.access.asking import File, rolled_back
from tests.access.table import ROWS

HUGE = 10**30
BY_TYPE = {
    "integer": [HUGE, -1, 2**31 - 1],
    "number": [1e308],
    "string": ["", "a\0b", "x" * 5000, "0001-01-01T00:00:00+14:00"],
    "array": [[], [HUGE], [0], [""]],
    "object": [{"ticks": HUGE}, {"ticks": []}, {"memory_bytes": 1e308}, {"": None}],
    "boolean": ["perhaps"],
}


def wrong_values(schema):
    choices = [each.get("type", "string") for each in schema.get("anyOf", [schema])]
    return [value for kind in choices for value in BY_TYPE.get(kind, [])]


def variations(row, call, schemas):
    """The row's request with one thing wrong in it, for each thing that the call takes."""
    path, _, query = row.address.partition("?")
    for parameter in call.get("parameters", []):
        if parameter["in"] == "query" and parameter["name"] not in ("limit", "offset"):
            for value in wrong_values(parameter["schema"]):
                extra = urlencode({parameter["name"]: value}, doseq=True)
                yield replace(row, address=f"{path}?{query}&{extra}")
    if (huge := re.sub(r"/\d+\b", f"/{HUGE}", row.address)) != row.address:
        yield replace(row, address=huge)
    for content in call.get("requestBody", {}).get("content", {}).values():
        body = content["schema"].get("allOf", [content["schema"]])[0]
        body = schemas[body["$ref"].rpartition("/")[2]] if "$ref" in body else body
        for name, schema in body["properties"].items():
            is_file = schema.get("format") == "binary"
            for value in [File("\u202e.zip", b"PK\0")] if is_file else wrong_values(schema):
                yield replace(row, data=row.data | {name: value})


def test_no_wrong_value_crashes_a_call_and_no_huge_id_a_page(world, asker):
    description = api.get_openapi_schema()
    calls = {
        (method.upper(), re.sub(r"\{\w+\}", "*", path)): call
        for path, methods in description["paths"].items()
        for method, call in methods.items()
    }
    crashes = []
    for row in world.each_in_its_state(row for row in ROWS if row.method != "SOCKET"):
        route = "/" + re.sub(r"<[\w:]+>", "*", resolve(row.path).route)
        call = calls.pop((row.method, route), {})
        role = "organizer" if "organizer" in row.rule.roles else (*row.rule.roles, "anonymous")[0]
        for wrong in variations(row, call, description["components"]["schemas"]):
            with rolled_back():
                response = asker.send(wrong.method, wrong.address, role, wrong.data)
            if response.status_code >= 500:
                crashes.append(f"{wrong} {wrong.data}"[:300])
            elif call and response.status_code >= 400:
                assert isinstance(response.json()["detail"], str)
    assert not crashes, "\n".join(crashes)
    assert calls == {}


@pytest.mark.parametrize(
    "query",
    ["stage=nope", "entrant=x", "venue=0", f"entry={HUGE}", "stage=%00", "entrant=1.5"],
)
def test_a_filter_that_names_nothing_is_not_found(asker, query):
    response = asker.send("GET", f"/competitions/cup/matches/?{query}", "anonymous")
    assert response.status_code == 404
    assert "Off the track" in response.text


def test_refusals_are_our_own_pages(world, asker):
    assert "Not allowed" in asker.send("GET", "/competitions/cup/control/", "rival").text
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(world.owner)
    response = strict.post("/competitions/cup/control/release/", {"confirm": ""})
    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_a_crash_is_our_own_page_or_json(asker, monkeypatch):
    monkeypatch.setattr("competitions.contests.selectors.listed_for", None)
    page, call = (asker.send("GET", at, "anonymous") for at in ("/", "/api/v1/competitions"))
    assert (page.status_code, "Red flag" in page.text) == (500, True)
    assert (call.status_code, "Server Error" in call.json()["detail"]) == (500, True)
