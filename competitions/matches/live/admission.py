"""Asks the database whether spectators may watch, without a query for each of a crowd."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Hashable

from channels.db import database_sync_to_async
from django.contrib.auth.models import AnonymousUser

from competitions.contests.permissions import User

REST_FACTOR = 3  # times a check's CPU time, before the same check is made again

# The answer that those who are waiting will share, by question; None while nobody is.
_next_answers: dict[Hashable, asyncio.Future[bool] | None] = {}
_answering: set[asyncio.Task[None]] = set()


async def admits(check: Callable[..., bool], user: User, *subject: Hashable) -> bool:
    """`check(user, *subject)`, for a check that gives every user at least the public's rights.

    Those who ask together share the public's answer. It is never older than their question.
    """
    loop = asyncio.get_running_loop()
    question = (loop, check, subject)
    if question not in _next_answers:
        task = loop.create_task(_answer(question, check, subject), context=contextvars.Context())
        _answering.add(task)
        task.add_done_callback(_answering.remove)
    answer = _next_answers[question] = _next_answers.get(question) or loop.create_future()
    if await asyncio.shield(answer):
        return True
    return bool(await database_sync_to_async(lambda: user.is_active and check(user, *subject))())


async def _answer(
    question: Hashable, check: Callable[..., bool], subject: tuple[Hashable, ...]
) -> None:
    def ask() -> tuple[bool, float]:
        before = time.thread_time()
        return check(AnonymousUser(), *subject), time.thread_time() - before

    try:
        while answer := _next_answers[question]:
            _next_answers[question] = None
            try:
                is_public, cpu_seconds = await database_sync_to_async(ask)()
            except Exception as error:
                answer.set_exception(error)
            else:
                answer.set_result(is_public)
                await asyncio.sleep(REST_FACTOR * cpu_seconds)
    finally:
        del _next_answers[question]
