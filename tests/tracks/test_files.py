"""What holds for track files of every kind."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.circuit.discipline import DISCIPLINE
from simulation.errors import BadInput
from tests.tracks.files import bend, egg, section, table, torcs, venue_from, zipped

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


def test_a_torcs_folder_stands_for_the_file_of_its_name(tmp_path):
    (tmp_path / "oval").mkdir()
    (tmp_path / "oval" / "oval.xml").write_bytes(torcs())
    archive = zipped({"oval/old.xml": torcs(width=20), "oval/oval.xml": torcs()})
    assert (
        DISCIPLINE.load_venue(str(tmp_path / "oval")) == venue_from(archive) == venue_from(torcs())
    )


def test_a_name_is_one_short_line():
    assert venue_from(FILES["egg.csv"], "a\x1b\0\n b" + "c" * 99).name == "a b" + "c" * 57


REFUSED = {
    "holds 2 tracks, such as 'a.xml' and 'b.xml'": zipped({"a.xml": torcs(), "b.xml": torcs()}),
    "holds no TORCS track": zipped({"readme.txt": "hello"}),
    "over 8 MB unpacked": zipped({"a.xml": bytes(9 * 2**20)}),
    "The zip is damaged": zipped({"a.xml": torcs()})[:-30],
    "larger than a track file may be, 8 MB": b"<" + bytes(8 * 2**20),
    "It is not a track": b"",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_without_one_track_is_refused(message):
    with pytest.raises(BadInput, match=message):
        venue_from(REFUSED[message])


@pytest.mark.filterwarnings("error")
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    name=st.sampled_from(["oval.xml", "egg.csv"]),
    edits=st.lists(
        st.tuples(st.integers(0, 1500), st.integers(0, 3), st.text('019-.,e"<&\n\0 ', max_size=4)),
        min_size=1,
        max_size=3,
    ),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name, edits):
    data = bytearray(FILES[name])
    for place, removed, added in edits:
        place %= len(data)
        data[place : place + removed] = added.encode()
    try:
        assert venue_from(bytes(data), name).document["sections"]
    except BadInput as refusal:
        assert str(refusal).startswith(f"{name}: ")
