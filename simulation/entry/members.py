"""The checks that every file of an entry passes, whether it comes from a folder or an archive."""

import re
from collections.abc import Iterable

from simulation.errors import BadInput
from simulation.files.archives import Member
from simulation.files.text import plain
from simulation.names import megabytes, quoted

MAX_UPLOAD_BYTES = 32 * 2**20
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_FILES = 1000
MAX_DEPTH = 16
MAX_PATH_BYTES = 255
MAX_CLASS_NAME = 100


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
        if not path or not plain(path).isprintable():
            raise BadInput(f"The file name {quoted(member.path)} is not usable. Rename the file.")
        if path in files:
            raise _twice(path)
        total += member.size
        if total > MAX_UNPACKED_BYTES:
            raise too_large()
        if len(files) == MAX_FILES:
            raise BadInput(
                f"An entry holds at most {MAX_FILES} files. Pack only the controller, its modules "
                "and its weights, without virtual environments or training data."
            )
        files[path] = member.read()
    for path in files:
        while path := path.rpartition("/")[0]:
            if path in files:
                raise _twice(path)
    return files


def _parts(path: str) -> list[str]:
    parts = path.split("/")
    if ".." in parts or not parts[0] or any(re.match(r"[A-Za-z]:", part) for part in parts):
        raise BadInput(
            f"The path {quoted(path)} leads outside the entry. "
            "Pack the files from inside the controller's folder."
        )
    return [part for part in parts if part not in {"", "."}]


def _twice(path: str) -> BadInput:
    return BadInput(f"The archive holds {quoted(path)} twice. Make a new archive from the folder.")
