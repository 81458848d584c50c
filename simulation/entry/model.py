"""An entry in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


def is_manifest(path: str) -> bool:
    """Notepad adds the .txt, and Windows hides it."""
    return path.rpartition("/")[2].lower() in {"entry.toml", "entry.toml.txt"}


@dataclass(frozen=True)
class Entry:
    files: Mapping[str, bytes]  # by POSIX path relative to the entry's folder
    main: str = "controller.py"  # the file that defines `Controller`, or a program's entry.toml
    folder: Path | None = None  # where the files already lie, so that a debugger finds them
    class_name: str = ""  # the class of `main` that its author chose to drive, if any

    @property
    def is_program(self) -> bool:
        return is_manifest(self.main)

    @property
    def choice(self) -> str:
        """The chosen class with its file, as `read_upload` takes it."""
        return self.class_name and f"{self.main}:{self.class_name}"

    @property
    def modules(self) -> list[str]:
        return [path for path in self.files if path.endswith(".py")]

    def write_to(self, folder: Path) -> None:
        for path, data in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
