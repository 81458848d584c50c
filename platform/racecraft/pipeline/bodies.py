"""Decides on a request's body before it is read, because Django stores all of it first."""

import asyncio
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.handlers.asgi import ASGIHandler
from django.db import DatabaseError
from django.http import HttpResponse, parse_cookie
from django.utils.encoding import escape_uri_path

from competitions.outages import is_disk_full
from racecraft.accounts.services import token_for
from racecraft.accounts.sockets import session_user
from racecraft.api.errors import is_api, problem, refusal, unauthenticated
from racecraft.pipeline.guards import secured
from racecraft.pipeline.limits import WRONG_TOKENS
from racecraft.pipeline.outages import unavailable
from racecraft.pipeline.visitors import Scope, header, visitor_of
from simulation.entry.members import MAX_UPLOAD_BYTES
from simulation.names import megabytes

# Any form fits. A body of this size stays in memory, and a larger one needs an account.
MAX_SMALL_BODY_BYTES = settings.FILE_UPLOAD_MAX_MEMORY_SIZE
# Room for a form's other fields, so that a file at the limit passes.
MAX_BODY_BYTES = MAX_UPLOAD_BYTES + 64 * 1024
MAX_BYTES_UNDER_WAY = 4 * MAX_BODY_BYTES  # for one account
HEAD_START_S = 30
SLOWEST_BYTES_PER_S = 8 * 1024


class _Paced:
    """A `receive` for which each byte that arrives buys a little time for the rest."""

    def __init__(self, receive: Callable) -> None:
        self._receive = receive
        self._deadline: float | None = asyncio.get_running_loop().time() + HEAD_START_S
        self.was_too_slow = False

    async def __call__(self) -> Scope:
        try:
            async with asyncio.timeout_at(self._deadline):
                message: Scope = await self._receive()
        except TimeoutError:
            self.was_too_slow = True
            return {"type": "http.disconnect"}  # on which Django drops what it has stored
        if self._deadline and message.get("more_body"):
            self._deadline += len(message["body"]) / SLOWEST_BYTES_PER_S
        else:
            self._deadline = None  # from here on, Django only listens for the visitor's leaving
        return message


@dataclass
class BodyLimit:
    pages: ASGIHandler
    _under_way: Counter[int] = field(default_factory=Counter)  # declared bytes, by account

    async def __call__(self, scope: Scope, receive: Callable, send: Callable) -> None:
        size = int(header(scope, b"content-length") or 0)
        answer: HttpResponse | None
        if header(scope, b"transfer-encoding"):
            answer = problem(411, "Send the body with a Content-Length header, not in chunks.")
        elif size > MAX_BODY_BYTES:
            detail = f"The upload is larger than {megabytes(MAX_UPLOAD_BYTES)}."
            answer = refusal(scope["path"], 413, detail)
        elif size > MAX_SMALL_BODY_BYTES:
            answer = await self._serve_large(scope, receive, send, size)
        else:
            answer = await self._serve(scope, receive, send)
        if answer is not None:
            await self.pages.send_response(secured(answer), send)

    async def _serve_large(
        self, scope: Scope, receive: Callable, send: Callable, size: int
    ) -> HttpResponse | None:
        # Not in Channels' one thread, where an upload would wait behind spectators' queries.
        account = await DatabaseSyncToAsync(_account_or_refusal, thread_sensitive=False)(scope)
        if not isinstance(account, int):
            return account
        if self._under_way[account] + size > MAX_BYTES_UNDER_WAY:
            detail = "Wait until your other uploads have arrived."
            return refusal(scope["path"], 429, detail, retry_after_s=5)
        # Each is stored twice: as it came, and as the files that it holds.
        if 2 * (self._under_way.total() + size) > shutil.disk_usage(tempfile.gettempdir()).free:
            return unavailable(scope["path"])
        self._under_way[account] += size
        try:
            return await self._serve(scope, receive, send)
        finally:
            self._under_way -= Counter({account: size})

    async def _serve(self, scope: Scope, receive: Callable, send: Callable) -> HttpResponse | None:
        paced = _Paced(receive)
        try:
            await self.pages(scope, paced, send)
        except OSError as error:
            if not is_disk_full(error):
                raise
            return unavailable(scope["path"])
        if not paced.was_too_slow:
            return None
        answer = refusal(scope["path"], 408, "The request came too slowly. Send it again.")
        answer["Connection"] = "close"
        return answer


def _account_or_refusal(scope: Scope) -> int | HttpResponse:
    try:
        return _by_token(scope) if is_api(scope["path"]) else _by_session(scope)
    except DatabaseError:
        return unavailable(scope["path"])


def _by_token(scope: Scope) -> int | HttpResponse:
    secret = header(scope, b"authorization").partition(" ")[2].strip()
    if token := secret and token_for(secret):
        return token.user_id
    if secret and not WRONG_TOKENS.admits(visitor_of(scope)):
        return refusal(scope["path"], 429, "Too many requests.", WRONG_TOKENS.wait())
    return unauthenticated()


def _by_session(scope: Scope) -> int | HttpResponse:
    account = session_user(parse_cookie(header(scope, b"cookie"))).pk
    return account or redirect_to_login(escape_uri_path(scope["path"]))
