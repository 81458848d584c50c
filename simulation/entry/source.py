"""Finds an entry's main file, and recognises the files that people send in its place."""

import re
from collections.abc import Mapping

from simulation.entry.drivers import driver_files, has_driver_method, topmost
from simulation.entry.model import is_manifest
from simulation.errors import BadInput
from simulation.files.paths import meant, portable, suffix_of
from simulation.names import quoted

_SEND = "Send a Python file that defines `class Controller`, or a zip that holds controller.py."
_EXPORT = "Copy the Controller class and its imports into a file controller.py, and send that."
_REPACK = "Pack the controller's folder as a zip or a tar.gz."
_AS_TEXT = "Save the code as plain text, in a file controller.py."
_AS_PROGRAM = 'Zip the whole folder, with an entry.toml that has a line like run = "./driver".'

# How a file begins, what that makes it, and what to do instead.
_IMPOSTORS = [
    (rb'\s*\{\s*"(cells|metadata|nbformat)"\s*:', "a Jupyter notebook", _EXPORT),
    (rb"%PDF-", "a PDF document", _AS_TEXT),
    (rb"\{\\rtf", "a rich-text document", _AS_TEXT),
    (rb"\xd0\xcf\x11\xe0", "an office document", _AS_TEXT),
    (rb"(?i)\s*<(!doctype|html)", "a web page", "Download the raw file, and send that."),
    (rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd", "another kind of archive", _REPACK),
]
_DEFINES_CONTROLLER = re.compile(rb"\bclass[ \t]+Controller\b")
_DEFINES_ACT = re.compile(rb"\bdef[ \t]+act\b")


def _is_of_a_program(path: str) -> bool:
    return path.lower().endswith((".c", ".cc", ".cpp", ".java", ".jar", ".rs", ".go", ".toml"))


def refuse_unless_source(name: str, data: bytes) -> None:
    """Syntax is left to the sandbox, because even parsing hostile code is unsafe here."""
    text = data.removeprefix(b"\xef\xbb\xbf")
    if not text.strip():
        raise BadInput(f"{quoted(name)} is empty. Save the file and send it again.")
    if _is_of_a_program(name) or is_manifest(name):
        raise BadInput(f"{quoted(name)} is not Python source code. {_AS_PROGRAM}")
    for beginning, kind, fix in _IMPOSTORS:
        if re.match(beginning, text):
            raise BadInput(f"{quoted(name)} is {kind}. {fix}")
    is_named_so = name.lower().endswith(".py")
    if b"\0" in text or not (
        is_named_so or _DEFINES_CONTROLLER.search(text) or has_driver_method(text)
    ):
        raise BadInput(f"{quoted(name)} is not Python source code. {_SEND}")


def choose_main(name: str, files: Mapping[str, bytes], choice: str = "") -> str:
    """The file of the chosen class, else entry.toml or controller.py in any letter case, else the
    one Python file that leaves no doubt. Between files of drivers, the sandbox will ask."""
    sources = [path for path in files if suffix_of(path) == ".py"]
    if chosen := _holding(choice, {path: files[path] for path in sources}):
        return _only(chosen, "Name the class with its file, as FILE:CLASS.")
    named = [path for path in sources if meant(path).name.lower() == "controller.py"]
    defining = [path for path in sources if _DEFINES_CONTROLLER.search(files[path])]
    manifests = list(filter(is_manifest, files))
    if manifests and not (named and _depth(named) < _depth(manifests)):
        return _only(manifests, "Keep exactly one entry.toml, at the top.")
    # Beside a driver, something called a controller is often just its PID loop.
    can_act = any(b"Controller" in files[path] for path in named + defining) and any(
        _DEFINES_ACT.search(files[path]) for path in sources
    )
    if not can_act and (drivers := driver_files(files)):
        return drivers[0]
    if not sources:
        raise BadInput(_without_source(name, files))
    return _only(named or defining or sources, "Keep exactly one controller.py, at the top.")


def _holding(choice: str, sources: Mapping[str, bytes]) -> list[str]:
    file, _, class_name = choice.rpartition(":")
    if not file:
        defines = re.compile(rb"\bclass[ \t]+%b\b" % class_name.encode())
        return [path for path, data in sources.items() if class_name and defines.search(data)]
    if found := [path for path in sources if f"/{path}".endswith(f"/{portable(file)}")]:
        return found
    raise BadInput(f"The entry has no file {quoted(file)}.")


def _only(candidates: list[str], fix: str) -> str:
    first, *others = highest = topmost(candidates)
    if others:
        listed = ", ".join(map(quoted, highest[:5]))
        raise BadInput(f"It is unclear which file is the controller: {listed}. {fix}")
    return first


def _depth(paths: list[str]) -> int:
    return min(path.count("/") for path in paths)


def _without_source(name: str, files: Mapping[str, bytes]) -> str:
    if "[Content_Types].xml" in files or "mimetype" in files:
        return f"{quoted(name)} is an office document. {_AS_TEXT}"
    for path in files:
        if path.lower().endswith(".ipynb"):
            return f"{quoted(name)} holds a Jupyter notebook but no Python file. {_EXPORT}"
        if path.lower().endswith((".zip", ".tar.gz", ".tgz")):
            return f"{quoted(name)} holds another archive, {quoted(path)}. Send that one itself."
    if any(map(_is_of_a_program, files)):
        return f"{quoted(name)} holds no Python file and no entry.toml. {_AS_PROGRAM}"
    return f"{quoted(name)} {'holds no Python file' if files else 'is empty'}. {_SEND}"
