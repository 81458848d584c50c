"""What drivers take for granted beside f1tenth_gym, which installs Numba and NumPy 1."""

import math
import sys
from collections.abc import Callable
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import numpy as np

_GONE_FROM_NUMPY = {
    "float": float,
    "int": int,
    "float_": np.float64,
    "Inf": np.inf,
    "Infinity": np.inf,
    "infty": np.inf,
    "NaN": np.nan,
    "NAN": np.nan,
    "math": math,
    "product": np.prod,
    "trapz": np.trapezoid,
}


def provide() -> None:
    for name, value in _GONE_FROM_NUMPY.items():
        vars(np).setdefault(name, value)
    if "numba" not in sys.modules and not find_spec("numba"):
        numba = sys.modules["numba"] = ModuleType("numba")
        vars(numba).update(jit=_uncompiled, njit=_uncompiled, prange=range)


def _uncompiled(function: Any = None, **options: Any) -> Callable[..., Any]:
    """Serves bare, and called with a signature or options."""
    return function if callable(function) else _uncompiled
