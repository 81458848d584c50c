"""Calls the API with a token."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from racecraft.accounts.services import create_token
from tests.factories import DRIVER, make_user


def caller(user=None):
    token = create_token(user=user or make_user(), name="test")
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def send(client, competition, source=DRIVER, name="driver.py"):
    file = SimpleUploadedFile(name, source.encode())
    return client.post(f"/api/v1/competitions/{competition.slug}/entries", {"file": file})


def refusal(response):
    assert response["Content-Type"].startswith("application/json")
    detail = response.json()["detail"]
    assert isinstance(detail, str)
    return response.status_code, detail


class Calls:
    """One account's calls under /competitions/cup, each of which must succeed."""

    def __init__(self, user):
        self.client = caller(user)

    def __call__(self, line, **body):
        response = self.attempt(line, **body)
        assert response.status_code < 300, response.text
        is_json = response.get("Content-Type", "").startswith("application/json")
        return response.json() if is_json and response.content else response.content

    def attempt(self, line, **body):
        """`line` is such as "POST close", or with a leading slash "GET /me"."""
        method, _, path = line.partition(" ")
        path = path if path.startswith("/") else f"/competitions/cup/{path}".rstrip("/")
        options = {"content_type": "application/json"}
        if "file" in body:
            body["file"], options = SimpleUploadedFile(*body["file"]), {}
        request = getattr(self.client, method.lower())
        return request(f"/api/v1{path}", body, **({} if method == "GET" else options))
