"""While the database is away or a disk is full, visitors are told to come back."""

import logging
import sys
import threading
import time
from contextlib import closing, suppress

from django import db
from django.http import HttpRequest, HttpResponse
from django.views import defaults
from django.views.decorators.cache import never_cache
from pydantic import ValidationError

from competitions.outages import is_connection_lost, will_pass
from racecraft.api.errors import refusal
from racecraft.pipeline.middleware import AsyncMiddleware

RETRY_AFTER_S = 5
_PROBE_EVERY_S = 0.5

logger = logging.getLogger(__name__)
_database_is_gone = threading.Lock()  # held by the thread that waits for it


class Outages(AsyncMiddleware):
    """A middleware. Once one request has found the database gone, the others are answered at once.
    Each would otherwise wait for a connection in its turn."""

    async def __call__(self, request: HttpRequest) -> HttpResponse:
        if _database_is_gone.locked():
            return unavailable(request.path)
        return await self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, for what fails outside a view, such as saving the session."""
    return _answer(request, sys.exception()) or defaults.server_error(request)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Redis is not asked, because the site serves without it."""
    _read_database()
    return HttpResponse("ok\n", content_type="text/plain")


def unavailable(path: str) -> HttpResponse:
    detail = "The site cannot reach or write its data just now. Try again in a few seconds."
    response = refusal(path, 503, detail, retry_after_s=RETRY_AFTER_S)
    # Django would log each one as an error. The cause is logged instead.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _answer(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (will_pass(error) or _lost_database_while_answering(error)):
        return None
    logger.error("Answering 503: %s", error)
    if is_connection_lost(error) and _database_is_gone.acquire(blocking=False):
        threading.Thread(target=_wait_for_database, daemon=True).start()
    return unavailable(request.path)


def _lost_database_while_answering(error: BaseException | None) -> bool:
    """The API reads some fields as it writes its answer, and Pydantic keeps only errors' text."""
    return isinstance(error, ValidationError) and any(
        each.get("ctx", {}).get("error", "").startswith(("OperationalError", "InterfaceError"))
        for each in error.errors()
        if each["type"] == "get_attribute_error"
    )


def _wait_for_database() -> None:
    try:
        while True:
            with suppress(db.Error), closing(db.connection):
                _read_database()
                break
            time.sleep(_PROBE_EVERY_S)
        logger.warning("The database answers again.")
    finally:
        _database_is_gone.release()


def _read_database() -> None:
    with db.connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
