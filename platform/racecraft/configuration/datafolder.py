"""The folder that holds all that a site stores. Looking at it creates nothing."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from simulation.errors import BadInput


def sync_to_disk(path: Path) -> None:
    """A file's content, or a folder's list of names."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def from_environment(cls) -> "DataFolder":
        return cls.at(None)

    @classmethod
    def at(cls, path: Path | None) -> "DataFolder":
        return cls(Path(path or os.environ.get("RACECRAFT_DATA") or "data").expanduser().resolve())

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
    def first_start_marker(self) -> Path:
        """It exists once `up` has started here. Other commands may have made the database."""
        return self.path / "started"

    @property
    def mark(self) -> Path:
        """It exists once this folder's site is on PostgreSQL, and tells which once that has run."""
        return self.path / "site-mark"

    @property
    def _key_file(self) -> Path:
        return self.path / "secret-key"

    def secret_key(self) -> str:
        """Empty until the folder is prepared, and Django signs nothing with an empty key."""
        return self._key_file.read_text().strip() if self._key_file.exists() else ""

    def replace_secret_key(self, key: str) -> None:
        self._key_file.write_text(key)
        sync_to_disk(self._key_file)

    def require_own_database(self) -> None:
        """Call before using SQLite. What a move left there looks like the site, but is not."""
        if self.mark.exists():
            raise BadInput(
                f"The data folder {self.path} belongs to a site on PostgreSQL. Set DATABASE_URL. "
                f"To use SQLite there, without what PostgreSQL holds, delete its {self.mark.name}."
            )

    def is_private(self) -> bool:
        return not self.path.stat().st_mode & 0o077

    def prepare(self) -> None:
        """Create whatever is missing. Several processes may do this at once."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self.changing():
                # A folder with other things in it may be a home or a checkout: leave its mode.
                if not any(self.path.iterdir()):
                    self.path.chmod(0o700)
                tempfile.TemporaryFile(dir=self.path).close()
                self.queue.mkdir(mode=0o700, exist_ok=True)
                if not self.database.exists():
                    self.database.touch(mode=0o600)
                if not self.secret_key():
                    self._key_file.touch(mode=0o600)
                    self._key_file.write_text(secrets.token_urlsafe(50))
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else error.strerror
            raise BadInput(
                f"Cannot write to the data folder {self.path}: {cause}. Choose another with --data."
            ) from error

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wait for, and keep out, any other process that is preparing or migrating the folder."""
        folder = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    @contextmanager
    def serving(self, role: str = "up") -> Iterator[None]:
        """`web` and `worker` may share a folder, and any other role has it alone. The lock goes
        with the process, however that ends."""
        alone = role not in ("web", "worker")
        with (self.path / "up.lock").open("a+") as lock:
            try:
                fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            except BlockingIOError:
                lock.seek(0)
                process, _, command = lock.read().partition(" ")
                raise BadInput(
                    f"The data folder {self.path} is in use by another `racecraft {command}` "
                    f"(process {process}). Stop it, or choose another folder with --data."
                ) from None
            lock.truncate(0)
            lock.write(f"{os.getpid()} {role}")
            lock.flush()
            yield
