"""Zip and tar archives as users make them, and the zip in which entries are stored."""

import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from simulation.entry.members import (
    MAX_LISTED,
    MAX_UNPACKED_BYTES,
    Member,
    quoted,
    too_large,
    too_many_files,
)
from simulation.entry.model import Entry
from simulation.errors import BadInput

_GZIP = b"\x1f\x8b"
_ZIP_ENCRYPTED = 0x1
_ZIP_UTF8_NAME = 0x800
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    RuntimeError,
)


def to_zip(entry: Entry) -> bytes:
    """The storage form. Equal entries give equal bytes."""
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        archive.comment = (entry.choice or entry.main).encode()
        for path, data in sorted(entry.files.items()):
            member = zipfile.ZipInfo(path)
            member.create_system = 3
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stored.getvalue()


def from_zip(data: bytes) -> Entry:
    """Read what `to_zip` wrote. Archives from users go through `read_upload`."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {path: archive.read(path) for path in archive.namelist()}
        if (comment := archive.comment.decode()) in files:
            return Entry(files, comment)
        main, _, class_name = comment.rpartition(":")
        return Entry(files, main, class_name=class_name)


def stored_choice(data: bytes) -> str:
    """The choice of a class in a zip that `to_zip` wrote, and nothing for any other."""
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        comment = archive.comment.decode(errors="replace")
        return comment if comment.rpartition(":")[0] in archive.namelist() else ""


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(data: bytes) -> bool:
    return data.startswith(_GZIP) or data[257:263] in {b"ustar\0", b"ustar "}


def zip_members(data: bytes) -> Iterator[Member]:
    # Counted before zipfile builds an object for each of them.
    if data.count(b"PK\x01\x02") > MAX_LISTED:
        raise too_many_files()
    with _refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))  # left open, for members that are read later
        for member in archive.infolist():
            if not member.filename.endswith(("/", "\\")):
                kind = stat.S_IFMT(member.external_attr >> 16)
                yield Member(
                    _zip_name(member),
                    member.file_size,
                    partial(_read_zip_member, archive, member),
                    is_regular=kind != stat.S_IFLNK,
                )


def _zip_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _ZIP_UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return member.filename.encode("cp437").decode()
    return member.filename


def _read_zip_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ZIP_ENCRYPTED:
        raise BadInput(f"{quoted(member.filename)} is encrypted. Make the zip without a password.")
    # zipfile inflates the other methods with no bound on the memory that one read takes.
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise BadInput(
            f"{quoted(member.filename)} is packed by an unusual method. "
            "Make the zip with the standard method, Deflate."
        )
    with _refusing_damage(), archive.open(member) as file:
        return file.read(member.file_size + 1)


def tar_members(data: bytes) -> Iterator[Member]:
    with _refusing_damage():
        if data.startswith(_GZIP):
            data = _gunzip(data)
        with _BoundedTar(fileobj=io.BytesIO(data), tarinfo=_BoundedHeader) as archive:
            for listed, member in enumerate(archive):
                if member.size < 0:
                    raise tarfile.ReadError("a size is negative")
                if listed == MAX_LISTED:
                    raise too_many_files()
                if not member.isdir():
                    read = partial(_read_tar_member, archive, member)
                    yield Member(member.name, member.size, read, is_regular=member.isreg())
            # tarfile takes a damaged header for the end, and would lose the files after it.
            if not data.startswith(tarfile.NUL * tarfile.BLOCKSIZE, archive.offset):
                raise tarfile.ReadError("the end marker is missing")


def _gunzip(data: bytes) -> bytes:
    most = MAX_UNPACKED_BYTES + 4 * 2**20  # with room for the headers
    inflater = zlib.decompressobj(wbits=31)
    unpacked = inflater.decompress(data, most + 1)
    if len(unpacked) > most:
        raise too_large()
    if not inflater.eof:
        raise EOFError
    return unpacked


class _BoundedTar(tarfile.TarFile):
    extension_bytes = 0


class _BoundedHeader(tarfile.TarInfo):
    """Refuses the headers that tarfile would spend minutes on, or loop over."""

    def _proc_member(self, archive: Any) -> tarfile.TarInfo:
        if self.size < 0 or self.type == tarfile.GNUTYPE_SPARSE:
            raise tarfile.ReadError("a header is not supported")
        if self.type not in tarfile.REGULAR_TYPES:
            archive.extension_bytes += self.size + len(archive.pax_headers) ** 2
            start = archive.fileobj.tell()
            if self.size > 8192 or archive.extension_bytes > 2**21:
                raise tarfile.ReadError("the extended headers are too long")
            if re.search(rb"\d{64}|GNU\.sparse", archive.fileobj.read(self.size)):
                raise tarfile.ReadError("an extended header is not supported")
            archive.fileobj.seek(start)
        return super()._proc_member(archive)  # type: ignore[misc]


def _read_tar_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    with _refusing_damage():
        file = archive.extractfile(member)
        if file is None:
            raise tarfile.ReadError("a file has no content")
        return file.read()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except _DAMAGE as error:
        raise BadInput(
            "The archive is damaged or incomplete. Make a new zip of the controller's folder."
        ) from error
