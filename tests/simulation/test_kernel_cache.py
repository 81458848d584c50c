"""Kernels on disk, where neither the install nor the home can be written to."""

import os
import pickle
import runpy
import tempfile

import numba
import pytest

from simulation.kernel_cache import _sources_hash

SOURCE = "from simulation.kernel import kernel\n\n@kernel\ndef twice(x):\n    return 2 * x\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the kernel as a new process has it. A file in a folder's place stops root too."""
    (tmp_path / "mine.py").write_text(SOURCE)
    (tmp_path / "__pycache__").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "__pycache__"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return lambda: runpy.run_path(tmp_path / "mine.py", run_name=__name__)["twice"]


def test_they_go_to_a_private_temporary_folder(start, tmp_path):
    first, second = start(), start()
    assert first(2) == second(2) == 4
    assert first.stats.cache_misses and not second.stats.cache_misses
    assert (tmp_path / f"racecraft-kernels-{os.geteuid()}").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("is_link", [False, True])
def test_a_folder_that_others_could_have_filled_is_not_used(start, tmp_path, is_link):
    folder = tmp_path / f"racecraft-kernels-{os.geteuid()}"
    if is_link:
        folder.symlink_to(tempfile.mkdtemp())
    else:
        folder.mkdir()
        folder.chmod(0o777)
    assert start()(2) == 4
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("pickled", [b"", b"\0" * 9, b"cgone\nRace\n.", b"cos\nRace\n."])
def test_a_file_that_is_damaged_or_names_a_moved_class_is_replaced(
    start, tmp_path, suffix, pickled
):
    start()(2)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(pickle.dumps(numba.__version__) * (suffix == "nbi") + pickled)
    mending, mended = start(), start()
    assert mending(2) == mended(2) == 4
    assert mending.stats.cache_misses and not mended.stats.cache_misses


def test_a_file_that_another_process_wrote_for_other_types_is_not_used(start, tmp_path):
    both = start()
    assert (both(2), both(0.25)) == (4, 0.5)
    for_integers, for_floats = sorted(tmp_path.rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    later = start()
    assert later(0.25) == 0.5
    assert later.stats.cache_misses


def test_a_file_left_from_before_an_edit_is_not_used(start, tmp_path):
    start()(2)
    (file,) = tmp_path.rglob("*.nbc")
    old = file.read_bytes()
    (tmp_path / "mine.py").write_text(SOURCE.replace("2 * x", "2 * x + 0"))
    _sources_hash.cache_clear()
    start()(2)
    file.write_bytes(old)  # as between the writing of the index and that of the code
    later = start()
    assert later(2) == 4
    assert later.stats.cache_misses


def test_loading_one_does_not_prepare_the_compiler(start, monkeypatch):
    start()(2)
    later = start()
    monkeypatch.setattr(type(later.targetctx), "refresh", lambda _: pytest.fail("It did."))
    assert later(2) == 4
