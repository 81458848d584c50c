"""Tar archives, plain or compressed, within bounds that tarfile does not keep by itself."""

import io
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from simulation.errors import BadInput
from simulation.names import megabytes

MAX_TAR_BYTES = 64 * 2**20
_HEADER_BYTES = 4 * 2**20  # on top of that
# A Python may be built without the last two.
_UNPACKERS: dict[bytes, Callable[[], Any]] = {
    rb"\x1f\x8b": lambda: zlib.decompressobj(wbits=31),
    rb"BZh\d1AY": lambda: import_module("bz2").BZ2Decompressor(),
    rb"\xfd7zXZ": lambda: import_module("lzma").LZMADecompressor(memlimit=2 * MAX_TAR_BYTES),
}


def is_tar(data: bytes) -> bool:
    return data[257:263] in {b"ustar\0", b"ustar "} or any(
        re.match(start, data) for start in _UNPACKERS
    )


def tar_files(data: bytes) -> Iterator[tuple[tarfile.TarInfo, memoryview]]:
    """Each header with its content. Damage is a `ValueError`."""
    try:
        data = _unpacked(data)
        with _BoundedTar(fileobj=io.BytesIO(data), tarinfo=_BoundedHeader) as archive:
            for member in archive:
                if member.size < 0:
                    raise tarfile.ReadError("a size is negative")
                yield member, memoryview(data)[member.offset_data :][: member.size]
            # tarfile takes a damaged header for the end, and would lose the files after it.
            if not data.startswith(tarfile.NUL * tarfile.BLOCKSIZE, archive.offset):
                raise tarfile.ReadError("the end marker is missing")
    except tarfile.TarError as error:
        raise ValueError(str(error)) from error


def _unpacked(data: bytes) -> bytes:
    if not (start := next((start for start in _UNPACKERS if re.match(start, data)), None)):
        return data
    try:
        unpacker = _UNPACKERS[start]()
        unpacked: bytes = unpacker.decompress(data, MAX_TAR_BYTES + _HEADER_BYTES + 1)
    except ImportError as error:
        raise BadInput("This Python cannot unpack that archive. Make a zip.") from error
    except Exception as error:  # each library has its own
        raise tarfile.ReadError("its compression is damaged") from error
    if len(unpacked) > MAX_TAR_BYTES + _HEADER_BYTES:
        raise BadInput(
            f"The files take more than {megabytes(MAX_TAR_BYTES)} unpacked. "
            "Pack only those that are needed."
        )
    if not unpacker.eof:
        raise tarfile.ReadError("it ends early")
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
