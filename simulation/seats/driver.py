"""Loads and calls a controller. It runs where the controller does, the same for every seat."""

import importlib.util
import inspect
import json
import random
import sys
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

import numpy as np

from simulation.seats import libraries
from simulation.seats.base import Briefing
from simulation.seats.codec import action_writer, observation_reader
from simulation.seats.wire import is_plain

MAX_DECLARED_BYTES = 2**15


class Unfit(Exception):
    """The entry ran, but is not a controller."""


class EntryFinder:
    """Finds an entry's own top-level modules before any other of the same name."""

    def __init__(self, folder: Path, paths: Iterable[str], main: str) -> None:
        self._folder = str(folder)
        self.names: set[str] = set()
        for path in map(PurePosixPath, paths):
            name = path.parts[0].removesuffix(".py")
            is_module = path.parts in {(f"{name}.py",), (name, "__init__.py")}
            # A folder of scripts that is called `random` is not meant to replace the module.
            if is_module or (path.suffix == ".py" and name not in sys.stdlib_module_names):
                self.names.add(name)
        self.names -= {*sys.builtin_module_names, "__main__", "numpy"}
        # A main file called random.py still means the library when it says `import random`.
        if (stem := main.removesuffix(".py")) in sys.stdlib_module_names:
            self.names.discard(stem)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folder]) if name in self.names else None

    def evict_namesakes(self) -> dict[str, ModuleType]:
        if not any(name in sys.modules for name in self.names):
            return {}  # without touching every name, which in a fresh fork copies their pages
        loaded = [name for name in sys.modules if name.partition(".")[0] in self.names]
        return {name: sys.modules.pop(name) for name in loaded}


class Driver:
    """Whatever the controller raises passes through, for `diagnosis.diagnose` to explain."""

    def __init__(self, briefing: Briefing, observation: memoryview, action: memoryview) -> None:
        self._briefing = briefing
        self.observe = observation_reader(briefing.sensors, observation)
        self.submit = action_writer(briefing.controls, action)
        self.act: Callable[[dict[str, Any]], Any] = lambda obs: {}
        self._controller: Any = None

    def load(self, main: Path) -> dict[str, Any]:
        """Run the main file and make its controller. Gives what that declares, as JSON."""
        random.seed(self._briefing.seed)
        np.random.seed(self._briefing.seed)
        libraries.seed(self._briefing.seed)
        module = _run(main)
        if not callable(getattr(module, "Controller", None)):
            raise Unfit(f"{main.name} defines no class named Controller{_near_miss(module)}")
        try:
            self._controller = module.Controller()
        except TypeError:  # only now, because a class's signature takes milliseconds to find
            _check_call(main, module.Controller, "__init__")
            raise
        _check_call(main, getattr(self._controller, "act", None), "act", "obs")
        if hasattr(self._controller, "reset"):
            _check_call(main, self._controller.reset, "reset", "info")
        self.act = self._controller.act
        return {
            name: _as_json(name, value)
            for name in self._briefing.declarations
            if (value := getattr(self._controller, name, None)) is not None
        }

    def reset(self, info: dict[str, Any]) -> None:
        libraries.seed(self._briefing.seed)  # trusted controllers share the libraries
        if hasattr(self._controller, "reset"):
            self._controller.reset(info)
        self.act = self._controller.act

    def tick(self) -> None:
        """Answer the observation in one buffer with an action in the other."""
        self.submit(self.act(self.observe()))


def _run(main: Path) -> ModuleType:
    is_taken = main.stem in sys.modules or main.stem in sys.stdlib_module_names
    name = main.stem if main.stem.isidentifier() and not is_taken else "controller"
    loader = SourceFileLoader(name, str(main))
    spec = ModuleSpec(name, loader, origin=str(main))
    spec.has_location = True
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Compiled afresh: a cached copy can be stale after an edit within the same second.
    exec(compile(main.read_bytes(), main, "exec", dont_inherit=True), vars(module))
    return module


def _near_miss(module: ModuleType) -> str:
    for name, value in vars(module).items():
        if isinstance(value, type) and hasattr(value, "act"):
            return f"; rename the class {name}"
    return ""


def _check_call(main: Path, method: Any, name: str, *parameters: str) -> None:
    """A call that does not fit would fail in our frame, with no line of the entrant's to show."""
    try:
        inspect.signature(method, follow_wrapped=False).bind(*parameters)
    except ValueError:
        pass  # compiled code need not have a signature
    except TypeError:
        lines = list(enumerate(main.read_bytes().splitlines(), 1))
        start = next((number for number, line in lines if b"class Controller" in line), 1)
        line = next((at for at, text in lines[start:] if f"def {name}(".encode() in text), start)
        wanted = f"{name}({', '.join(['self', *parameters])})"
        raise Unfit(f"Controller has no method {wanted} ({main.name}, line {line})") from None


def _as_json(name: str, value: Any) -> Any:
    def plain(value: Any) -> Any:
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else list(value)

    try:
        text = json.dumps(value, default=plain)
    except (TypeError, ValueError):
        text = "NaN"
    if len(text) > MAX_DECLARED_BYTES or not is_plain(json.loads(text)):
        raise Unfit(f"Controller.{name} must be finite numbers or text, or a short list of them")
    return json.loads(text)
