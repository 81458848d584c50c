"""The viewer's modules as one script, and each discipline's as another. Fetched one by one, dozens
of files would take longer than all else before the first picture, and each would be asked for
again on every visit."""

import re
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import etag, require_safe

from racecraft.assets import STATIC, beside

# The forms that the viewer's modules keep to. Any other is a syntax error in the browser.
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)

_DRAWINGS = "viewer/disciplines/"

# A drawing module comes as a script of its own. Anything else on demand, such as a vendored
# library, is fetched as it stands.
_PRELUDE = f"""const modules = {{}};
const importBeside = (name) => async (path) => {{
  const url = new URL(path, location.origin + name);
  const [, drawing] = url.pathname.match("/{_DRAWINGS}(.+)[.]js$") ?? [];
  if (!drawing) return import(url);
  if (!modules[url.pathname]) (await import(`/viewer.js?drawing=${{drawing}}`)).add(modules);
  return modules[url.pathname];
}};
"""


@cache
def _scripts() -> dict[str, str]:
    """By discipline, what its drawing needs beyond the shell; and under "" the shell."""
    shell = _modules("viewer/main.js")
    scripts = {"": _PRELUDE + "".join(shell.values())}
    for path in (STATIC / _DRAWINGS).glob("*.js"):
        modules = _modules(_DRAWINGS + path.name)
        own = "".join(text for name, text in modules.items() if name not in shell)
        scripts[path.stem] = f"export function add(modules) {{{own}}}\n"
    return scripts


def _modules(entry: str) -> dict[str, str]:
    """It and all that it imports, in the order in which they must run."""
    wanted = [entry]
    sources, needs = {}, {}
    while wanted:
        if (name := wanted.pop()) not in sources:
            sources[name] = (STATIC / name).read_text("utf-8")
            needs[name] = [beside(name, path) for *_, path in _IMPORT.findall(sources[name])]
            wanted += needs[name]
    order = TopologicalSorter(needs).static_order()
    return {name: _as_function(name, sources[name]) for name in order}


def _as_function(name: str, source: str) -> str:
    def binding(found: re.Match[str]) -> str:
        names = found[1] or found[2].replace(" as ", ": ")
        return f'const {names} = modules["{settings.STATIC_URL}{beside(name, found[3])}"];'

    exported = ", ".join(word for _, word in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(binding, source))
    address = settings.STATIC_URL + name
    body = re.sub(r"\bimport\(", f'importBeside("{address}")(', body)
    return f'\nmodules["{address}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'


def _wanted(request: HttpRequest) -> str:
    if script := _scripts().get(request.GET.get("drawing", "")):
        return script
    raise Http404


@require_safe
@gzip_page
@cache_control(no_cache=True)
@etag(lambda request: sha256(_wanted(request).encode()).hexdigest())
def viewer_script(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_wanted(request), content_type="text/javascript; charset=utf-8")
