"""Explains an exception from a controller: the verdict, one sentence, and a clean traceback."""

import errno
import os
import re
import sysconfig
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from simulation.files.paths import folded
from simulation.seats.base import ControllerFailure, Verdict
from simulation.seats.codec import InvalidAction
from simulation.seats.driver import Unfit
from simulation.seats.libraries import LIBRARIES, import_roots, installed

_OURS = str(Path(__file__).parents[1]) + os.sep
_LIBRARIES = (*import_roots(), Path(sysconfig.get_path("stdlib")))
_PROCESS_MODULES = {"multiprocessing", "subprocess"}
_DENIALS = {
    errno.EACCES: Verdict.ACCESS_DENIED,
    errno.EPERM: Verdict.ACCESS_DENIED,
    errno.ENETDOWN: Verdict.NETWORK_BLOCKED,
    errno.EAGAIN: Verdict.PROCESS_LIMIT,
    errno.EDQUOT: Verdict.DISK_LIMIT,
    errno.EFBIG: Verdict.DISK_LIMIT,
    errno.ENOMEM: Verdict.OUT_OF_MEMORY,
}
# Compiled libraries report these in words alone.
_DENIALS_IN_WORDS = {
    "can't start new thread": Verdict.PROCESS_LIMIT,
    "pthread_create failed": Verdict.PROCESS_LIMIT,
    f"failed:system error number {errno.EACCES}": Verdict.ACCESS_DENIED,
    "std::bad_alloc": Verdict.OUT_OF_MEMORY,
    "Failed to allocate memory": Verdict.OUT_OF_MEMORY,
}
_TRAINING_LIBRARIES = {"torch", "tensorflow", "keras", "jax", "sklearn", "stable_baselines3"}
_OUTSIDE_A_MATCH = {"matplotlib", "gym", "gymnasium", "f110_gym", "pyglet", "pygame"}
_SUBSTITUTES = {
    "numba": "Take off the @njit decorators, and the same code runs as plain Python",
    "cv2": "scipy.ndimage has most of OpenCV's filters",
    "yaml": "Keep settings in Python, JSON or TOML",
    "pandas": "Read tables with numpy.loadtxt",
}


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict  # CRASHED if nothing more particular fits
    fault: str
    advice: str = ""
    traceback: str = ""

    def failure(self, tick: int | None) -> ControllerFailure:
        """The failure at that tick, or before the first."""
        if tick is None and self.verdict is Verdict.CRASHED:
            return ControllerFailure(Verdict.FAILED_TO_START, self._worded(""))
        return ControllerFailure(self.verdict, self._worded(f" {moment(tick)}"))

    def _worded(self, when: str) -> str:
        return "; ".join(filter(None, [self.fault + when, self.advice]))


def moment(tick: int | None) -> str:
    return "while starting" if tick is None else f"at tick {tick}"


def diagnose(error: BaseException, folder: Path, *, sandboxed: bool) -> Diagnosis:
    if isinstance(error, InvalidAction):
        return Diagnosis(Verdict.INVALID_ACTION, error.fault, error.advice)
    if isinstance(error, Unfit):
        return Diagnosis(Verdict.CRASHED, str(error))

    report = traceback.TracebackException.from_exception(error)
    for part in _parts(report):
        part.stack[:] = [
            frame
            for frame in part.stack
            if _is_in(folder, frame.filename)
            or not frame.filename.startswith((_OURS, "<frozen importlib"))
        ]
    places = [(frame.filename, frame.lineno) for frame in report.stack]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [f" ({file}, line {line})" for file, line in places if _is_in(folder, file)]
    fault = without_paths(_headline(error), folder)[:500] + without_paths("".join(own[-1:]), folder)

    verdict = Verdict.OUT_OF_MEMORY if isinstance(error, MemoryError) else Verdict.CRASHED
    if sandboxed:
        verdict = next(filter(None, map(_denial, _causes(error))), verdict)
    advice = ""
    if isinstance(error, ModuleNotFoundError):
        advice = _what_can_be_imported(str(error.name).partition(".")[0])
    if sandboxed and (isinstance(error, FileNotFoundError) or "NO_SUCHFILE" in fault):
        advice = _what_can_be_opened(_headline(error), folder)
    if isinstance(error, SyntaxError) and re.match("invalid.* character", error.msg or ""):
        advice = "web pages and word processors change spaces, dashes and quotes, so retype them"
    return Diagnosis(verdict, fault, advice, without_paths("".join(report.format()), folder))


def _what_can_be_opened(headline: str, folder: Path) -> str:
    """Windows and macOS would have found a file by another spelling."""
    wanted = re.sub("/+", "/", folded(headline))
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    for path in sorted(paths, key=len, reverse=True):
        if re.search(rf"[/'\" ]{re.escape(folded(path))}(?![\w./])", wanted):
            return f"open it as {path!r}, in that letter case and with / between folders"
    return "a file is there only if it is in the entry's folder or zip"


def _what_can_be_imported(missing: str) -> str:
    titles = ", ".join(LIBRARIES[name].title for name in installed())
    advice = f"an entry can import only the standard library, {titles} and its own files"
    if missing in LIBRARIES and missing not in installed():
        return f"{advice}. {missing} comes with the extra racecraft[{LIBRARIES[missing].extra}]"
    if missing in _TRAINING_LIBRARIES:
        as_onnx = ", or export the model to ONNX" if "onnxruntime" in installed() else ""
        return f"{advice}. Save the weights with numpy.savez{as_onnx}"
    if missing in _OUTSIDE_A_MATCH:
        return f"{advice}. Move the import under `if __name__ == '__main__':`"
    return ". ".join(filter(None, [advice, _SUBSTITUTES.get(missing)]))


def _headline(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"the controller called exit({'' if error.code is None else repr(error.code)})"
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        message = ""
    return ": ".join(filter(None, [type(error).__name__, " ".join(str(message).split())]))


def _denial(error: BaseException) -> Verdict | None:
    """The sandbox answers each kind of forbidden call with an error number of its own."""
    if not isinstance(error, OSError):
        words = _headline(error)
        return next((kind for sign, kind in _DENIALS_IN_WORDS.items() if sign in words), None)
    if type(error).__module__ == "socket":  # a name could not be looked up
        return Verdict.NETWORK_BLOCKED
    for frame, _ in traceback.walk_tb(error.__traceback__):
        # These fail at some preparation, before they get as far as asking for a process.
        if str(frame.f_globals.get("__name__")).partition(".")[0] in _PROCESS_MODULES:
            return Verdict.PROCESS_LIMIT
    return _DENIALS.get(error.errno or 0)


def _causes(error: BaseException) -> Iterator[BaseException]:
    """The error and those that it wraps. One that was merely being handled is not a cause."""
    cause: BaseException | None = error
    for _ in range(10):
        if cause is None:
            return
        yield cause
        wrapped = (part for part in cause.args if isinstance(part, BaseException))
        cause = cause.__cause__ or next(wrapped, None)


def _parts(report: traceback.TracebackException) -> Iterator[traceback.TracebackException]:
    waiting = [report]
    while waiting:
        part = waiting.pop()
        yield part
        waiting += filter(None, [part.__cause__, part.__context__, *(part.exceptions or [])])


def _is_in(folder: Path, filename: str) -> bool:
    return filename.startswith(f"{folder}{os.sep}")


def without_paths(text: str, folder: Path) -> str:
    roots = "|".join(re.escape(f"{root}{os.sep}") for root in (folder, *_LIBRARIES))
    return re.sub(roots, "", text).encode(errors="replace").decode()
