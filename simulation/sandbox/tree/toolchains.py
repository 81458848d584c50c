"""The host's compilers and runtimes, as a tree sees them."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

_PREFIXES = ("/usr/local", "/usr", "/")
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "share")
# Debian and Red Hat keep parts of the loader, the JDK and the commands' names here.
_IN_ETC = ("alternatives", "ld.so.cache", "java", "java-*", "crypto-policies")
_VERSION_OPTIONS = {
    "gcc": "--version",
    "g++": "--version",
    "clang++": "--version",
    "make": "--version",
    "cmake": "--version",
    "java": "-version",
    "javac": "-version",
    "python3": "--version",
    "node": "--version",
    "rustc": "--version",
    "go": "version",
}


def _added() -> list[Path]:
    """What an operator has installed elsewhere, such as a JDK in /opt."""
    named = os.environ.get("RACECRAFT_TOOLCHAINS", "").split(os.pathsep)
    return [Path(folder).resolve() for folder in named if folder]


def shown_paths() -> list[str]:
    system = [Path(prefix, part) for prefix in _PREFIXES for part in _PARTS]
    settings = [path for pattern in _IN_ETC for path in sorted(Path("/etc").glob(pattern))]
    return [str(path) for path in (*system, *settings, *_added()) if path.exists()]


def hidden_folders(private: Iterable[Path]) -> list[str]:
    """Those of these, and of our own folders, that lie inside a toolchain's."""
    ours = [
        Path(__file__).parents[3],
        Path(np.__file__).parents[1],
    ]
    with suppress(RuntimeError):  # this user has none
        ours.append(Path.home())
    if sys.prefix != sys.base_prefix:
        ours.append(Path(sys.prefix))
    shown = {Path(path).resolve() for path in shown_paths()}
    folders = {folder.resolve() for folder in (*ours, *private)}
    return sorted(str(folder) for folder in folders if shown.intersection(folder.parents))


def search_path() -> list[str]:
    return [str(prefix / "bin") for prefix in (*_added(), *map(Path, _PREFIXES))]


def find(command: str) -> Path | None:
    """Where a tree would find a command. A link that leads out of its sight does not count."""
    shown = {Path(path).resolve() for path in shown_paths()}
    hidden = set(map(Path, hidden_folders([])))
    for folder in search_path():
        path = Path(folder, command)
        if os.access(path, os.X_OK) and path.is_file():
            around = path.resolve().parents
            if shown.intersection(around) and not hidden.intersection(around):
                return path
    return None


def fingerprint() -> list[int]:
    """It changes when a command is installed, upgraded or removed."""
    return [Path(folder).stat().st_mtime_ns for folder in search_path() if Path(folder).exists()]


@cache
def toolchains() -> dict[str, str]:
    """The version of each well-known command that is installed."""
    installed = {name: path for name in _VERSION_OPTIONS if (path := find(name))}
    with ThreadPoolExecutor() as pool:
        versions = dict(zip(installed, pool.map(_version, installed.values()), strict=True))
    return {name: version for name, version in versions.items() if version}


def _version(path: Path) -> str:
    command = [str(path), _VERSION_OPTIONS[path.name]]
    done = subprocess.run(command, capture_output=True, text=True, env={}, cwd="/", check=False)
    found = re.search(r"\d+(\.\d+)*", re.sub(r"\(.*?\)", "", done.stdout + done.stderr))
    return found[0] if found and done.returncode == 0 else ""
