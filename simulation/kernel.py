"""Numba as our kernels use it: exact arithmetic, and a disk cache that is never stale."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

F = TypeVar("F", bound=Callable[..., Any])

_ROOT = Path(__file__).parent


@cache
def _kernel_sources_hash(folder: Path) -> bytes:
    """Covers all that a kernel may call or take constants from: its folder and those above it."""
    folders = {folder, _ROOT, *(above for above in folder.parents if above.is_relative_to(_ROOT))}
    paths = sorted(path for each in folders for path in each.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()


class _StampedByAllKernels:
    # Numba looks only at a kernel's own file, so an edited callee would leave old physics cached.
    _py_file: str

    def get_source_stamp(self) -> bytes:
        return _kernel_sources_hash(Path(self._py_file).parent)


class ChosenFolder(_StampedByAllKernels, caching.UserProvidedCacheLocator): ...


class BesideSource(_StampedByAllKernels, caching.InTreeCacheLocator): ...


class UserCache(_StampedByAllKernels, caching.UserWideCacheLocator): ...


_LOCATORS = ",".join(
    f"{__name__}.{cls.__name__}" for cls in (ChosenFolder, BesideSource, UserCache)
)


def kernel(function: F) -> F:
    """`@kernel` compiles a function that allocates nothing; its caller supplies every array.

    There is no fast-math, so every processor gives the same bits. Without Numba's runtime, arrays
    pass between kernels with no reference counting, which would cost more than the arithmetic.
    """
    users_locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = _LOCATORS
    try:
        compile_ = numba.njit(cache=True, error_model="numpy", forceinline=True, _nrt=False)
        return cast(F, compile_(function))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = users_locators


def without_dispatch(compiled: F, *example_arguments: Any) -> F:
    """A kernel's machine code for arguments of exactly these types, which are then not checked.
    Working out the types of a call takes longer than a tick of physics."""
    signature = tuple(numba.typeof(argument) for argument in example_arguments)
    return cast(F, cast(Any, compiled).compile(signature))
