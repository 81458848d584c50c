"""Files of several parts give the same, however they were packed and wherever they are read."""

import io
import json
import unicodedata
import zipfile
from functools import partial

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from competitions.standings.exports.archive import is_archive
from competitions.standings.exports.verification import verify_archive
from racecraft.cli import racecraft
from simulation.entry.reading import read_path, read_upload
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.seats.diagnosis import diagnose
from tests.factories import make_competition
from tests.keeping.rig import EXPECTED, FIRST
from tests.maps.drawing import YAML, encoded, ring, table
from tests.pages.scene import client_of
from tests.readers.packing import saved, tarred, under, zipped, zipped_with_bare_names
from tests.readers.samples import PYTHON, SAMPLES, venue
from tests.tracks.files import torcs

CLUTTER = dict.fromkeys(
    [".DS_Store", "Thumbs.db", "desktop.ini", "Icon\r", "~$notes.xlsx", "a.csv:Zone.Identifier"],
    b"\0",
)
MAP = {
    "piste é.yaml": YAML.replace("ring.png", "Entrée.PNG"),
    "entrée.png": encoded(ring()),
    "piste é.png": b"a preview",
    "piste é_centerline.csv": table(),
}
TRACK = {"Süd/old.xml": torcs(width=20), "Süd/süd.XML": torcs().decode().encode("utf-16")}
ENTRY = {"controller.py": PYTHON.encode(), "données/10.00\u202fAM.npy": b"\1"}
# The files, their reader, and what it must give.
KINDS = {
    "map": (MAP, venue("f1tenth"), lambda read: (read.name, len(read.document["loop"]["left_cm"]))),
    "track": (TRACK, venue("circuit"), lambda read: read.document["sections"][0]["width"]),
    "entry": (ENTRY, read_upload, lambda read: read.files),
}
RIGHT = {"map": ("piste é", 70), "track": 12, "entry": ENTRY}


def renamed(change, files):
    return {change(name): content for name, content in files.items()}


def of_macos(files):
    files = under("Mes fichiers/", files | CLUTTER)
    forks = {"__MACOSX/" + "/._".join(name.rsplit("/", 1)): b"\0\5" for name in files}
    return renamed(partial(unicodedata.normalize, "NFD"), files | forks)


