"""A copy of a disk's image, taken under its file system's feet, is what a power cut leaves."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.services import SERVER_VARIABLES, program

pytestmark = pytest.mark.large

OPEN = """
from racecraft.startup.opening import open_database, use_folder
open_database(use_folder(None))
from competitions.entries.models import Entry
from django.core.files.storage import default_storage
from simulation.entry.archive import from_zip
from tests.factories import *
"""
UPLOAD = """
import os, shutil, sys
ada, cup = make_user(), make_competition()
os.system("sync --file-system $RACECRAFT_DATA")
upload(ada, cup)
shutil.copy(sys.argv[1], sys.argv[2])
"""
READ = """
with default_storage.open(Entry.objects.get().archive) as archive:
    assert from_zip(archive.read()).files == {"controller.py": DRIVER.encode()}
"""


def test_an_acknowledged_upload_survives_a_power_cut(tmp_path):
    image, after, disk = tmp_path / "image", tmp_path / "after", tmp_path / "disk"
    disk.mkdir()
    subprocess.run([program("mkfs.ext4"), "-q", image, "32M"], check=True)
    environment = {
        name: value for name, value in os.environ.items() if name not in SERVER_VARIABLES
    }
    for mounted, script in ((image, UPLOAD), (after, READ)):
        mounting = 'mount -o loop,commit=600 "$1" "$2"; shift 2; exec "$@"'
        command = ["unshare", "--mount", "sh", "-ec", mounting, "sh", mounted, disk]
        subprocess.run(
            [*command, sys.executable, "-c", OPEN + script, image, after],
            env=environment | {"RACECRAFT_DATA": str(disk / "data")},
            cwd=Path(__file__).parents[2],
            check=True,
        )
