"""The sample controllers in a discipline's folder, as entries like any other."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simulation.entry.model import Entry
from simulation.errors import BadInput

SAMPLE_PREFIX = "sample:"  # before its name, in a command or as an entrant

_IS_SAMPLE = re.compile(rb"^class Controller\b", re.MULTILINE)
_IMPORTED = re.compile(rb"^from (\w+) import", re.MULTILINE)


@dataclass(frozen=True)
class Starter:
    """A working entry for a newcomer to change."""

    language: str  # as people write it
    entry: Entry
    file_to_edit: str


def sample_names(folder: Path) -> list[str]:
    """The other modules there are parts that samples share."""
    return sorted(path.stem for path in folder.glob("*.py") if _IS_SAMPLE.search(path.read_bytes()))


def sample(folders: Sequence[Path], name: str) -> Entry:
    """With the modules that it imports, and the data files that are named like any of them."""
    homes = {each: folder for folder in folders for each in sample_names(folder)}
    if name not in homes:
        raise BadInput(f"There is no sample {name!r}. Choose from: {', '.join(homes)}.")
    files = _with_parts(homes[name], name)
    return Entry({"controller.py": files.pop(f"{name}.py"), **files})


def _with_parts(folder: Path, module: str) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted(folder.glob(f"{module}.*"))}
    for imported in _IMPORTED.findall(files.get(f"{module}.py", b"")):
        files |= _with_parts(folder, imported.decode())
    return files