PACKINGS = {
    "zip": zipped,
    "zip of macOS": lambda files: zipped_with_bare_names(of_macos(files), "utf-8"),
    "zip of Windows": lambda files: zipped(
        renamed(lambda name: name.replace("/", "\\"), under("a/b/", files | CLUTTER))
    ),
    "tar.gz": lambda files: tarred(under("./", of_macos(files))),
    "tar.bz2": partial(tarred, compression="bz2"),
    "tar.xz": partial(tarred, compression="xz"),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("packing", PACKINGS)
def test_any_archive(kind, packing):
    files, read, essence = KINDS[kind]
    assert essence(read("download", PACKINGS[packing](files))) == RIGHT[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_a_folder_gives_what_its_zip_gives(kind, tmp_path):
    files, _, essence = KINDS[kind]
    saved(tmp_path, of_macos(files))
    discipline = get_discipline("circuit" if kind == "track" else "f1tenth")
    read = read_path(tmp_path) if kind == "entry" else discipline.load_venue(str(tmp_path))
    assert essence(read) == RIGHT[kind]


def test_a_tracks_folder_may_hold_a_link_to_its_file(tmp_path):
    saved(tmp_path, {"store/1234": torcs(), "oval/notes.txt": ""})
    (tmp_path / "oval/oval.xml").symlink_to(tmp_path / "store/1234")
    assert get_discipline("circuit").load_venue(str(tmp_path / "oval")).name == "Paperclip"


def test_names_in_the_code_page_of_windows():
    data = zipped_with_bare_names(MAP, "cp437")
    assert venue("f1tenth")("a.zip", data) == venue("f1tenth")("a.zip", zipped(MAP))


def test_a_maps_text_files_as_notepad_saves_them():
    files = {
        "ring.yaml.txt": YAML.replace("origin", "Origin").replace("\n", "\r").encode("utf-16"),
        "a planner.yaml": "speed: 3",
        "ring.png": encoded(ring()),
        "ring.csv.txt": table().encode("utf-16"),
    }
    assert KINDS["map"][2](venue("f1tenth")("a.zip", zipped(files))) == ("ring", 70)


def test_sources_become_what_linux_runs(tmp_path):
    own_encoding = "# coding: koi8-r\nname = 'Иван'\n".encode("koi8-r")
    files = {
        "controller.py": f"import a, b\n{PYTHON}".encode(),
        "a.py.txt": "# coding: cp1252\nx = 'é'\n".encode("utf-16"),
        "b.PY": own_encoding,
        "Driver.java": "class Driver {}".encode("utf-8-sig"),
        "src/driver.cpp": "int main() {}".encode("utf-16"),
        "data.txt": "é".encode("utf-16"),
    }
    entry = read_path(saved(tmp_path, files))
    assert entry.files == {
        "controller.py": files["controller.py"],
        "a.py": "# coding: utf-8\nx = 'é'\n".encode(),
        "b.py": own_encoding,
        "Driver.java": b"class Driver {}",
        "src/driver.cpp": b"int main() {}",
        "data.txt": files["data.txt"],
    }
    assert entry.folder is None  # or a trusted run would take the files as they are on disk


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (r"open('Net\\Weights.NPY')", "open it as 'net/weights.npy'"),
        (r"open(r'C:\Users\Zoë\net\weights.npy')", "open it as 'net/weights.npy'"),
        ("import numpy; numpy.loadtxt('NET/weights.npy')", "open it as 'net/weights.npy'"),
        ("open('subnet/weights.npy')", "only if it is in the entry"),
        ("x = \u201ca\u201d", "so retype them"),
        ("if 1:\n\xa0\xa0x = 1", "so retype them"),
    ],
)
def test_code_that_only_linux_or_python_refuses_is_told_why(code, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(saved(tmp_path, {"net/weights.npy": "1"}))
    with pytest.raises((OSError, SyntaxError)) as raised:
        exec(code)
    assert advice in diagnose(raised.value, tmp_path, sandboxed=True).advice


def zipped_anew(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return zipped({"Mes fichiers/": b""} | of_macos(files))


def test_a_replay_that_safari_unpacked_and_finder_zipped():
    with Replay(io.BytesIO(zipped_anew(FIRST / "circuit.zip"))) as replay:
        assert replay.record.result.digest == EXPECTED["digests"]["circuit"]
        assert sum(len(replay.frames(n)) for n in range(replay.chunk_count)) == replay.frame_count


def test_an_archive_that_safari_unpacked_and_finder_zipped(tmp_path):
    path = saved(tmp_path, {"cup.zip": zipped_anew(FIRST / "cup.archive")}) / "cup.zip"
    rows = verify_archive(path).board.overall.rows
    assert is_archive(path)
    assert [[row.rank, row.entrant, row.score] for row in rows] == EXPECTED["standings"]


@pytest.mark.small_only
@pytest.mark.parametrize("reader", ["centreline", "TORCS", "plan"])
def test_the_command_and_the_site_agree(reader, db, tmp_path):
    sample, cup = SAMPLES[reader], make_competition(slug="cup")
    name, data = f"Piste e\u0301 (2){sample.filename.upper()}.txt", sample.text.encode("utf-16")
    path = saved(tmp_path, {name: data}) / name
    facts = json.loads(
        CliRunner().invoke(racecraft, ["venue", "circuit", str(path), "--json"]).stdout
    )
    form = {"is_hidden": "hidden", "index": 0, "file": SimpleUploadedFile(name, data)}
    client_of(cup.owner).post("/competitions/cup/control/venues/", form)
    stored = cup.venues.get(is_hidden=True, index=0).load()
    assert stored.document == sample.clean().document
    assert round(facts["length_m"]) == sample.expected[1]
    assert facts["name"] == stored.name
