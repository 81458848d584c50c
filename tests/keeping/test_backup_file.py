"""A backup file that cannot be trusted is refused before anything is written."""

import gzip
import json
import random
import tarfile

import pytest
from click.testing import CliRunner

from racecraft.cli import racecraft
from racecraft.keeping.restore import check
from simulation.errors import BadInput
from tests.keeping.rig import BACKUP, members_of, quietly, write_backup

WHOLE = BACKUP.read_bytes()


def test_the_stored_backup_is_whole():
    done = CliRunner().invoke(racecraft, ["restore", str(BACKUP), "--check", "--json"])
    files = sum(name.startswith("files/") for name, _ in members_of(BACKUP))
    assert json.loads(done.stdout)["files"] == files > 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a Racecraft backup"),
        (gzip.compress(WHOLE), "If it was compressed"),
        (WHOLE[:600], "cut short"),
        (WHOLE[: len(WHOLE) // 2], "cut short"),
        (WHOLE[:-1], "cut short"),
        (WHOLE + b"\n", "added to"),
        (WHOLE.replace(b'"racecraft_backup": 1', b'"racecraft_backup": 2'), "Upgrade Racecraft"),
    ],
    ids=["empty", "gzip", "start", "half", "all but a byte", "longer", "later"],
)
def test_a_bad_file_is_refused_and_no_folder_is_made(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    arguments = ["restore", str(tmp_path / "file"), "--data", str(tmp_path / "data")]

    done = CliRunner().invoke(racecraft, arguments)

    assert done.exit_code == 2 and message in done.stderr and "Nothing was restored" in done.stderr
    assert not (tmp_path / "data").exists()


def test_any_changed_bit_is_noticed(tmp_path):
    chance, size = random.Random(0), len(WHOLE)
    for places in (range(2048), range(size), range(size - 2048, size)):
        for place in chance.sample(places, 40):
            changed = bytearray(WHOLE)
            changed[place] ^= 1 << chance.randrange(8)
            (tmp_path / "file").write_bytes(changed)
            with pytest.raises(BadInput):
                check(tmp_path / "file", quietly)


def link(kind):
    member = tarfile.TarInfo("files/link")
    member.type, member.linkname = kind, "racecraft-backup.json"
    return member


@pytest.mark.parametrize(
    "member",
    [
        *("files/../secret-key", "/files/a", "files//a", "files/a\\b", "files/a\nb", "secret-key"),
        *map(link, (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.DIRTYPE, tarfile.FIFOTYPE)),
    ],
)
def test_only_plain_files_with_plain_names_are_unpacked(tmp_path, member):
    path = write_backup(tmp_path / "file", [*members_of(BACKUP), (member, b"")])
    with pytest.raises(BadInput, match="This backup holds"):
        check(path, quietly)
