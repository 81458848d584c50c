"""Mends what Windows' editors and shells do to source files, where Linux would not run them."""

import codecs
import re
from io import BytesIO
from tokenize import detect_encoding

from simulation.entry.drivers import imported_names
from simulation.entry.members import MAX_UNPACKED_BYTES, too_large
from simulation.files.paths import meant, suffix_of
from simulation.files.text import guessed_text

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SOURCE = re.compile(r"(?i)(\.(c|cc|cpp|h|hpp|java|rs|go|sh)|\bmakefile)$")
_DECLARATION = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


def respelt(files: dict[str, bytes]) -> dict[str, bytes]:
    mended = {path: _as_utf8(path, data) for path, data in files.items()}
    if sum(map(len, mended.values())) > MAX_UNPACKED_BYTES:
        raise too_large()
    modules = [path for path in mended if suffix_of(path) == ".py"]
    if misnamed := [path for path in modules if not path.endswith(".py")]:
        imported = set().union(*(imported_names(mended[path]) for path in modules))
        for path in misnamed:
            module = meant(path).with_suffix(".py")
            if module.stem in imported and str(module) not in mended:
                mended[str(module)] = mended.pop(path)
    return mended


def _as_utf8(path: str, data: bytes) -> bytes:
    is_python = suffix_of(path) == ".py"
    if _python_reads(data) if is_python else not _trips_compilers(path, data):
        return data
    text, encoding = guessed_text(data)
    return _DECLARATION.sub(r"\1utf-8", text).encode(errors="replace") if encoding else data


def _python_reads(data: bytes) -> bool:
    """A file that names its own encoding is left to the sandbox, since some codecs are slow."""
    try:
        encoding, _ = detect_encoding(BytesIO(data).readline)
        if encoding.startswith("utf-8"):
            data.decode()
    except (SyntaxError, UnicodeError):
        return False
    return True


def _trips_compilers(path: str, data: bytes) -> bool:
    return bool(_SOURCE.search(path)) and data.startswith(_MARKS)
