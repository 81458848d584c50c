"""A launcher's own temporary folder, so that what its killed children leave can be cleared."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = "racecraft-crew-"


@contextmanager
def crew_folder() -> Iterator[Path]:
    """It is locked while its launcher lives. Those of launchers that were killed go first."""
    for other in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError), _locked(other):
            shutil.rmtree(other)
    draft = Path(tempfile.mkdtemp(prefix="racecraft-"))
    with _locked(draft):
        folder = draft.rename(draft.with_name(draft.name.replace("racecraft-", PREFIX, 1)))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(descriptor).st_uid != os.geteuid():
            raise PermissionError(folder)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
