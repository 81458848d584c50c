"""Entries as they are uploaded, and competitions as they are exported."""

import gzip
import hashlib
import io
import json
import tarfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from competitions.standings.exports.archive import FORMAT, is_archive
from competitions.standings.exports.verification import verify_archive
from simulation.entry.archive import from_zip, to_zip
from simulation.entry.manifest import manifest_of, programs_named
from simulation.entry.reading import read_upload
from simulation.sandbox.tree import image
from tests.fuzz.mutations import as_bytes, as_json, as_text, damaged, members_of, one_change
from tests.fuzz.rig import done_or_refused, examples
from tests.readers.packing import zipped

CONTROLLER = b"import helper\nclass Controller:\n    def act(self, obs):\n        return {}\n"
DRIVER = b"from . import a\nclass Gap:\n    def process_lidar(self, ranges):\n        return 1, 0\n"
MANIFEST = b'build = "cd src && CC=gcc make -j2 | tee log"\nrun = ["./driver", "port:3001"]\n'
PYTHON = {"mine/controller.py": CONTROLLER, "mine/helper.py": b"A = 1\n", "mine/.git/a": b"a"}
EXPORT = (Path(__file__).parents[1] / "camera/stored/archive.zip").read_bytes()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue().rstrip(b"\0") + bytes(1536)


@st.composite
def tars(draw):
    """With a damaged header whose checksum is right."""
    data = bytearray(tarred({"é" * 60 + "/a.txt": b"a", **PYTHON}))
    at = draw(st.sampled_from([0, 512, 1024, 2048]))
    data[at : at + 160] = draw(as_bytes(data[at : at + 160]))[:160].ljust(160, b"\0")
    if at != 512:
        data[at + 148 : at + 156] = b" " * 8
        data[at + 148 : at + 155] = b"%06o\0" % sum(data[at : at + 512])
    return draw(st.sampled_from([bytes, gzip.compress]))(data)


UPLOADS = {
    "zip": damaged("a.zip", zipped(PYTHON)) | as_bytes(zipped(PYTHON)),
    "stored": as_bytes(to_zip(read_upload("a.zip", zipped(PYTHON), "Controller"))),
    "drivers": damaged("a.zip", zipped({"pkg/drivers.py": DRIVER, "pkg/a.py": b"import os\n"})),
    "manifest": as_text(MANIFEST).map(lambda text: zipped({"entry.toml": text, "src/a.c": ""})),
    "tar": tars(),
    "source": as_text(CONTROLLER) | as_text(DRIVER) | st.binary(),
}


@pytest.mark.parametrize("kind", UPLOADS)
@examples(40)
@given(data=st.data())
def test_an_upload_is_refused_or_can_be_stored_and_unpacked(kind, data):
    content = data.draw(UPLOADS[kind])
    name = data.draw(st.sampled_from(["a.py", "a.zip", "", "a:b.py", "entry.toml"]) | st.text())
    choice = data.draw(st.sampled_from([""] * 8 + ["Gap", "drivers.py:Gap", "(", "\\", ":"]))
    with done_or_refused():
        entry = read_upload(name, content, choice)
        assert entry.main in entry.files
        assert not any({"", ".", ".."} & set(path.split("/")) for path in entry.files)
        stored = from_zip(to_zip(entry))
        assert (stored.files, stored.main) == (entry.files, entry.main)
        if entry.main.endswith("entry.toml"):
            manifest = manifest_of(entry)
            programs_named(manifest.build or manifest.run)
            image.of_sources(entry.files)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "damaged.archive"


@st.composite
def forged_exports(draw):
    """With a changed document whose checksum is right."""
    members = members_of(EXPORT)
    first = json.loads(members[FORMAT])
    name = draw(st.sampled_from(list(first["sha256"])))
    members[name] = draw(as_json(members[name]) | one_change(name, members[name]))
    first["sha256"][name] = hashlib.sha256(members[name]).hexdigest()
    return zipped(members | {FORMAT: json.dumps(first)})


@examples(100)
@given(content=forged_exports() | damaged("export", EXPORT))
def test_an_export_is_refused_or_verified(path, content):
    path.write_bytes(content)
    with done_or_refused():
        is_archive(path)
        assert verify_archive(path, progress=lambda numbers: numbers[:1]).replays == 7
