"""The checks that every file of an entry passes, whether it comes from a folder or an archive."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from simulation.errors import BadInput

MAX_UPLOAD_BYTES = 32 * 2**20
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_FILES = 1000
MAX_LISTED = 20_000  # with folders and clutter, such as a .git that was packed by accident
MAX_DEPTH = 16
MAX_PATH_BYTES = 255
MAX_CLASS_NAME = 100

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages"}


@dataclass(frozen=True)
class Member:
    path: str
    size: int
    read: Callable[[], bytes]  # gives at most `size` bytes
    is_regular: bool = True


def is_clutter(name: str) -> bool:
    """What systems and tools leave beside the work. Hidden files, such as .env, stay at home."""
    return name.startswith(".") or name.lower() in _CLUTTER


def megabytes(size: int) -> str:
    return f"{size / 2**20:.3g} MB" if size < 1000 * 2**20 else f"{size // 2**20} MB"


def quoted(name: str) -> str:
    return repr(name if len(name) <= 80 else f"{name[:40]}…{name[-39:]}")


def too_many_files() -> BadInput:
    return BadInput(
        f"An entry holds at most {MAX_FILES} files. Pack only the controller, its modules and "
        "its weights, without virtual environments or training data."
    )


def too_large() -> BadInput:
    return BadInput(
        f"The files take more than {megabytes(MAX_UNPACKED_BYTES)} unpacked. "
        "Pack only the controller, its modules and its weights."
    )


def collect(members: Iterable[Member]) -> dict[str, bytes]:
    """The files by clean relative path. Each is read only once it is known to fit."""
    files: dict[str, bytes] = {}
    total = 0
    for member in members:
        parts = _parts(member.path)
        if any(map(is_clutter, parts)):
            continue
        path = "/".join(parts)
        if not member.is_regular:
            raise BadInput(
                f"{quoted(path)} is a link or a special file. Put the file itself in its place."
            )
        if len(parts) > MAX_DEPTH or len(path.encode(errors="replace")) > MAX_PATH_BYTES:
            raise BadInput(
                f"The path {quoted(path)} is too long. Keep paths within "
                f"{MAX_PATH_BYTES} bytes and {MAX_DEPTH} levels."
            )
        if not path or not path.isprintable():
            raise BadInput(f"The file name {quoted(member.path)} is not usable. Rename the file.")
        if path in files:
            raise _twice(path)
        total += member.size
        if total > MAX_UNPACKED_BYTES:
            raise too_large()
        if len(files) == MAX_FILES:
            raise too_many_files()
        files[path] = member.read()
    for path in files:
        while path := path.rpartition("/")[0]:
            if path in files:
                raise _twice(path)
    return files


def _parts(path: str) -> list[str]:
    # macOS stores accents apart from their letters, while source code has them joined.
    parts = unicodedata.normalize("NFC", path).replace("\\", "/").split("/")
    if ".." in parts or not parts[0] or any(re.match(r"[A-Za-z]:", part) for part in parts):
        raise BadInput(
            f"The path {quoted(path)} leads outside the entry. "
            "Pack the files from inside the controller's folder."
        )
    return [part for part in parts if part not in {"", "."}]


def _twice(path: str) -> BadInput:
    return BadInput(f"The archive holds {quoted(path)} twice. Make a new archive from the folder.")
