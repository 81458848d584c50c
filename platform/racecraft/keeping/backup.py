"""`racecraft backup`."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from competitions.files.holds import ADVISORY_LOCK, folder_lock
from racecraft.configuration import backends
from racecraft.configuration.datafolder import DataFolder, sync_to_disk
from racecraft.keeping import backup_file
from racecraft.keeping.contents import Contents, Progress, StoredFile
from racecraft.keeping.shelves import Shelf, shelf_of
from racecraft.keeping.sites import failing_as, load_django, session
from racecraft.keeping.snapshots import PostgresSnapshot, Snapshot, sqlite_snapshot
from simulation.errors import BadInput
from simulation.names import counted


def back_up(folder: DataFolder, path: Path, progress: Progress, *, allow_missing: bool) -> Contents:
    with failing_as("No backup was made."):
        if not backends.database_url():
            folder.require_own_database()
            require_site(folder)
        load_django(folder)
        from racecraft.startup.signing import stored_key

        with _private_file(path) as file, _holding_files(folder) as snapshot:
            shelf = shelf_of(folder)
            with snapshot.contents(shelf, stored_key(folder)) as contents:
                whole = contents if allow_missing else with_every_file(contents, shelf)
                backup_file.write(file, whole.watched(progress))
    return contents


def require_site(folder: DataFolder) -> None:
    if not (folder.database.is_file() and folder.database.stat().st_size):
        raise BadInput(f"There is no site in {folder.path}. Name its data folder.")


def with_every_file(contents: Contents, shelf: Shelf) -> Contents:
    """A forgotten RACECRAFT_FILES must not give a copy that looks good and has no upload in it."""

    def files() -> Iterator[StoredFile]:
        yield from contents.files
        if missing := contents.missing:
            raise BadInput(
                f"{shelf} lacks {len(missing)} of the {counted(contents.summary.files, 'file')} "
                f"that the database names, such as {missing[0]}. Are the site's files elsewhere? "
                "If they are lost, go on without them with --allow-missing."
            )

    return Contents(contents.summary, contents.tables, files(), contents.missing)


@contextmanager
def _holding_files(folder: DataFolder) -> Iterator[Snapshot]:
    if backends.database_url():
        with session() as database:
            database.execute("SELECT pg_advisory_lock_shared(%s)", [ADVISORY_LOCK])
            yield PostgresSnapshot(database)
    else:
        with folder_lock(folder.path, fcntl.LOCK_SH), sqlite_snapshot(folder.database) as snapshot:
            yield snapshot


@contextmanager
def _private_file(path: Path) -> Iterator[IO[bytes]]:
    """It takes its name once it is whole and on the disk, and replaces only another backup."""
    path = path.resolve()
    if path.exists() and not _is_replaceable(path):
        raise BadInput(f"{path} exists, and is not a backup. Give the backup another name.")
    try:
        descriptor, name = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error
    try:
        with os.fdopen(descriptor, "wb", buffering=backup_file.PIECE_BYTES) as file:
            yield file
        sync_to_disk(Path(name))
        sync_to_disk(Path(name).replace(path).parent)
    finally:
        Path(name).unlink(missing_ok=True)


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not file.read(1) or backup_file.starts_as_backup(file)
