"""Numba's disk cache, made never to be stale, damaged or mixed up."""

import hashlib
import os
import re
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.core.runtime import rtsys
from numba.extending import is_jitted

F = TypeVar("F", bound=Callable[..., Any])

_UNREADABLE = (ImportError, AttributeError, EOFError, UnpicklingError)
_SOURCES = Path(__file__).parent.parent
_IMPORT = re.compile(rb"^from (simulation[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _imported_by(path: Path) -> list[Path]:
    found = []
    for module, names in _IMPORT.findall(path.read_bytes()):
        place = _SOURCES.joinpath(*module.decode().split("."))
        modules = [place, *(place / name for name in re.findall(r"\w+", names.decode()))]
        found += [file for each in modules if (file := each.with_suffix(".py")).is_file()]
    return found


@cache
def _sources_hash(path: Path) -> bytes:
    """Covers all that a kernel may call or take constants from: what its module imports."""
    reached = [path]
    for each in reached:
        reached += [new for new in dict.fromkeys(_imported_by(each)) if new not in reached]
    return hashlib.sha256(b"".join(each.read_bytes() for each in reached)).digest()


class _StampedByImports:
    # Numba looks only at a kernel's own file, so an edited callee would leave old physics cached.
    _py_file: str

    def get_source_stamp(self) -> bytes:
        return _sources_hash(Path(self._py_file))


class ChosenFolder(_StampedByImports, caching.UserProvidedCacheLocator): ...


class BesideSource(_StampedByImports, caching.InTreeCacheLocator): ...


class UserCache(_StampedByImports, caching.UserWideCacheLocator): ...


class TemporaryFolder(_StampedByImports, caching.UserWideCacheLocator):
    """For a read-only install and a user with no home to write to."""

    def get_cache_path(self) -> str:
        return str(_own_temporary_folder() / self.get_suitable_cache_subpath(self._py_file))


def _own_temporary_folder() -> Path:
    """Raises OSError if anybody else could have put something there: loading a cache runs it."""
    if not hasattr(os, "geteuid"):
        raise OSError("There is no telling whose a folder is.")
    # A site's worker has a TMPDIR of its own, which goes when it ends.
    lasting = os.environ.get("RACECRAFT_LASTING_TMPDIR") or tempfile.gettempdir()
    folder = Path(lasting, f"racecraft-kernels-{os.geteuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if (found.st_uid, found.st_mode & ~stat.S_ISGID) != (os.geteuid(), stat.S_IFDIR | 0o700):
        raise PermissionError(f"{folder} is not this user's alone.")
    return folder


_LOCATORS = ",".join(
    f"{__name__}.{cls.__name__}" for cls in (ChosenFolder, BesideSource, UserCache, TemporaryFolder)
)


class _CacheFiles(caching.IndexDataCacheFile):
    """What cannot be read is compiled again. Numba unpickles an index before it looks at its
    stamp, so one that names a class that has since moved would stop every start."""

    # Numba numbers its data files, and names one in the index before it writes it. So a process
    # that compiles beside another can be given old code, or that for other types of argument.
    def save(self, key: Any, data: Any) -> None:
        super().save(key, (self._source_stamp, key, data))

    def load(self, key: Any) -> Any:
        match super().load(key):
            case (self._source_stamp, saved_key, data) if saved_key == key:
                return data
        return None

    def _load_index(self) -> dict[Any, str]:
        with suppress(*_UNREADABLE):
            return super()._load_index()
        return {}

    def _load_data(self, name: str) -> Any:
        with suppress(*_UNREADABLE):
            return super()._load_data(name)
        return None


class _Cache(caching.FunctionCache):
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CacheFiles

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba's own would first import all that it can compile, and SciPy: a third of the time
        that a match takes to start. Finished code needs only its runtime."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)
        return None


def kept_on_disk(jitted: F) -> F:
    """Caches a Numba function in the first folder that it can. With none, it still runs."""
    users_locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = _LOCATORS
    try:
        if is_jitted(jitted):  # not with NUMBA_DISABLE_JIT
            with suppress(RuntimeError):
                cast(Any, jitted)._cache = _Cache(cast(Any, jitted).py_func)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = users_locators
    return jitted
