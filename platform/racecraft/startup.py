"""What the commands that use a site's data do first."""

import os
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError

from racecraft.datafolder import DataFolder
from simulation.errors import BadInput


def use_folder(path: Path | None) -> DataFolder:
    """Prepare the data folder and point Django at it, in this process and its children."""
    if path:
        os.environ["RACECRAFT_DATA"] = str(path)
    folder = DataFolder.from_environment()
    folder.prepare()
    os.environ.update(RACECRAFT_DATA=str(folder.path), DJANGO_SETTINGS_MODULE="racecraft.settings")
    return folder


def open_database(folder: DataFolder) -> None:
    """Load Django and bring the database up to date."""
    django.setup()
    try:
        with folder.changing():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise BadInput(f"Cannot use the database {folder.database}: {error}.") from error
