"""A program's folder as one zip. What a build leaves is packed and unpacked only inside the
sandbox, so its links can never lead to the host's files."""

import io
import os
import stat
import time
import zipfile
from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path
from typing import IO


class Unpackable(Exception):
    """Too large, or with a file that cannot be named or read."""


def of_sources(files: Mapping[str, bytes]) -> bytes:
    image = io.BytesIO()
    with zipfile.ZipFile(image, "w") as archive:
        for path, data in sorted(files.items()):
            is_script = data.removeprefix(BOM_UTF8).startswith(b"#!") or path.lower().endswith(
                ".sh"
            )
            if is_script and b"\0" not in data:  # as Windows saves it, Linux would not run it
                data = data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
            archive.writestr(_member(path, stat.S_IFREG), data)
    return image.getvalue()


def _member(path: str, kind: int) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(path)
    member.external_attr = kind << 16
    return member


def pack(folder: Path, image: IO[bytes], most_bytes: int) -> None:
    """Links stay links, and special files are left out."""
    try:
        found = {path: path.lstat() for path in sorted(folder.rglob("*"))}
        # Holes and hard links take no room in the folder, but would in a copy of it.
        if sum(facts.st_size for facts in found.values()) > most_bytes:
            raise Unpackable
        with zipfile.ZipFile(image, "w") as archive:
            for path, facts in found.items():
                kind = stat.S_IFMT(facts.st_mode)
                member = _member(str(path.relative_to(folder)), kind)
                if kind == stat.S_IFREG:
                    archive.writestr(member, path.read_bytes(), zipfile.ZIP_DEFLATED, 1)
                elif kind == stat.S_IFLNK:
                    archive.writestr(member, os.fsencode(path.readlink()))
                elif kind == stat.S_IFDIR:
                    archive.writestr(member, b"")
    except (OSError, UnicodeError, RecursionError) as error:
        raise Unpackable from error


def unpack(image: IO[bytes], folder: Path) -> None:
    """Every file is executable, since zips and uploads lose that bit."""
    now = time.time()
    with zipfile.ZipFile(image) as archive:
        for member in archive.infolist():
            path, kind = folder / member.filename, stat.S_IFMT(member.external_attr >> 16)
            data = archive.read(member)
            path.parent.mkdir(parents=True, exist_ok=True)
            if kind == stat.S_IFDIR:
                path.mkdir()
            elif kind == stat.S_IFLNK:
                path.symlink_to(os.fsdecode(data))
            else:
                path.write_bytes(data)
                path.chmod(0o755)
                # Binaries count as older, so that make rebuilds those that were packed by accident.
                changed = now - 60 * (b"\0" in data)
                os.utime(path, (changed, changed))
