"""A policy: one source that is compiled for training, and is the entry as it stands.

    PARAMETERS = {"gain": 2.0}                  # numbers, and lists of them
    RANGES = {"gain": (0, 5)}                   # what an optimizer of real vectors may change
    def begin(info): return {"ticks": 0.0}      # its memory at the start; not compiled
    def policy(parameters, memory, obs, action): ...
    class Controller: ...                       # calls those two

The four arguments are dicts in a match. In training they are records with the same keys.
"""

import hashlib
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Protocol

import numba
import numpy as np
from numba.core.errors import NumbaError

from simulation.discipline import Discipline, Json
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.kernel_cache import kept_on_disk
from simulation.pinning import machine_code
from simulation.records import Records
from simulation.training.source import joined, with_parameters
from simulation.training.space import Named, Space, Vector, by_name, flattened

_MISSING_KEY = re.compile(r"Field ('.*?') was not found in record with fields \((.*?),?\)")


class Family(Protocol):
    """Controllers that differ only in their parameters."""

    def entry(self, parameters: Vector, command: str = "") -> Entry: ...


@dataclass(frozen=True, eq=False)
class Player:
    family: Family
    parameters: Vector


class Policy:
    def __init__(self, source: str, path: Path, *, is_shipped: bool, room: int = 0) -> None:
        """`room` lets the last parameter be a list of any length up to so many items. The
        compiled policy sees it filled up with zeros, so it must not ask for its length."""
        self.source, self._path, self._is_shipped = source, path, is_shipped
        self._module = self._run("racecraft_policy")
        self.parameters: Named = self._module.PARAMETERS
        self._refuse_unless_numbers(self.parameters, "PARAMETERS")
        shapes = {name: np.shape(value) for name, value in self.parameters.items()}
        if room:
            last = list(shapes)[-1]
            shapes[last] = (room, *shapes[last][1:])
        self.layout = np.dtype([(name, "f8", shape) for name, shape in shapes.items()])
        self._compiled: dict[tuple[np.dtype, ...], int] = {}

    @classmethod
    def of_sample(cls, discipline: Discipline, name: str, room: int = 0) -> "Policy":
        source, path = joined(discipline.sample(name)), discipline.folder / "samples" / f"{name}.py"
        return cls(source, path, is_shipped=True, room=room)

    @property
    def player(self) -> Player:
        """With the parameters that its source has."""
        return Player(self, flattened(self.parameters))

    def space(self, start: Named | None = None) -> Space:
        """Its `RANGES`, from its own parameters or with some of them replaced by `start`."""
        return Space.of({**self.parameters, **(start or {})}, getattr(self._module, "RANGES", {}))

    def entry(self, parameters: Vector, command: str = "") -> Entry:
        values = by_name(parameters, self.parameters)
        source = with_parameters(self.source, values, self.parameters, command)
        return Entry({"controller.py": source.encode()})

    def declared(self, discipline: Discipline) -> Json:
        controller = self._module.Controller()
        found = {name: getattr(controller, name, None) for name in discipline.declarations}
        return {name: np.asarray(each).tolist() for name, each in found.items() if each is not None}

    def first_memory(self, info: Json) -> Records:
        """Single numbers are all floats, since an integer field would silently drop a fraction."""
        given: Mapping[str, Any] = getattr(self._module, "begin", lambda info: {})(info)
        self._refuse_unless_numbers(given, "what begin returns")
        fields: list[Any] = [
            (name, value.dtype if np.ndim(value) else "f8", np.shape(value))
            for name, value in ((name, np.asarray(given[name])) for name in given)
        ]
        memory = np.zeros(1, np.dtype(fields or [("", "f8")], align=True))
        for name, value in given.items():
            memory[name] = value
        return memory

    def _refuse_unless_numbers(self, named: Any, what: str) -> None:
        must = f"{self._path.name}: {what} must be a dict of numbers and arrays"
        if not isinstance(named, Mapping):
            raise BadInput(f"{must}.")
        for name, value in named.items():
            with suppress(ValueError):
                if isinstance(name, str) and np.asarray(value).dtype.kind not in "OSU":
                    continue
            raise BadInput(f"{must}, for Numba to compile policy. See {name!r}.")

    def machine_code(self, memory: np.dtype, sensors: np.dtype, action: np.dtype) -> int:
        layouts = self.layout, memory, sensors, action
        if layouts not in self._compiled:
            self._compiled[layouts] = self._compile(layouts)
        return self._compiled[layouts]

    def _compile(self, layouts: tuple[np.dtype, ...]) -> int:
        # Numba names machine code, and its files on disk, after the module and the function. With
        # a name for each source and layout, neither is ever taken for another.
        digest = hashlib.sha256(repr((self.source, layouts)).encode()).hexdigest()[:16]
        module = self._run(f"policy_{digest}")
        options = {"forceinline": True, "boundscheck": not self._is_shipped}
        for name, value in list(vars(module).items()):
            if isinstance(value, FunctionType) and value.__module__ == module.__name__:
                value.__qualname__ = f"{name}_{digest}"
                is_kept = self._is_shipped and name == "policy"
                jitted = numba.njit(value, **options)
                setattr(module, name, kept_on_disk(jitted) if is_kept else jitted)
        arguments = tuple(map(numba.from_dtype, layouts))
        try:
            module.policy.compile(numba.void(*arguments))
        except (NumbaError, TypeError, KeyError) as error:
            raise BadInput(f"{self._path.name}: {_why_not_compiled(error)}") from error
        return machine_code(module.policy, arguments, numba.void)

    def _run(self, name: str) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)  # where Numba and dataclasses look for it
        exec(compile(self.source, self._path, "exec", dont_inherit=True), vars(module))
        return module


def _why_not_compiled(error: Exception) -> str:
    if missing := _MISSING_KEY.search(str(error)):
        return f"its policy needs {missing[1]}, but under these rules it has only {missing[2]}."
    return f"Numba cannot compile policy.\n{error}"
