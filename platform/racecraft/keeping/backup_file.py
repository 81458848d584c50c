"""Writes and reads a backup file. docs/reference/backups.md describes the format."""

import gzip
import hashlib
import io
import json
import os
import tarfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pydantic import TypeAdapter

from racecraft.keeping.contents import Contents, Progress, Rows, StoredFile, Summary, is_safe_name
from simulation.errors import BadInput

FORMAT_VERSION = 1
FIRST, LAST = "racecraft-backup.json", "sha256"
BLOCK = tarfile.BLOCKSIZE
TRAILER_BYTES = 4 * BLOCK  # the last member, and the two empty blocks that end a tar file
PIECE_BYTES = 2**20
MAX_DOCUMENT_BYTES = 2**28

_SUMMARY = TypeAdapter(Summary)


def write(file: IO[bytes], contents: Contents) -> None:
    """`tarfile` would remember every member, and could not say what the checksum covers."""
    checksum, taken_at = hashlib.sha256(), int(contents.summary.taken_at.timestamp())

    def put(data: bytes) -> None:
        checksum.update(data)
        file.write(data)

    def add(name: str, size: int, content: IO[bytes]) -> None:
        member = tarfile.TarInfo(name)
        member.size, member.mode, member.mtime = size, 0o600, taken_at
        put(member.tobuf())
        while piece := content.read(PIECE_BYTES):
            put(piece)
            size -= len(piece)
        if size:
            raise BadInput(f"{name} changed while it was read. Try again.")
        put(bytes(-member.size % BLOCK))

    def add_bytes(name: str, data: bytes) -> None:
        add(name, len(data), io.BytesIO(data))

    summary = _SUMMARY.dump_python(contents.summary, mode="json")
    add_bytes(FIRST, json.dumps({"racecraft_backup": FORMAT_VERSION, **summary}).encode())
    for number, batch in enumerate(contents.tables):
        text = json.dumps([batch.columns, batch.rows], separators=(",", ":"), default=_from_bytes)
        add_bytes(f"tables/{batch.table}/{number}.json.gz", gzip.compress(text.encode(), 1))
    for stored in contents.files:
        add(f"files/{stored.name}", stored.size, stored.content)
    add_bytes(LAST, checksum.hexdigest().encode())
    file.write(bytes(2 * BLOCK))


def starts_as_backup(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(len(FIRST) + 1) == f"{FIRST}\0".encode()


@contextmanager
def opened(path: Path, progress: Progress) -> Iterator[Contents]:
    """Its format and checksum are checked before anything of it is given out."""
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    with path.open("rb") as file:
        if not starts_as_backup(file):
            raise BadInput(
                f"{path} is not a Racecraft backup. If it was compressed or encrypted, undo that."
            )
        members = _members(file)
        with _reading():
            first = json.loads(next(members).content.read(MAX_DOCUMENT_BYTES))
            if (version := first["racecraft_backup"]) != FORMAT_VERSION:
                raise BadInput(
                    f"This backup has format {version!r}, and this release reads format "
                    f"{FORMAT_VERSION}. Upgrade Racecraft to restore it."
                )
            summary = _SUMMARY.validate_python(first)
        _verify(file, progress)
        yield Contents(summary, _tables(members, summary.rows), _files(members))


def _verify(file: IO[bytes], progress: Progress) -> None:
    checksum, covered = hashlib.sha256(), max(0, os.fstat(file.fileno()).st_size - TRAILER_BYTES)
    file.seek(done := 0)
    while piece := file.read(min(PIECE_BYTES, covered - done)):
        checksum.update(piece)
        progress("Checking", done := done + len(piece), covered)
    if not file.read(BLOCK).startswith(f"{LAST}\0".encode()):
        raise BadInput("This backup is cut short, or has been added to. Copy it again.")
    if file.read() != checksum.hexdigest().encode().ljust(3 * BLOCK, b"\0"):
        raise BadInput("This backup is damaged: its checksum is wrong. Copy it again.")


def _members(file: IO[bytes]) -> Iterator[StoredFile]:
    file.seek(0)
    with _reading(), tarfile.TarFile(fileobj=file) as tar:
        while (member := tar.next()) and member.name != LAST:
            content = member.type == tarfile.REGTYPE and tar.extractfile(member)
            if not (content and is_safe_name(member.name)):
                raise BadInput(f"This backup holds {member.name!r}, which is not safe to unpack.")
            yield StoredFile(member.name, member.size, content)
            tar.members.clear()  # type: ignore[attr-defined]
        if not member:  # `tarfile` takes a damaged header for the end
            raise ValueError


def _tables(members: Iterator[StoredFile], count: int) -> Iterator[Rows]:
    while count > 0:
        with _reading():
            member = next(members)
            _, table, _ = member.name.split("/")
            text = gzip.GzipFile(fileobj=member.content).read(MAX_DOCUMENT_BYTES)
            columns, rows = json.loads(text, object_hook=_to_bytes)
        yield Rows(table, columns, rows)
        count -= len(rows)


def _files(members: Iterator[StoredFile]) -> Iterator[StoredFile]:
    for member in members:
        folder, _, name = member.name.partition("/")
        if folder != "files" or not name:
            raise BadInput(f"This backup holds {member.name!r}, which has no place in a site.")
        yield StoredFile(name, member.size, member.content)


def _from_bytes(value: bytes) -> dict[str, str]:
    return {"base64": b64encode(value).decode()}


def _to_bytes(value: dict[str, str]) -> bytes:
    return b64decode(value["base64"])


@contextmanager
def _reading() -> Iterator[None]:
    unpacking = (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, StopIteration)
    try:
        yield
    except BadInput:
        raise
    except (*unpacking, ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadInput("This backup is damaged or cut short. Copy it again.") from error
