"""A backup holds every stored file in place. The hold is a lock, so it ends with its process.

It is taken before the backup's snapshot, and looked for after a deletion is committed. So either
the snapshot does not name the file, or the deletion sees the hold.
"""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

ADVISORY_LOCK = int.from_bytes(b"rc files")  # on PostgreSQL; a backup takes it shared


@contextmanager
def folder_lock(data: Path, operation: int) -> Iterator[None]:
    """The same on SQLite."""
    lock = os.open(data / "backup.lock", os.O_RDONLY | os.O_CREAT, 0o644)
    try:
        fcntl.flock(lock, operation)
        yield
    finally:
        os.close(lock)


def files_are_held() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            return not cursor.fetchone()[0]
    try:
        with folder_lock(Path(settings.DATA_DIR), fcntl.LOCK_EX | fcntl.LOCK_NB):
            return False
    except BlockingIOError:
        return True
