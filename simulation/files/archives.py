"""The files in a zip, a tar archive or a folder, without the clutter that systems add."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from simulation.errors import BadInput
from simulation.files.paths import is_clutter, portable
from simulation.files.tar import is_tar, tar_files
from simulation.names import megabytes, quoted

MAX_LISTED = 20_000  # with folders and clutter, such as a .git that was packed by accident
MAX_LIST_BYTES = 4 * 2**20  # zipfile takes half a second for each MB of extra fields

_ZIP_ENCRYPTED = 0x1
_ZIP_UTF8_NAME = 0x800
# All that the libraries raise for damage.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


@dataclass(frozen=True)
class Member:
    path: str  # with slashes, and with accents joined to their letters
    size: int
    read: Callable[[], bytes]  # gives at most `size` bytes
    is_regular: bool = True


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_archive(data: bytes) -> bool:
    return is_zip(data) or is_tar(data)


def members_of(data: bytes) -> list[Member]:
    """The content decides which kind of archive it is, not the name."""
    with _refusing_damage():
        members = _in_zip(data) if is_zip(data) else _in_tar(data)
        return [member for member in members if _is_wanted(member.path)]


def members_in(folder: Path, *, takes_links: bool = True) -> Iterator[Member]:
    """Virtual environments are passed over, and links to folders are not followed."""

    def refuse(error: OSError) -> None:
        raise error

    listed = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        here = Path(parent)
        _check_count(listed := listed + len(folders) + len(names))
        folders[:] = sorted(
            name
            for name in folders
            if not is_clutter(name) and not (here / name / "pyvenv.cfg").exists()
        )
        linked = [name for name in folders if (here / name).is_symlink()]
        for path in (here / name for name in sorted(names + linked) if not is_clutter(name)):
            is_regular = path.is_file() and (takes_links or not path.is_symlink())
            size = path.stat().st_size if is_regular else 0
            name = portable(path.relative_to(folder).as_posix())
            yield Member(name, size, path.read_bytes, is_regular)


def inflate(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than its stated size, which is for the caller to check."""
    if member.flag_bits & _ZIP_ENCRYPTED:
        raise BadInput(f"{quoted(member.filename)} is encrypted. Make the zip without a password.")
    # zipfile inflates the other methods with no bound on the memory that one read takes.
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise BadInput(
            f"{quoted(member.filename)} is packed by an unusual method. "
            "Make the zip with the standard method, Deflate."
        )
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def unwrapped(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    """The members of a zip of ours by their first names, though it was unpacked and zipped anew."""
    named = [(_zip_name(member), member) for member in archive.infolist()]
    named = [(name, member) for name, member in named if _is_wanted(name)]
    wrapping = min((name[: name.rfind("/") + 1] for name, _ in named), key=len, default="")
    return [(name.removeprefix(wrapping), member) for name, member in named]


def _is_wanted(path: str) -> bool:
    return not path.endswith("/") and not any(map(is_clutter, path.split("/")))


def _check_count(listed: int) -> None:
    if listed > MAX_LISTED:
        raise BadInput(
            f"It holds over {MAX_LISTED:,} files and folders. Give only those that are needed."
        )


def _in_zip(data: bytes) -> Iterator[Member]:
    _check_count(data.count(b"PK\x01\x02"))  # before zipfile builds an object for each of them
    end = zipfile._EndRecData(io.BytesIO(data))  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > MAX_LIST_BYTES:  # type: ignore[attr-defined]
        raise BadInput(f"Its list of files takes over {megabytes(MAX_LIST_BYTES)}. Pack fewer.")
    archive = zipfile.ZipFile(io.BytesIO(data))  # left open, for members that are read later
    read = _refusing_damage()(inflate)
    for member in archive.infolist():
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        yield Member(
            _zip_name(member), member.file_size, partial(read, archive, member), not is_link
        )


def _zip_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _ZIP_UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return portable(name)


def _in_tar(data: bytes) -> Iterator[Member]:
    for listed, (member, content) in enumerate(tar_files(data), 1):
        _check_count(listed)
        if not member.isdir():
            yield Member(portable(member.name), member.size, content.tobytes, member.isreg())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except DAMAGE as error:
        raise BadInput("The archive is damaged or incomplete. Make a new zip.") from error
