import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction

from competitions.files.discarding import discard
from racecraft.accounts.models import Installation
from racecraft.configuration.datafolder import DataFolder
from racecraft.keeping.shelves import shelf_of
from racecraft.keeping.snapshots import NAMED_FILES
from racecraft.startup.marks import ANYWAY, MARKS, file_of
from simulation.names import counted

OUR_FOLDERS = ("builds/", "entries/", "replays/")
MIN_AGE_S = 24 * 3600  # a file is stored before the row that names it


class Command(BaseCommand):
    help = "List the stored files that no row names, as killed processes leave them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--delete", action="store_true", help="Delete them too.")

    def handle(self, *args: object, **options: Any) -> None:
        shelf, before = shelf_of(DataFolder.from_environment()), time.time() - MIN_AGE_S
        with connection.cursor() as cursor:
            cursor.execute(NAMED_FILES)
            named = {name for [name] in cursor}
        own_marks = map(file_of, [ANYWAY, *Installation.objects.values_list("mark", flat=True)])
        strays, found, known = {}, 0, set(own_marks)
        for name, size, written_at in shelf.listing():
            if name.startswith(MARKS) and name not in known:
                raise CommandError(
                    f"Another site has left {name} in {shelf}, and its files would look stray. "
                    "If that site is gone for good, delete its mark."
                )
            found += name in named
            if name not in named and name.startswith(OUR_FOLDERS) and written_at < before:
                strays[name] = size
        if strays and found <= len(named) / 2:
            raise CommandError(
                f"The database names {counted(len(named), 'file')}, and {found} of them are in "
                f"{shelf}. They may not be the same site's, so none counts as stray."
            )
        for name in sorted(strays):
            self.stdout.write(name)
        total = f"{counted(len(strays), 'stray file')}, {sum(strays.values()) / 1e6:,.1f} MB"
        if options["delete"]:
            with transaction.atomic():
                discard(strays)
        self.stdout.write(f"Deleted {total}." if options["delete"] else f"Found {total}.")
