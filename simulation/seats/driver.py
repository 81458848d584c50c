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

from simulation.entry.drivers import driver_files
from simulation.seats import libraries
from simulation.seats.asking import METHODS, WEIGHTS, asking
from simulation.seats.base import Briefing, Undecided
from simulation.seats.classes import drivers_in
from simulation.seats.codec import action_writer, observation_reader
from simulation.seats.conventions import Act, conventions
from simulation.seats.wire import MAX_CHOICES, is_plain

MAX_DECLARED_BYTES = 2**15


class Unfit(Exception):
    """The entry ran, but is not a controller."""


class EntryFinder:
    """Finds an entry's own top-level modules before any other of the same name. They lie beside
    the main file, or in a folder on the way to it."""

    def __init__(self, folder: Path, paths: Iterable[str], main: str) -> None:
        roots = PurePosixPath(main).parents
        self._folders = [str(folder / root) for root in roots]
        self.names: set[str] = set()
        files = [PurePosixPath(path) for path in paths if path.endswith(".py")]
        for path in (f.relative_to(root) for root in roots for f in files if root in f.parents):
            name = path.parts[0].removesuffix(".py")
            is_module = path.parts in {(f"{name}.py",), (name, "__init__.py")}
            # A folder of scripts that is called `random` is not meant to replace the module.
            if is_module or name not in sys.stdlib_module_names:
                self.names.add(name)
        self.names -= {*sys.builtin_module_names, "__main__", "numpy"}
        # A main file called random.py still means the library when it says `import random`.
        if (stem := PurePosixPath(main).stem) in sys.stdlib_module_names:
            self.names.discard(stem)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._folders) if name in self.names else None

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
        self.act: Act = lambda obs: {}
        self._controller: Any = None  # a convention's driver is not one, and is never reset

    def load(self, folder: Path, main: str, modules: list[str], class_name: str) -> dict[str, Any]:
        """Run the main file and make its controller. Gives what that declares, as JSON."""
        random.seed(self._briefing.seed)
        np.random.seed(self._briefing.seed)
        libraries.seed(self._briefing.seed)
        if convention := conventions().get(self._briefing.discipline):
            convention.prepare()
        file, name, chosen = self._find_class(folder, main, modules, class_name)
        if adapt := self._adapter(file, name, chosen):
            self.act = adapt(_construct(file, name, chosen))
            return {}
        self._controller = _construct(file, name, chosen)
        needed = METHODS if self._briefing.learning == WEIGHTS else {"act": ("obs",)}
        for method, parameters in needed.items():
            _check_call(file, name, getattr(self._controller, method, None), method, *parameters)
        if hasattr(self._controller, "reset"):
            _check_call(file, name, self._controller.reset, "reset", "info")
        self._find_act()
        return {
            name: _as_json(name, value)
            for name in self._briefing.declarations
            if (value := getattr(self._controller, name, None)) is not None
        }

    def _find_class(
        self, folder: Path, main: str, modules: list[str], name: str
    ) -> tuple[Path, str, Any]:
        """The class that drives, with its file and its name."""
        module = _run(folder / main)
        named = getattr(module, name or "Controller", None)
        if callable(named) and (name or hasattr(named, "act")):
            return folder / main, name or "Controller", named
        files = driver_files({path: (folder / path).read_bytes() for path in modules})
        loaded = {main: module} | {path: _run(folder / path) for path in files if path != main}
        found = [(path, each) for path in loaded for each in drivers_in(loaded[path])]
        if len(found) == 1 and not name:
            path, name = found[0]
            return folder / path, name, getattr(loaded[path], name)
        if found:
            path, first = found[0]
            # Drivers of another discipline are refused before anybody is asked to choose.
            self._adapter(folder / path, first, getattr(loaded[path], first))
            choices = [each if len(loaded) == 1 else f"{path}:{each}" for path, each in found]
            raise Undecided(choices[:MAX_CHOICES], name)
        if callable(named):
            return folder / main, "Controller", named
        raise Unfit(f"{main} defines no class named {name or 'Controller'}{_near_miss(module)}")

    def _adapter(self, file: Path, name: str, chosen: Any) -> Callable[[Any], Act] | None:
        can_act = hasattr(chosen, "act")
        for discipline, convention in conventions().items():
            method = next((each for each in convention.methods if hasattr(chosen, each)), None)
            if not method or (can_act and name == "Controller"):
                continue
            if discipline == self._briefing.discipline:
                return convention.adapt
            if not can_act:
                raise Unfit(
                    f"{name} in {file.name} has {method}, so it is a driver for {discipline}; "
                    f"{self._briefing.discipline} needs a class Controller with act(self, obs)"
                )
        return None

    def reset(self, info: dict[str, Any]) -> None:
        libraries.seed(self._briefing.seed)  # trusted controllers share the libraries
        if hasattr(self._controller, "reset"):
            self._controller.reset(info)
            self._find_act()

    def _find_act(self) -> None:
        proposes = self._briefing.learning == WEIGHTS
        self.act = asking(self._controller) if proposes else self._controller.act

    def tick(self) -> None:
        """Answer the observation in one buffer with an action in the other."""
        self.submit(self.act(self.observe()))


def _construct(file: Path, name: str, chosen: Any) -> Any:
    try:
        return chosen()
    except TypeError:  # only now, because a class's signature takes milliseconds to find
        _check_call(file, name, chosen, "__init__")
        raise


def _run(main: Path) -> ModuleType:
    is_taken = main.stem in sys.modules or main.stem in sys.stdlib_module_names
    name = main.stem if main.stem.isidentifier() and not is_taken else "controller"
    loader = SourceFileLoader(name, str(main))
    spec = ModuleSpec(name, loader, origin=str(main))
    spec.has_location = True
    spec.submodule_search_locations = [str(main.parent)]  # for `from .helpers import ...`
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Compiled afresh: a cached copy can be stale after an edit within the same second.
    exec(compile(main.read_bytes(), main, "exec", dont_inherit=True), vars(module))
    return module


def _near_miss(module: ModuleType) -> str:
    for name, value in vars(module).items():
        if isinstance(value, type) and hasattr(value, "act"):
            return f"; rename the class {name}"
    return ""


def _check_call(main: Path, owner: str, method: Any, name: str, *parameters: str) -> None:
    """A call that does not fit would fail in our frame, with no line of the entrant's to show."""
    try:
        inspect.signature(method, follow_wrapped=False).bind(*parameters)
    except ValueError:
        pass  # compiled code need not have a signature
    except TypeError:
        lines = list(enumerate(main.read_bytes().splitlines(), 1))
        start = next((number for number, line in lines if f"class {owner}".encode() in line), 1)
        line = next((at for at, text in lines[start:] if f"def {name}(".encode() in text), start)
        wanted = f"{name}({', '.join(['self', *parameters])})"
        fault = f"has no method {wanted}"
        if name in METHODS:
            fault += f", and a learner of weights needs {', '.join(METHODS)}"
        if name == "__init__":
            fault = "is made with no arguments, so give those of __init__ default values"
        raise Unfit(f"{owner} {fault} ({main.name}, line {line})") from None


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
