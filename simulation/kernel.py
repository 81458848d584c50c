"""Numba as our kernels use it: exact arithmetic, and a disk cache that is never stale."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

F = TypeVar("F", bound=Callable[..., Any])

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


_LOCATORS = ",".join(
    f"{__name__}.{cls.__name__}" for cls in (ChosenFolder, BesideSource, UserCache)
)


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
    users_locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = _LOCATORS
    try:
        compile_ = numba.njit(
            cache=True, error_model="numpy", forceinline=True, nogil=nogil, _nrt=False
        )
        return cast(F, compile_(function))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = users_locators


def without_dispatch(compiled: F, *example_arguments: Any) -> F:
    """A kernel's machine code for arguments of exactly these types, which are then not checked.
    Working out the types of a call takes longer than a tick of physics."""
    signature = tuple(numba.typeof(argument) for argument in example_arguments)
    return cast(F, cast(Any, compiled).compile(signature))
