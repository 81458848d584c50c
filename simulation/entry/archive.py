"""The zip in which entries are stored."""

import io
import stat
import zipfile

from simulation.entry.model import Entry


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
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        comment = archive.comment.decode(errors="replace")
        return comment if comment.rpartition(":")[0] in archive.namelist() else ""
