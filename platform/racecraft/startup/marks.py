"""A site's mark in its files, broker and data folders, by which other machines know them.
Using this needs Django to be loaded."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from competitions.redis_server import impatient_client
from racecraft.configuration import backends
from racecraft.configuration.datafolder import DataFolder
from racecraft.startup.opening import NotYet
from simulation.errors import BadInput

MARKS = "marks/"  # among the files, where no row names them
UPLOADS = "entries/"
BROKER_KEY = "racecraft:mark"
ANYWAY = "anyway"  # an operator makes it, to go on without files that are lost


class BrokerAway(NotYet):
    pass


def files_place() -> str:
    return backends.bucket_url() or str(settings.MEDIA_ROOT)


def broker_place() -> str:
    """Without its password; empty without Redis."""
    parts = urlsplit(settings.REDIS_URL)
    return settings.REDIS_URL and f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def file_of(mark: str) -> str:
    return MARKS + mark


def has_file(name: str) -> bool:
    with _reading():
        return default_storage.exists(name)


def sign_of_a_site() -> str:
    """A mark or a folder of uploads among the files, if there is any."""
    for folder in (MARKS, UPLOADS):
        with _reading(), suppress(FileNotFoundError):
            folders, files = default_storage.listdir(folder)
            if names := {*folders, *files} - {ANYWAY}:
                return folder + min(names)
    return ""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        kind = NotYet if isinstance(error, ConnectionError) else BadInput
        raise kind(f"Cannot read the files in {files_place()}: {error}") from error


def put_in_files(mark: str) -> None:
    """Twice, to see that a name is never given out again."""
    try:
        first, second = (default_storage.save(file_of(mark), ContentFile(b"")) for _ in range(2))
        default_storage.delete(second)
    except OSError as error:
        raise BadInput(f"Cannot write files to {files_place()}: {error}") from error
    if first == second:
        raise BadInput(f"{files_place()} ignores If-None-Match, so files would be overwritten.")


def in_folder(folder: DataFolder) -> str:
    return folder.mark.read_text() if folder.mark.exists() else ""


def in_broker(patience_s: float = 0) -> str:
    """Empty if none comes in that time."""
    if not settings.REDIS_URL:
        return ""
    from redis import AuthenticationError, RedisError, ResponseError

    deadline = time.monotonic() + patience_s
    try:
        client = _client(settings.REDIS_URL)
        while not (found := client.get(BROKER_KEY)) and time.monotonic() < deadline:
            time.sleep(0.1)
    except (RedisError, TypeError, ValueError) as error:  # the last two for the URL's options
        is_refusal = isinstance(error, AuthenticationError | ResponseError | TypeError | ValueError)
        kind = BadInput if is_refusal else BrokerAway
        raise kind(f"Cannot use REDIS_URL, {broker_place()}: {error}") from error
    return found.decode() if found else ""


def put_in_broker(mark: str) -> None:
    """If it answers."""
    if settings.REDIS_URL:
        from redis import RedisError

        with suppress(RedisError):
            _client(settings.REDIS_URL).set(BROKER_KEY, mark)


_client = cache(impatient_client)
