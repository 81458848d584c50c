"""The viewer's modules as one script. Fetched one by one, its dozens of files would take longer
than all else before the first picture, and each would be asked for again on every visit."""

import re
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import etag, require_safe

from racecraft.assets import STATIC, beside

# The forms that the viewer's modules keep to. Any other is a syntax error in the browser.
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)

# What is imported on demand and is not in here, such as a vendored library, is still fetched.
_PRELUDE = """const modules = {};
const importBeside = (name) => async (path) => {
  const url = new URL(path, location.origin + name);
  return modules[url.pathname] ?? import(url);
};
"""


@cache
def joined() -> str:
    drawings = sorted((STATIC / "viewer/disciplines").glob("*.js"))
    wanted = ["viewer/main.js", *(path.relative_to(STATIC).as_posix() for path in drawings)]
    sources, needs = {}, {}
    while wanted:
        if (name := wanted.pop()) not in sources:
            sources[name] = (STATIC / name).read_text("utf-8")
            needs[name] = [beside(name, path) for *_, path in _IMPORT.findall(sources[name])]
            wanted += needs[name]
    order = TopologicalSorter(needs).static_order()
    return _PRELUDE + "".join(_as_function(name, sources[name]) for name in order)


def _as_function(name: str, source: str) -> str:
    def binding(found: re.Match[str]) -> str:
        names = found[1] or found[2].replace(" as ", ": ")
        return f'const {names} = modules["{settings.STATIC_URL}{beside(name, found[3])}"];'

    exported = ", ".join(word for _, word in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(binding, source))
    address = settings.STATIC_URL + name
    body = re.sub(r"\bimport\(", f'importBeside("{address}")(', body)
    return f'\nmodules["{address}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'


@require_safe
@gzip_page
@cache_control(no_cache=True)
@etag(lambda _: sha256(joined().encode()).hexdigest())
def viewer_script(request: HttpRequest) -> HttpResponse:
    return HttpResponse(joined(), content_type="text/javascript; charset=utf-8")
