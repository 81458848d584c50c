"""The viewer's static files as data: addresses, so that a page needs no other file."""

import json
import re
from base64 import b64encode
from functools import cache
from pathlib import PurePosixPath

from racecraft.assets import STATIC, beside

_TYPES = {
    ".css": "text/css;charset=utf-8",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_RELATIVE_IMPORT = re.compile(r"""\b((?:from|import) ?\(?["'`])(\.\.?/[^"'`]+)""")
_RELATIVE_URL = re.compile(r'url\("([\w./-]+)"\)')


@cache
def data_address(name: str) -> str:
    """A module's address only leads to the import map, which holds each module once."""
    if name.endswith(".js"):
        return _as_address(name, f'import "{name}";'.encode())
    content = (STATIC / name).read_bytes()
    if name.endswith(".css"):
        content = _RELATIVE_URL.sub(
            lambda found: f'url("{data_address(beside(name, found[1]))}")', content.decode()
        ).encode()
    return _as_address(name, content)


@cache
def import_map(*entries: str) -> str:
    """These modules and all that they import. Nothing is relative to a data: address, so imports
    are rewritten to start from the static folder. Those with a computed name must be `entries`."""
    imports = {}
    wanted = list(entries)
    while wanted:
        name = wanted.pop()
        if name not in imports and "${" not in name:
            source, imported = _rewritten(name)
            imports[name] = _as_address(name, source.encode())
            wanted += imported
    return json.dumps({"imports": imports})


@cache
def licences(*entries: str) -> tuple[tuple[str, str], ...]:
    """The name and licence of the fonts, and of each library that those modules import."""
    modules = json.loads(import_map(*entries))["imports"]
    libraries = sorted({name.split("/")[1] for name in modules if name.startswith("vendor/")})
    files = {"Barlow": "site/fonts/OFL.txt"} | {it: f"vendor/{it}/LICENSE" for it in libraries}
    return tuple((title, (STATIC / name).read_text("utf-8")) for title, name in files.items())


def _rewritten(name: str) -> tuple[str, list[str]]:
    source = (STATIC / name).read_text("utf-8")
    imported = [beside(name, path) for _, path in _RELATIVE_IMPORT.findall(source)]
    return _RELATIVE_IMPORT.sub(lambda found: found[1] + beside(name, found[2]), source), imported


def _as_address(name: str, content: bytes) -> str:
    return f"data:{_TYPES[PurePosixPath(name).suffix]};base64,{b64encode(content).decode()}"
