"""All that the manual points at is there, and so is all that points at the manual."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from django.urls import is_valid_path

from tests.manual.pages import PAGES, ROOT, page_at

SOURCES = ("benchmarks", "competitions", "deploy", "examples", "platform", "simulation", "static")
FOLDERS = (*SOURCES, "docs", "templates", "tests")
PLACEHOLDER = r"\b[A-Z]+\b|\b\d+\b|\{\w+\}"
each_page = pytest.mark.parametrize("page", PAGES, ids=str)


@cache
def code():
    endings = {".py", ".js", ".html", ".css", ".toml", ".service", ".env", ".conf", ".yaml"}
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")]
    texts = [path for path in paths if path.suffix in endings and "vendor" not in path.parts]
    return {path: path.read_text(errors="replace") for path in [*texts, ROOT / "Makefile"]}


@cache
def calls():
    """The methods of each path of the API."""
    from racecraft.api.v1 import api

    paths = api.get_openapi_schema()["paths"]
    return {shape_of(path): set(methods) for path, methods in paths.items()}


def shape_of(path):
    return re.sub(PLACEHOLDER, "*", path.removeprefix("/api/v1"))


def is_there(path, anchor):
    return path.exists() and (not anchor or anchor in page_at(path).anchors)


@each_page
def test_its_links_lead_somewhere(page):
    links = [link for link in map(urlsplit, map(unquote, page.links)) if not link.scheme]
    places = {link: page.path.parent / link.path if link.path else page.path for link in links}
    assert [k.geturl() for k, path in places.items() if not is_there(path, k.fragment)] == []


@each_page
def test_the_files_that_it_names_exist(page):
    named = [span for span in page.spans if re.fullmatch(rf"({'|'.join(FOLDERS)})/\S*", span)]
    patterns = [re.sub(r"\bNAME\b", "*", name).rstrip("/") for name in named]
    assert [pattern for pattern in patterns if not any(ROOT.glob(pattern))] == []


@each_page
def test_the_variables_that_it_names_are_read(page):
    names = set(re.findall(r"RACECRAFT_(\w+)", page.text))
    assert [name for name in names if not any(name in text for text in code().values())] == []


@each_page
def test_the_calls_and_addresses_that_it_names_exist(page):
    missing = []
    for span in page.spans:
        shape = r"(?:(GET|POST|PUT|PATCH|DELETE) )?(~|/)([^\s?]*)(\?\S*)?"
        if not (found := re.fullmatch(shape, span)) or span.startswith("~/."):
            continue
        method, path = found[1], found[2].replace("~", "/competitions/SLUG") + found[3]
        if method or found[2] == "~" or str(page) == "docs/api.md" or path.startswith("/api/v1/"):
            methods = calls().get(shape_of(path), set())
            is_known = method.lower() in methods if method else methods
            is_known = is_known or path in ("/api/v1/", "/api/v1/docs", "/api/v1/openapi.json")
        else:
            is_page = path.startswith(("/competitions/", "/matches/", "/accounts/"))
            is_known = not is_page or is_valid_path(re.sub(PLACEHOLDER, "1", path))
        missing += [] if is_known else [span]
    assert missing == []


def test_the_pages_that_the_code_names_exist():
    named = {
        (path.relative_to(ROOT), *found)
        for path, text in code().items()
        for found in re.findall(r"\b(docs/[\w/-]+\.md)(?:#([\w-]+))?", text)
    }
    assert named
    assert [each for each in named if not is_there(ROOT / each[1], each[2])] == []


@pytest.mark.parametrize(
    ("index", "folder"), [("README.md", "docs"), ("docs/reference/README.md", "docs/reference")]
)
def test_every_page_is_in_its_index(index, folder):
    index = page_at(index)
    listed = {(index.path.parent / urlsplit(link).path).resolve() for link in index.links}
    assert set((ROOT / folder).glob("*.md")) - listed - {index.path} == set()
