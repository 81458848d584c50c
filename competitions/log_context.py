"""What a log line is about. The site's formatters add it to every line that is written meanwhile.

A thread starts with none: give it its starter's through `contextvars.copy_context().run`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_subject: ContextVar[dict[str, int | str]] = ContextVar("subject")


@contextmanager
def about_match(match_id: int, attempt: int, worker: str) -> Iterator[None]:
    before = _subject.set({"match": match_id, "attempt": attempt, "worker": worker})
    try:
        yield
    finally:
        _subject.reset(before)


def subject() -> dict[str, int | str]:
    return _subject.get({})
