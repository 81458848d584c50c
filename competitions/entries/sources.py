"""A controller as the text of its files, which is how the editor holds one."""

import re
from collections.abc import Mapping

from competitions.entries.models import Entry
from competitions.entries.selectors import stored_archive
from competitions.errors import FileRefused, Refused
from simulation.entry import model
from simulation.entry.archive import from_zip, to_zip

MAX_FILES = 20
MAX_BYTES = 256 * 1024
_LIMITS = f"up to {MAX_FILES} text files, of {MAX_BYTES // 1024} KB in all"
_FILE_NAME = re.compile(r"[^\x00-\x1f\\]{1,200}")

Sources = Mapping[str, str]  # by path, the main file first


def sources_of(entry: Entry) -> Sources:
    """For a caller that knows whose it is. Refuses one that the editor cannot hold."""
    with stored_archive(entry) as archive:
        stored = archive.read(MAX_BYTES + 1)
    if len(stored) <= MAX_BYTES and (sources := as_text(from_zip(stored))):
        return sources
    raise Refused(f"That version cannot be opened. The editor holds Python: {_LIMITS}.")


def as_text(entry: model.Entry) -> Sources | None:
    if entry.is_program or not _fits(entry.files):
        return None
    paths = sorted(entry.files, key=lambda path: (path != entry.main, path))
    try:
        return {path: entry.files[path].decode("utf-8-sig") for path in paths}
    except UnicodeDecodeError:
        return None


def as_upload(sources: Sources) -> tuple[str, bytes]:
    """The name and the bytes of the file that holds them: the only one, or else a zip."""
    files = {path: text.encode() for path, text in sources.items()}
    if not (files and _fits(files)):
        raise FileRefused(f"Send {_LIMITS}. A larger controller must be uploaded.", field="files")
    if not all(map(_FILE_NAME.fullmatch, files)):
        raise FileRefused("Give each file a plain name, such as controller.py.", field="files")
    first, *others = files
    return (
        ("controller.zip", to_zip(model.Entry(files, first))) if others else (first, files[first])
    )


def _fits(files: Mapping[str, bytes]) -> bool:
    return len(files) <= MAX_FILES and sum(map(len, files.values())) <= MAX_BYTES
