"""The libraries that a Python entry can import: what the sandbox grants, and the site lists.

An optional library is loaded before the confinement begins, since it reads system files and other
shared libraries as it starts. It gets a fork server of its own, so other entries pay nothing.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


@dataclass(frozen=True)
class Library:
    module: str
    title: str
    is_optional: bool = True  # else every entry has it loaded
    extra: str = ""  # of Racecraft, which installs it
    parts: tuple[str, ...] = ()  # modules of it that load shared libraries, or take long
    model_suffixes: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    seeder: str = ""  # the function that seeds its random numbers


LIBRARIES = {
    library.module: library
    for library in (
        Library("numpy", "NumPy", is_optional=False),
        Library("scipy", "SciPy", parts=("scipy.linalg", "scipy.ndimage", "scipy.signal")),
        Library(
            "onnxruntime",
            "onnxruntime",
            extra="onnx",
            model_suffixes=(".onnx", ".ort"),
            environment={
                "ORT_DISABLE_TELEMETRY": "1",
                # A pool of one is the calling thread alone.
                "ORT_INTRA_OP_NUM_THREADS": "1",
                "ORT_INTER_OP_NUM_THREADS": "1",
            },
            seeder="set_seed",
        ),
    )
}

# NumPy reads these as it loads, and they change the last bits of a matrix product.
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
_CHOICE_OF_KERNELS = {
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "NPY_DISABLE_CPU_FEATURES",
    "NPY_ENABLE_CPU_FEATURES",
}

_loaded: dict[str, ModuleType] = {}


def numpy_environment() -> dict[str, str]:
    """With these variables, NumPy computes the same in the sandbox as outside it."""
    chosen = {name: os.environ[name] for name in os.environ.keys() & _CHOICE_OF_KERNELS}
    return chosen | dict.fromkeys(_ONE_THREAD, "1")


@cache
def installed() -> dict[str, Path]:
    """The folder of each library that this Python has. Nothing is imported to find it."""
    specs = {name: find_spec(name) for name in LIBRARIES}
    return {name: Path(spec.origin).parent for name, spec in specs.items() if spec and spec.origin}


def import_roots() -> list[Path]:
    return [folder.parent for folder in installed().values()]


@cache
def versions() -> dict[str, str]:
    """Of Python and the installed libraries, by title."""
    # Imported here to keep them out of the fork server.
    from importlib.metadata import packages_distributions, version
    from platform import python_version

    owners = packages_distributions()  # onnxruntime also comes as onnxruntime-gpu and the like
    found = {LIBRARIES[name].title: version(owners[name][0]) for name in installed()}
    return {"Python": python_version(), **found}


def wanted_by(files: Mapping[str, bytes]) -> tuple[str, ...]:
    """The installed optional libraries that an entry's code names, or whose models it holds."""

    def is_wanted(library: Library) -> bool:
        return any(
            path.lower().endswith(library.model_suffixes)
            or (path.lower().endswith(".py") and library.module.encode() in data)
            for path, data in files.items()
        )

    return tuple(
        name for name in installed() if LIBRARIES[name].is_optional and is_wanted(LIBRARIES[name])
    )


def load(names: Iterable[str]) -> None:
    for name in names:
        for variable, value in LIBRARIES[name].environment.items():
            os.environ.setdefault(variable, value)
        _loaded[name] = import_module(name)
        for part in LIBRARIES[name].parts:
            import_module(part)


def usable() -> dict[str, Path]:
    """The folders of those that a process forked from this one can use."""
    return {
        name: folder
        for name, folder in installed().items()
        if name in _loaded or not LIBRARIES[name].is_optional
    }


def seed(value: int) -> None:
    """Left alone, a model's random operators are seeded from the clock."""
    for name, module in _loaded.items():
        if seeder := LIBRARIES[name].seeder:
            getattr(module, seeder)(value)
