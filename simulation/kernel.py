"""Numba as our kernels use it: exact arithmetic, and a disk cache that is never stale."""

import hashlib
import os
import re
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from pickle import UnpicklingError
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.core.registry import CPUDispatcher
from numba.extending import is_jitted

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "boundscheck": None,
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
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

    def _load_index(self) -> dict[Any, str]:
        with suppress(*_UNREADABLE):
            return super()._load_index()
        return {}

    def _load_data(self, name: str) -> Any:
        with suppress(*_UNREADABLE):
            return super()._load_data(name)
        return None


def kernel(function: F) -> F:
    """`@kernel` compiles a function that allocates nothing; its caller supplies every array.

    There is no fast-math, so every processor gives the same bits. Without Numba's runtime, arrays
    pass between kernels with no reference counting, which would cost more than the arithmetic.
    """
    return _compiled(function, nogil=False)


def parallel_kernel(function: F) -> F:
    """A kernel that lets other Python threads run meanwhile."""
    return _compiled(function, nogil=True)


def _compiled(function: F, *, nogil: bool) -> F:
    if numba.config.DISABLE_JIT:
        return function
    return cast(F, kept_on_disk(_Kernel(function, targetoptions=_OPTIONS | {"nogil": nogil})))


class _Kernel(CPUDispatcher):
    @cached_property
    def _numba_type_(self) -> Any:
        """What other kernels call: a copy with no entrance from Python. Most kernels never need
        one, and it would be a fifth of the time that compiling takes."""
        own = self.py_func
        copy = FunctionType(own.__code__, own.__globals__, None, own.__defaults__, own.__closure__)
        copy.__qualname__ = f"{own.__qualname__}.inlined"  # for cache files of its own
        self._inlined = CPUDispatcher(copy, targetoptions=_OPTIONS | {"no_cpython_wrapper": True})
        return kept_on_disk(self._inlined)._numba_type_


def kept_on_disk(jitted: F) -> F:
    """Caches a Numba function in the first folder that it can. With none, it still runs."""
    users_locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = _LOCATORS
    try:
        if is_jitted(jitted):  # not with NUMBA_DISABLE_JIT
            with suppress(RuntimeError):
                cast(Any, jitted).enable_caching()
                cast(Any, jitted)._cache._cache_file.__class__ = _CacheFiles
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = users_locators
    return jitted


def without_dispatch(compiled: F, *example_arguments: Any) -> F:
    """A kernel's machine code for arguments of exactly these types, which are then not checked.
    Working out the types of a call takes longer than a tick of physics."""
    signature = tuple(numba.typeof(argument) for argument in example_arguments)
    return cast(F, cast(Any, compiled).compile(signature))
