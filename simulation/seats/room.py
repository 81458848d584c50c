"""Gives each trusted controller the global state that it would have in a process of its own."""

import os
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from simulation.entry.model import Entry
from simulation.seats.driver import EntryFinder


class _Shared:
    """Process-wide state that is slow to swap, so it stays with whoever used it last."""

    def __init__(self, save: Callable[[], Any], restore: Callable[[Any], None]) -> None:
        self._save = save
        self._restore = restore
        self.holder: object = None  # None is the host program
        self._saved: dict[object, Any] = {}

    def hand_to(self, holder: object) -> None:
        self._saved[self.holder] = self._save()
        if holder in self._saved:
            self._restore(self._saved.pop(holder))
        self.holder = holder

    def forget(self, holder: object) -> None:
        if self.holder is holder:
            self.hand_to(None)
        self._saved.pop(holder, None)


def _restore_generators(states: tuple[Any, Any]) -> None:
    random.setstate(states[0])
    np.random.set_state(states[1])


class _Diversion:
    """Sends descriptor 1 to standard error while any room is in use, for what bypasses
    `sys.stdout`: compiled code, threads and child processes."""

    def __init__(self) -> None:
        self._original: int | None = None

    def begin(self) -> None:
        if self._original is None:
            sys.stdout.flush()
            self._original = os.dup(1)
            os.dup2(2, 1)

    def end(self) -> None:
        if self._original is not None:
            sys.stdout.flush()
            os.dup2(self._original, 1)
            os.close(self._original)
            self._original = None


_diversion = _Diversion()
_directory = _Shared(os.getcwd, os.chdir)
_generators = _Shared(lambda: (random.getstate(), np.random.get_state()), _restore_generators)


def return_to_host() -> None:
    """For a program whose own code runs between ticks: give it back what rooms keep for speed."""
    _diversion.end()
    for shared in (_directory, _generators):
        if shared.holder is not None:
            shared.hand_to(None)


class Room:
    """While entered, imports, the working directory, the global random generators and standard
    output are the controller's. One thread at a time may use rooms."""

    def __init__(self, entry: Entry, folder: Path, output: Any) -> None:
        self._folder = folder
        self._output = output
        self._finder = EntryFinder(folder, entry.files, entry.main)
        self._path = [str(folder), *sys.path]
        self._modules: dict[str, ModuleType] = {}
        sources = [data for path, data in entry.files.items() if ".py" in path.lower()]
        # Swapping the generators takes longer than a tick, and most controllers never draw.
        self._draws = any(re.search(rb"rand|statistics|scipy", data) for data in sources)

        _generators.hand_to(self)
        _directory.hand_to(self)
        os.chdir(folder)
        self._namesakes = self._finder.evict_namesakes()
        sys.modules.update(self._namesakes)
        self._seen = set(sys.modules)
        self._count = 0

    def __enter__(self) -> None:
        _diversion.begin()
        if _directory.holder is not self:
            _directory.hand_to(self)
        if self._draws and _generators.holder is not self:
            _generators.hand_to(self)
        self._host = sys.stdout, sys.stderr, sys.path, sys.dont_write_bytecode
        sys.stdout = sys.stderr = self._output
        sys.path, sys.dont_write_bytecode = self._path, True
        sys.meta_path.insert(0, self._finder)
        modules = sys.modules
        for name in self._namesakes:
            modules.pop(name, None)
        modules.update(self._modules)
        self._count = len(modules) + len(sys.path_importer_cache)

    def __exit__(self, *exception: object) -> None:
        modules = sys.modules
        if len(modules) + len(sys.path_importer_cache) != self._count:
            self._adopt_new_modules()
            self._forget_finders()
        for name in self._modules:
            modules.pop(name, None)
        modules.update(self._namesakes)
        sys.meta_path.remove(self._finder)
        self._path = sys.path
        sys.stdout, sys.stderr, sys.path, sys.dont_write_bytecode = self._host

    def _adopt_new_modules(self) -> None:
        for name in sys.modules.keys() - (self._seen - self._namesakes.keys()):
            module = sys.modules[name]
            file = Path(getattr(module, "__file__", None) or "")
            # Libraries are shared, even from a virtual environment inside the entry's folder.
            is_inside = file.is_relative_to(self._folder) and "site-packages" not in file.parts
            if is_inside or name.partition(".")[0] in self._finder.names:
                self._modules[name] = module
            else:
                self._seen.add(name)

    def vacate(self) -> None:
        _diversion.end()
        _directory.forget(self)
        _generators.forget(self)

    def _forget_finders(self) -> None:
        """After `sys.path.append("lib")`, another controller must not find this one's lib."""
        for path in list(sys.path_importer_cache):
            if not Path(path).is_absolute() or Path(path).is_relative_to(self._folder):
                del sys.path_importer_cache[path]
