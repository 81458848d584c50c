"""Entries as people really pack them."""

import gzip
import os
import stat
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.entry.archive import from_zip, to_zip
from simulation.entry.model import Entry
from simulation.entry.reading import read_path, read_upload
from simulation.errors import BadInput
from tests.readers.packing import tarred, under, zipped

CODE = b"class Controller:\n    def act(self, obs):\n        return {}\n"
CLEAN = {"controller.py": CODE, "net/weights.npy": b"\0\1"}


def refusal(name, data):
    with pytest.raises(BadInput) as raised:
        read_upload(name, data)
    return str(raised.value)


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    "members",
    [
        CLEAN,
        under("./", CLEAN),
        under("team/final version/", CLEAN),
        under("team/", CLEAN) | {"README.md": b"Hello"},
        under("team/", CLEAN | {".DS_Store": b"\0"}) | {"__MACOSX/team/._controller.py": b"\0"},
        {"team\\controller.py": CODE, "team\\net\\weights.npy": b"\0\1", "team\\Thumbs.db": b""},
        CLEAN | {".git/HEAD": b"", "__pycache__/controller.pyc": b"", ".env": b"KEY=1"},
    ],
)
def test_wrapping_and_clutter_make_no_difference(pack, members):
    assert read_upload("upload", pack(members)) == Entry(CLEAN)


@pytest.mark.parametrize(
    ("members", "main"),
    [
        ({"Controller.py": CODE, "other.py": CODE}, "Controller.py"),
        ({"driver.py": CODE, "helper.py": b"x = 1"}, "driver.py"),
        ({"controller.py": CODE, "old/controller.py": CODE}, "controller.py"),
        ({"controller.py.txt": CODE}, "controller.py.txt"),
    ],
)
def test_the_main_file_may_have_any_name_that_leaves_no_doubt(members, main):
    assert read_upload("a.zip", zipped(members)) == Entry(members, main)


@pytest.mark.parametrize(
    ("name", "main"),
    [
        ("my driver (2).py", "my driver (2).py"),
        ("C:\\Users\\me\\car.py", "car.py"),
        ("../../car.py", "car.py"),
        ("controller.py.txt", "controller.py"),
        ("a\0.py", "controller.py"),
        ("\udcff.py", "controller.py"),
        ("", "controller.py"),
    ],
)
def test_a_lone_file_keeps_its_name_if_it_can(name, main):
    assert read_upload(name, CODE) == Entry({main: CODE}, main)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("controller.py", b" \r\n", "is empty"),
        ("controller.ipynb", b'{\n "cells": ["class Controller:"]}', "Jupyter notebook"),
        ("controller.py", b"{\\rtf1 class Controller", "rich-text"),
        ("controller.py", b"\n<!DOCTYPE html>", "web page"),
        ("report.pdf", b"%PDF-1.7", "PDF"),
        ("a.rar", b"Rar!\x1a\x07", "as a zip"),
        ("weights.npy", b"\x93NUMPY\1\0", "not Python source"),
        ("Driver.java", b"class Driver {}", "not Python source"),
        ("a.docx", zipped({"[Content_Types].xml": b"", "word/document.xml": b""}), "office"),
        ("a.zip", zipped({}), "is empty"),
        ("a.zip", zipped({"a.ipynb": b"{}"}), "Jupyter notebook"),
        ("a.zip", zipped({"b.zip": zipped(CLEAN)}), "another archive"),
        ("a.zip", zipped({"a.py": CODE, "b.py": CODE}), "unclear which file"),
        ("a.zip", zipped({"a/controller.py": CODE, "b/controller.py": CODE}), "unclear which"),
        ("a.zip", zipped({"src/controller.py": CODE, "w.npy": b""}), "'w.npy' lies outside"),
        ("a.zip", zipped(CLEAN)[:-30], "damaged"),
        ("a.zip", zipped(CLEAN, zipfile.ZIP_BZIP2), "Deflate"),
        ("a.zip", zipped([("controller.py", CODE)] * 2), "twice"),
        ("a.zip", zipped(CLEAN | {"net": b""}), "'net' twice"),
        ("a.tar.gz", tarred(CLEAN)[:-30], "damaged"),
        ("a.tar", gzip.decompress(tarred(CLEAN))[:1024], "damaged"),
        ("a.tar.gz", tarred(CLEAN | {"1" * 200: b""}), "damaged"),
        ("a.tar.gz", tarred({"controller.py": b""}, tarfile.SYMTYPE), "link"),
        ("a.tar.gz", tarred({"controller.py": b""}, tarfile.LNKTYPE), "link"),
        ("a.tar.gz", tarred({"controller.py": b""}, tarfile.FIFOTYPE), "special file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(name, data, cause):
    assert cause in refusal(name, data)


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("../a.py", "leads outside"),
        ("a\\..\\..\\b", "leads outside"),
        ("/a.py", "leads outside"),
        ("C:/a.py", "leads outside"),
        ("a/" * 20 + "b", "too long"),
        ("a" * 300, "too long"),
        ("a\nb", "not usable"),
    ],
)
def test_a_bad_path_is_refused(pack, path, cause):
    assert cause in refusal("upload", pack(CLEAN | {path: b""}))


def test_links_and_passwords_in_a_zip_are_refused():
    link = zipfile.ZipInfo("controller.py")
    link.external_attr = stat.S_IFLNK << 16
    assert "is a link" in refusal("a.zip", zipped([(link, b"elsewhere")]))
    locked = bytearray(zipped(CLEAN))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    assert "without a password" in refusal("a.zip", bytes(locked))


def test_a_zip_that_understates_a_size_is_refused():
    data = bytearray(zipped({"controller.py": CODE + bytes(10**6)}))
    size_at = data.index(b"PK\1\2") + 24
    data[size_at : size_at + 4] = len(CODE).to_bytes(4, "little")
    assert "damaged" in refusal("a.zip", bytes(data))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    data=st.sampled_from([zipped(CLEAN), gzip.decompress(tarred(CLEAN))[:2560]]),
    changes=st.dictionaries(st.integers(0, 400), st.integers(0, 255), max_size=4),
)
def test_a_corrupted_archive_is_read_or_refused(data, changes):
    corrupted = bytes(changes.get(index, byte) for index, byte in enumerate(data))
    with suppress(BadInput):
        entry = read_upload("upload", corrupted)
        assert entry.main in entry.files


def test_a_working_folder_is_read_without_its_tools(tmp_path):
    tools = {".git/HEAD": b"", "env/pyvenv.cfg": b"", "env/a.py": b"", "__pycache__/a.pyc": b""}
    Entry(CLEAN | tools).write_to(tmp_path)
    (tmp_path / "env/python").symlink_to("nowhere")
    assert read_path(tmp_path) == Entry(CLEAN, folder=tmp_path)


def test_local_paths_that_cannot_be_entries(tmp_path):
    with pytest.raises(BadInput, match="no file or folder"):
        read_path(tmp_path / "missing.py")
    with pytest.raises(BadInput, match="is empty"):
        read_path(tmp_path)
    os.mkfifo(tmp_path / "controller.py")
    with pytest.raises(BadInput, match="special file"):
        read_path(tmp_path)


def test_the_stored_form_is_canonical_and_keeps_the_main_file():
    entry = Entry({"é.py": CODE, "a/w.npy": b"1"}, "é.py")
    assert from_zip(to_zip(entry)) == read_upload("a.zip", to_zip(entry)) == entry
    assert to_zip(Entry(dict(reversed(entry.files.items())), entry.main)) == to_zip(entry)
