"""What holds for track files of every kind."""

import pytest

from simulation.circuit.discipline import DISCIPLINE
from simulation.errors import BadInput
from tests.readers.packing import zipped
from tests.tracks.files import bend, egg, section, table, torcs, venue_from

FILES = {
    "oval.xml": torcs(b=bend("b", section("Left Side", width=3), profil_steps=4, grade=0.01)),
    "egg.csv": table(egg(30)).encode(),
    "quarry.toml": ((DISCIPLINE.folder / "tracks") / "quarry.toml").read_bytes(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_path_an_upload_and_a_zip_give_the_same_track(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    clutter = {f"__MACOSX/t/._{name}": "\0", "t/road.png": "x", "t/objects.xml": "<params/>"}
    archive = zipped({f"t/{name}": FILES[name], **clutter})
    assert (
        DISCIPLINE.load_venue(str(tmp_path / name))
        == venue_from(FILES[name], f"C:\\tracks\\{name}")
        == venue_from(archive, "download.zip")
    )


def test_a_name_is_one_short_line():
    assert venue_from(FILES["egg.csv"], "a\x1b\0\n b" + "c" * 99).name == "a b" + "c" * 57


REFUSED = {
    "holds 2 tracks, such as 'a.xml' and 'b.xml'": zipped({"a.xml": torcs(), "b.xml": torcs()}),
    "holds no TORCS track": zipped({"readme.txt": "hello"}),
    "The archive is damaged": zipped({"a.xml": torcs()})[:-30],
    "It is empty": b"",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_without_one_track_is_refused(message):
    with pytest.raises(BadInput, match=message):
        venue_from(REFUSED[message])
