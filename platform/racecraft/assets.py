"""Where `templates` and `static` are: inside the package in a wheel, else in the checkout."""

import posixpath
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parents[1]
STATIC = ASSETS / "static"


def beside(name: str, path: str) -> str:
    """The name of the static file that the file `name` refers to by a relative `path`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
