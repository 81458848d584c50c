"""Which class of a loaded module drives."""

import inspect
import re
from types import ModuleType

from simulation.seats.conventions import driver_methods

_NAMED_AS_A_PART = re.compile(r"^(_|Abstract|Base[A-Z_]|Base$)|(Base|Mixin|Interface)$")


def drivers_in(module: ModuleType) -> list[str]:
    """Its own classes with a convention's method, without those that only serve as their bases."""
    own = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type)
        and (value.__module__, value.__name__) == (module.__name__, name)
        and any(hasattr(value, method) for method in driver_methods())
    }
    bases = {base for value in own.values() for base in value.__mro__[1:]}
    whole = [
        name
        for name, value in own.items()
        if not inspect.isabstract(value)
        and not getattr(value, "_is_protocol", False)
        and not (value in bases and _is_incomplete(value))
    ]
    return [name for name in whole if not _needs_arguments(own[name])] or whole


def _is_incomplete(base: type) -> bool:
    codes = [method.__code__ for method in vars(base).values() if inspect.isfunction(method)]
    return bool(_NAMED_AS_A_PART.search(base.__name__)) or any(
        "NotImplementedError" in code.co_names for code in codes
    )


def _needs_arguments(driver: type) -> bool:
    try:
        inspect.signature(driver).bind()
    except ValueError:
        pass  # compiled code need not have a signature
    except TypeError:
        return True
    return False
