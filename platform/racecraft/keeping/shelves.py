"""A site's files in bulk, in a folder or in a bucket. Every failure is an `OSError`.

A storage's `save` picks its own names, and waits for the disk after each file.
"""

import io
import os
import shutil
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar, cast

from racecraft.configuration import backends
from racecraft.configuration.datafolder import DataFolder
from racecraft.keeping.contents import StoredFile, exhaust, is_safe_name

T = TypeVar("T")
R = TypeVar("R")

AT_ONCE = 8  # requests to a bucket


class Shelf(ABC):
    @abstractmethod
    def listing(self) -> Iterator[tuple[str, int, float]]:
        """Each file's name, size and time of writing."""

    @abstractmethod
    def put_all(self, files: Iterable[StoredFile]) -> None:
        """Over any of the same name. They are all on disk when it returns."""

    @abstractmethod
    def delete_all(self, names: Iterable[str]) -> None: ...

    @abstractmethod
    def _open(self, name: str) -> IO[bytes]: ...

    def _each(self, action: Callable[[T], R], things: Iterable[T]) -> Iterator[R]:
        return map(action, things)

    def has(self, name: str) -> bool:
        return any(True for _ in self.get_all([name], missing=[]))

    def get_all(self, names: Iterable[str], missing: list[str]) -> Iterator[StoredFile]:
        def get(name: str) -> tuple[str, IO[bytes] | None]:
            try:
                return name, self._open(name) if is_safe_name(name) else None
            except FileNotFoundError:
                return name, None

        for name, content in self._each(get, names):
            if content is None:
                missing.append(name)
                continue
            with content:
                size = content.seek(0, io.SEEK_END)
                content.seek(0)
                yield StoredFile(name, size, content)


class Folder(Shelf):
    def __init__(self, path: Path) -> None:
        self._root = str(path)

    def __str__(self) -> str:
        return self._root

    def listing(self, below: str = "") -> Iterator[tuple[str, int, float]]:
        with suppress(FileNotFoundError), os.scandir(f"{self._root}/{below}") as entries:
            for entry in entries:
                if entry.name == "lost+found":
                    continue
                if entry.is_dir():
                    yield from self.listing(f"{below}{entry.name}/")
                    continue
                with suppress(FileNotFoundError):
                    status = entry.stat()
                    yield below + entry.name, status.st_size, status.st_mtime

    def put_all(self, files: Iterable[StoredFile]) -> None:
        for file in files:
            try:
                copy = self._create(file.name)
            except FileNotFoundError:
                self._make_folder(Path(self._root, file.name).parent)
                copy = self._create(file.name)
            with copy:
                shutil.copyfileobj(file.content, copy)
        os.sync()

    def delete_all(self, names: Iterable[str]) -> None:
        for name in names:
            with suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError):
                Path(self._root, name).unlink()

    def _open(self, name: str) -> IO[bytes]:
        return io.FileIO(f"{self._root}/{name}")

    def _create(self, name: str) -> IO[bytes]:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        return os.fdopen(os.open(f"{self._root}/{name}", flags, 0o600), "wb")

    def _make_folder(self, path: Path) -> None:
        if not path.parent.exists():
            self._make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)


class Bucket(Shelf):
    def __init__(self) -> None:
        from django.core.files.storage import storages

        self._storage = cast(Any, storages["default"])
        self._client = self._storage.connection.meta.client
        self._prefix = f"{self._storage.location}/".lstrip("/")

    def __str__(self) -> str:
        return backends.bucket_url()

    def listing(self) -> Iterator[tuple[str, int, float]]:
        from racecraft.backends.bucket import as_os_errors

        with as_os_errors():
            for found in self._storage.bucket.objects.filter(Prefix=self._prefix):
                if not found.key.endswith("/"):  # which a console makes to stand for a folder
                    name = found.key.removeprefix(self._prefix)
                    yield name, found.size, found.last_modified.timestamp()

    def put_all(self, files: Iterable[StoredFile]) -> None:
        from racecraft.backends.bucket import IN_MEMORY_BYTES, as_os_errors

        def copied(file: StoredFile) -> StoredFile:
            copy = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 (`put` closes it)
            shutil.copyfileobj(file.content, copy)
            copy.seek(0)
            return StoredFile(file.name, file.size, copy)

        def put(file: StoredFile) -> None:
            with file.content, as_os_errors():
                bucket, key = self._storage.bucket_name, self._prefix + file.name
                self._client.put_object(Bucket=bucket, Key=key, Body=file.content)

        exhaust(self._each(put, map(copied, files)))

    def delete_all(self, names: Iterable[str]) -> None:
        exhaust(self._each(self._storage.delete, names))

    def _open(self, name: str) -> IO[bytes]:
        file: IO[bytes] = self._storage.open(name)
        return file

    def _each(self, action: Callable[[T], R], things: Iterable[T]) -> Iterator[R]:
        """`Executor.map` would take in all the things first."""
        with ThreadPoolExecutor(AT_ONCE) as pool:
            pending: deque[Future[R]] = deque()
            for thing in things:
                pending.append(pool.submit(action, thing))
                if len(pending) > AT_ONCE:
                    yield pending.popleft().result()
            yield from (each.result() for each in pending)


def shelf_of(folder: DataFolder) -> Shelf:
    return Bucket() if backends.bucket_url() else Folder(backends.files_folder(folder))
