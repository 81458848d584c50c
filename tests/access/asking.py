"""Makes a row's request as a role, and says what came of it."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from racecraft.asgi import application
from tests.access.rules import DONE, SIGN_IN

# Any request may touch these.
BOOKKEEPING = ('"django_session"', 'UPDATE "accounts_token" SET "last_used_at"')


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@async_to_sync
async def text_of(response):
    if not response.streaming:
        return response.text
    return b"".join([part async for part in response.streaming_content]).decode()


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def ids_given_back():
    """Round `rolled_back`, which gives them back by itself only on SQLite."""
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT sequencename, coalesce(last_value, 1) FROM pg_sequences")
        sequences = cursor.fetchall()
        cursor.executemany("SELECT setval(%s, %s)", sequences)
        yield
        cursor.executemany("SELECT setval(%s, %s)", sequences)


@contextmanager
def recorded_writes():
    """The statements that changed a row and were not rolled back."""
    writes, savepoints = [], {}

    def record(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        verb, *_, name = sql.split()
        if verb == "SAVEPOINT":
            savepoints[name] = len(writes)
        elif verb == "ROLLBACK":
            del writes[savepoints[name] :]
        elif verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount):
            writes.extend([] if any(words in sql for words in BOOKKEEPING) else [sql])
        return result

    with connection.execute_wrapper(record):
        yield writes


class Asker:
    """Pages get the role's session, and the API its token."""

    def __init__(self, world):
        self.world = world
        self._client = Client(raise_request_exception=False)

    def outcome(self, row, role):
        """A status, `SIGN_IN` or `DONE`. Anything else that changed something is spelt out."""
        if row.method == "SOCKET":
            return self._tune_in(row.address, role)
        with rolled_back(), recorded_writes() as writes:
            response = self.send(row.method, row.address, role, row.data)
            outcome = SIGN_IN if self._asks_who(response, role) else response.status_code
        if not (writes := [sql for sql in writes if f'"{row.keeps}"' not in sql]):
            return outcome
        is_accepted = row.method != "GET" and response.status_code in (200, 201, 202, 204, 302)
        return DONE if is_accepted else f"{outcome} after {writes[0][:60]}"

    def send(self, method, address, role, data=None):
        self._client.cookies.clear()
        is_api, data, options = address.startswith("/api/"), dict(data or {}), {}
        if role != "anonymous" and is_api:
            options["headers"] = {"Authorization": f"Bearer {self.world.tokens[role]}"}
        elif role != "anonymous":
            self._client.cookies[settings.SESSION_COOKIE_NAME] = self.world.sessions[role]
        if files := {name: file for name, file in data.items() if isinstance(file, File)}:
            data |= {name: SimpleUploadedFile(f.name, f.content) for name, f in files.items()}
        elif (is_api or "/editor/" in address) and method != "GET":
            options["content_type"] = "application/json"
        return getattr(self._client, method.lower())(address, data, **options)

    def _asks_who(self, response, role):
        while role == "anonymous" and response.status_code == 302:
            if response.url.startswith(reverse("account_login")):
                return True
            response = self._client.get(response.url)
        return response.status_code == 401

    def _tune_in(self, address, role):
        path, _, query = address.partition("?")
        cookie = f"{settings.SESSION_COOKIE_NAME}={self.world.sessions.get(role, '')}"
        headers = [(b"host", b"testserver"), (b"cookie", cookie.encode())]
        scope = {"type": "websocket", "path": path, "query_string": query.encode()}
        # Channels would close the connection that holds the test's transaction.
        with patch("channels.db.close_old_connections"):
            return async_to_sync(_first_programme)(scope | {"headers": headers})


async def _first_programme(scope):
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    try:
        while (message := await socket.receive_output(20))["type"] != "websocket.close":
            said = json.loads(message.get("text") or "{}")
            if said.get("type") == "programme":
                return 404 if said["mode"] == "off" else 200
        return 403
    finally:
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(20)
