"""Registers the environments with Gymnasium, without being the one to import it."""

import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import simulation


def register_when_imported() -> None:
    if "gymnasium" in sys.modules:
        _register(sys.modules["gymnasium"])
    else:
        # `gymnasium.make("racecraft:...")` imports us, which does nothing the second time.
        sys.meta_path.insert(0, _Lookout())


def environment_ids() -> dict[str, str]:
    """The discipline of each."""
    (folder,) = simulation.__path__
    return {
        f"{name.capitalize()}-v0": name
        for name in sorted(os.listdir(folder))  # noqa: PTH208 (pathlib is slow to import)
        if os.path.isfile(f"{folder}/{name}/learning.py")  # noqa: PTH113
        and os.path.isfile(f"{folder}/{name}/discipline.py")  # noqa: PTH113
    }


def _register(gymnasium: ModuleType) -> None:
    for name, discipline in environment_ids().items():
        gymnasium.register(
            name,
            entry_point="racecraft.environments.single:RacecraftEnv",
            vector_entry_point="racecraft.environments.vector:RacecraftVectorEnv",
            kwargs={"discipline": discipline},
        )


class _Lookout:
    """Finds Gymnasium as Python would, and registers with it once it has loaded."""

    _is_looking = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != "gymnasium" or self._is_looking:
            return None
        self._is_looking = True
        try:
            spec = find_spec(name)
        finally:
            self._is_looking = False
        if spec:
            loader: Any = spec.loader
            load = loader.exec_module

            def load_and_register(module: ModuleType) -> None:
                load(module)
                if module.__name__ == name and self in sys.meta_path:
                    sys.meta_path.remove(self)
                    _register(module)

            loader.exec_module = load_and_register
        return spec
