"""Schemathesis on every call: none crashes, and every answer fits openapi.json.

A generated request is mixed with the table's own for that call, whose ids and values are real, so
that it gets past the first 404 or 422.
"""

import json
import re
from collections import Counter
from urllib.parse import parse_qs

import pytest
import requests
import schemathesis
from asgiref.sync import async_to_sync
from django.test import Client
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from ninja.openapi.schema import OpenAPISchema
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.generation.feedback import FeedbackSources
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from racecraft.api.v1 import api
from racecraft.pipeline.limits import RateLimit
from tests.access.asking import File, rolled_back
from tests.access.table import ROWS
from tests.fuzz.rig import FACTOR

ROLES = ("organizer", "entrant", "anonymous")
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@st.composite
def mixed(draw, real, generated):
    """Each field is the real one or the generated one. The simplest draw is the real request."""
    if not isinstance(generated, dict):
        return generated if draw(st.booleans()) else real or generated
    sources = {name: draw(st.sampled_from([real, generated])) for name in real | generated}
    return {name: source[name] for name, source in sources.items() if name in source}


@st.composite
def cases(draw, operation, row):
    path, _, query = row.address.partition("?")
    ids = {name: str(value) for name, value in resolve(path).kwargs.items()}
    mode = draw(st.sampled_from(GenerationMode))
    case = draw(operation.as_strategy(mode, feedback=FeedbackSources()))
    if ids:
        case.path_parameters = draw(st.sampled_from([ids] * 9 + [case.path_parameters]))
    case.query = draw(mixed(parse_qs(query), dict(case.query or {})))
    if case.media_type:
        body = {k: v.content if isinstance(v, File) else v for k, v in row.data.items()}
        case.body = draw(mixed(body, case.body))
    return case


def prepared(case):
    return requests.Request(**case.as_transport_kwargs("http://testserver")).prepare()


@async_to_sync
async def streamed(response):
    return b"".join([part async for part in response.streaming_content])


class Fuzzer:
    def __init__(self, world):
        self.world, self.client = world, Client(raise_request_exception=False)
        self.faults, self.statuses = {}, Counter()

    def fuzz(self, operation, row):
        sent = set()

        @settings(
            max_examples=2 * (FACTOR or 1),
            derandomize=not FACTOR,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases(operation, row))
        def each_role(case):
            request = prepared(case)
            if (request.url, request.body) in sent:
                return
            sent.add((request.url, request.body))
            # Those who may not make the call are refused early, so they get fewer turns.
            let_in = [role for role in ROLES if role in row.rule.roles] or ROLES
            for role in ROLES if len(sent) % 5 == 2 else let_in:
                self.ask(case, request, row, role)

        each_role()

    def ask(self, case, request, row, role):
        token = self.world.tokens.get(role)
        with rolled_back():
            answer = self.client.generic(
                request.method,
                request.path_url,
                request.body or b"",
                request.headers.get("Content-Type"),
                headers={"Authorization": f"Bearer {token}"} if token else {},
            )
            content = streamed(answer) if answer.streaming else answer.content
        self.statuses[answer.status_code] += 1
        headers = {name: [value] for name, value in answer.items()}
        response = schemathesis.Response(answer.status_code, headers, content, request, 0, False)
        try:
            case.validate_response(response, CHECKS)
        except FailureGroup as group:
            cause = repr(answer.exc_info[1]) if answer.exc_info else group.exceptions[0].message
            cause = " ".join(cause.split())
            asked = f"{request.path_url} as {role} with {request.body!r}"
            self.faults.setdefault((str(row), cause[:40]), f"{asked[:600]}\n  {cause[:300]}")


@pytest.mark.timeout(300 * (FACTOR or 1))
def test_generated_requests_crash_no_call_and_get_the_described_answers(world, client, monkeypatch):
    monkeypatch.setattr(RateLimit, "admits", lambda *_: True)
    schema = schemathesis.openapi.from_dict(json.loads(client.get("/api/v1/openapi.json").content))
    operations = {
        (each.ok().method.upper(), re.sub(r"\{\w+\}", "*", each.ok().path)): each.ok()
        for each in schema.get_all_operations()
    }
    fuzzer = Fuzzer(world)
    for row in world.each_in_its_state(row for row in ROWS if row.address.startswith("/api/")):
        route = "/" + re.sub(r"<[\w:]+>", "*", resolve(row.path).route)
        if operation := operations.pop((row.method, route), None):
            fuzzer.fuzz(operation, row)

    print(f"Answers by status: {sorted(fuzzer.statuses.items())}")
    assert not fuzzer.faults, "\n".join(f"{key[0]}: {how}" for key, how in fuzzer.faults.items())
    assert operations == {}
    assert fuzzer.statuses[200] > fuzzer.statuses[404]


def test_no_name_in_the_description_stands_for_two_types():
    class Strict(OpenAPISchema):
        def add_schema_definitions(self, definitions):
            for name, schema in definitions.items():
                assert self.schemas.setdefault(name, schema) == schema

    assert Strict(api, "/api/v1/")["components"]["schemas"]
