"""An entry in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Entry:
    files: Mapping[str, bytes]  # by POSIX path relative to the entry's folder
    main: str = "controller.py"  # the file that defines `Controller`
    folder: Path | None = None  # where the files already lie, so that a debugger finds them

    def write_to(self, folder: Path) -> None:
        for path, data in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
