"""Numba as our kernels use it: exact arithmetic, no allocation, and a disk cache."""

from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

from simulation.kernel_cache import kept_on_disk

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "boundscheck": None,
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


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


def without_dispatch(compiled: F, *example_arguments: Any) -> F:
    """A kernel's machine code for arguments of exactly these types, which are then not checked.
    Working out the types of a call takes longer than a tick of physics."""
    signature = tuple(numba.typeof(argument) for argument in example_arguments)
    return cast(F, cast(Any, compiled).compile(signature))
