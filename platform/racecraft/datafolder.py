"""The folder that holds all that a site stores. Looking at it creates nothing."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from simulation.errors import BadInput

VARIABLE = "RACECRAFT_DATA"
DEFAULT = "data"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def from_environment(cls) -> "DataFolder":
        return cls(Path(os.environ.get(VARIABLE) or DEFAULT).resolve())

    @property
    def database(self) -> Path:
        return self.path / "racecraft.sqlite3"

    @property
    def files(self) -> Path:
        return self.path / "files"

    @property
    def queue(self) -> Path:
        return self.path / "queue"

    @property
    def secret_key_file(self) -> Path:
        return self.path / "secret-key"

    def secret_key(self) -> str:
        """Empty until the folder is prepared, and Django signs nothing with an empty key."""
        return self.secret_key_file.read_text().strip() if self.secret_key_file.exists() else ""

    def prepare(self) -> None:
        """Create whatever is missing. Several processes may do this at once."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.queue.mkdir(mode=0o700, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=self.path) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # A link appears whole, and never replaces a key that is in use.
                with suppress(FileExistsError):
                    os.link(draft.name, self.secret_key_file)
        except OSError as error:
            raise BadInput(
                f"Cannot write to the data folder {self.path}: {error.strerror}. "
                "Choose another with --data."
            ) from error
