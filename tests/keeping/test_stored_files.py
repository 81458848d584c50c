"""Replays and archives of earlier releases open, play and verify. Later ones say to upgrade."""

import io
import json
import zipfile

import pytest

from competitions.standings.exports.verification import verify_archive
from racecraft.local.matches import verify
from racecraft.portable.page import offline_page
from simulation.errors import BadInput
from simulation.registry import discipline_names
from simulation.replay import Replay
from tests.keeping.rig import EXPECTED, FIRST


def test_every_discipline_has_a_stored_replay():
    assert set(discipline_names()) <= {path.stem for path in FIRST.parent.glob("*/*.zip")}


@pytest.mark.parametrize("name", EXPECTED["digests"])
def test_a_replay_of_the_first_release_plays_and_verifies(name):
    path, digest = FIRST / f"{name}.zip", EXPECTED["digests"][name]
    with Replay(path) as replay:
        frames = sum(len(replay.frames(chunk)) for chunk in range(replay.chunk_count))
        assert frames == replay.frame_count > 1
        assert digest in offline_page(replay)
    assert verify(path).digest == digest


def test_an_archive_of_the_first_release_verifies():
    rows = verify_archive(FIRST / "cup.archive").board.overall.rows
    assert [[row.rank, row.entrant, row.score] for row in rows] == EXPECTED["standings"]


@pytest.mark.parametrize(
    ("name", "member", "key", "read"),
    [
        ("circuit.zip", "format.json", "racecraft_replay", verify),
        ("cup.archive", "archive.json", "racecraft_archive", verify_archive),
    ],
)
def test_a_later_format_says_to_upgrade_whatever_else_has_changed(
    tmp_path, name, member, key, read
):
    later = io.BytesIO()
    with zipfile.ZipFile(later, "w") as file:
        file.writestr(member, json.dumps({key: 99, "sha256": "elsewhere now", "new": []}))
    (tmp_path / name).write_bytes(later.getvalue())

    with pytest.raises(BadInput, match=r"format 99, .* Upgrade Racecraft"):
        read(tmp_path / name)
