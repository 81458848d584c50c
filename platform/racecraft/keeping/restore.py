"""`racecraft restore` and `racecraft move`: both pour a site's contents into an empty one."""

import io
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from racecraft.configuration import backends
from racecraft.configuration.datafolder import DataFolder
from racecraft.keeping import backup_file
from racecraft.keeping.backup import require_site, with_every_file
from racecraft.keeping.contents import Contents, Progress, StoredFile, Summary, exhaust
from racecraft.keeping.last_ids import skip_ids
from racecraft.keeping.shelves import Folder, Shelf, shelf_of
from racecraft.keeping.sites import failing_as, load_django
from racecraft.keeping.snapshots import sqlite_snapshot
from racecraft.keeping.targets import filling_postgres, filling_sqlite
from racecraft.startup.marks import MARKS
from simulation.errors import BadInput

# It lies among the files until they are all there, and lets the next try write over them.
UNFINISHED = "unfinished-restore"


@dataclass(frozen=True)
class Restored:
    contents: Contents
    requeued: int
    mended: Counter[str]


def restore(folder: DataFolder, path: Path, progress: Progress) -> Restored:
    with failing_as("Nothing was restored."), backup_file.opened(path, progress) as contents:
        folder.prepare()
        with folder.serving("restore"):
            load_django(folder)
            return _pour(contents.watched(progress), folder, shelf_of(folder))


def check(path: Path, progress: Progress) -> Contents:
    """Read it all, and write nothing."""
    with failing_as("It cannot be restored."), backup_file.opened(path, progress) as contents:
        watched = contents.watched(progress)
        exhaust(watched.tables)
        exhaust(watched.files)
        return contents


def move(folder: DataFolder, files: Path, progress: Progress, *, allow_missing: bool) -> Restored:
    with failing_as("Nothing was moved."), ExitStack() as stack:
        if not backends.database_url():
            raise BadInput("Set DATABASE_URL to the empty PostgreSQL database to move to.")
        require_site(folder)
        stack.enter_context(folder.serving("move"))  # what it took in later would stay behind
        load_django(folder)
        old, new = Folder(files), shelf_of(folder)
        snapshot = stack.enter_context(sqlite_snapshot(folder.database))
        contents = stack.enter_context(snapshot.contents(old, folder.secret_key()))
        contents = contents if allow_missing else with_every_file(contents, old)
        return _pour(contents.watched(progress), folder, None if str(old) == str(new) else new)


def _pour(contents: Contents, folder: DataFolder, shelf: Shelf | None) -> Restored:
    """With no `shelf`, the files are in their place already."""
    summary = contents.summary
    filling = (
        filling_postgres(summary.secret_key)
        if backends.database_url()
        else filling_sqlite(folder, summary.secret_key)
    )
    # The database is committed last, so it never names a file that is not there.
    with filling as target, _receiving(shelf, contents.files) as receive_files:
        _create_schema(summary)
        target.fill(contents.tables)
        receive_files()
        skip_ids(summary.last_ids)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        requeued = _settle()
    if backends.database_url():
        folder.mark.touch()
    return Restored(contents, requeued, target.mended)


@contextmanager
def _receiving(shelf: Shelf | None, files: Iterator[StoredFile]) -> Iterator[Callable[[], None]]:
    """Takes the files back if anything fails."""
    if not shelf:
        yield lambda: exhaust(files)  # to find any that is missing
        return
    if (other := _other_file(shelf)) and not shelf.has(UNFINISHED):
        raise BadInput(
            f"{shelf} already holds files, such as {other}. Two sites must not share them: "
            "choose an empty place with --data or RACECRAFT_FILES."
        )
    with TemporaryFile("w+", encoding="utf-8") as written:

        def noted() -> Iterator[StoredFile]:
            for file in files:
                written.write(f"{file.name}\n")
                yield file

        shelf.put_all([StoredFile(UNFINISHED, 0, io.BytesIO())])
        try:
            yield lambda: shelf.put_all(noted())
        except BaseException:
            with suppress(OSError):
                written.seek(0)
                shelf.delete_all(line.removesuffix("\n") for line in written)
                if not _other_file(shelf):
                    shelf.delete_all([UNFINISHED])
            raise
        shelf.delete_all([UNFINISHED])


def _other_file(shelf: Shelf) -> str:
    names = (name for name, _, _ in shelf.listing())
    return next((name for name in names if name != UNFINISHED and not name.startswith(MARKS)), "")


def _create_schema(summary: Summary) -> None:
    """As it was when the rows were read."""
    executor, applied = MigrationExecutor(connection), set(summary.migrations)
    if unknown := applied - set(executor.loader.disk_migrations):
        raise BadInput(
            f"The site comes from a later version of Racecraft ({summary.release}, with the "
            f"migration {'.'.join(min(unknown))}). Upgrade Racecraft."
        )
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [(step, back) for step, back in everything if (step.app_label, step.name) in applied]
    executor.migrate(summary.migrations, plan)


def _settle() -> int:
    """Forget what only the old site's processes and places could make sense of. Gives the number
    of matches that were being played."""
    from competitions.files.lifetimes import renew_overdue
    from competitions.files.models import DiscardedFile
    from competitions.matches import leases
    from competitions.matches.live.models import Broadcast
    from competitions.matches.models import Worker
    from racecraft.accounts.models import Installation

    requeued = leases.running().count()
    leases.hand_back(leases.running())
    for model in (Broadcast, DiscardedFile, Installation, Worker):
        model.objects.all().delete()
    renew_overdue()
    return requeued
