"""What the upload page offers and lists."""

import platform
import re
from html import unescape
from importlib.metadata import version

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils.text import slugify

from racecraft.pages.views import entries
from simulation.circuit.discipline import DISCIPLINE
from simulation.entry.reading import read_upload
from simulation.registry import discipline_names, get_discipline
from simulation.sandbox.tree.toolchains import toolchains
from tests.factories import make_competition
from tests.pages.scene import text_at

pytestmark = pytest.mark.django_db

ENTER = "/competitions/cup/enter/"


@pytest.fixture
def visitor():
    make_competition(slug="cup")
    cache.clear()
    yield Client()
    cache.clear()


def test_every_starter_downloads_as_the_entry_that_it_is(visitor):
    downloaded = []
    for link in re.findall(r'href="([^"]*/starter/[^"]*)"', visitor.get(ENTER).text):
        response = visitor.get(unescape(link))
        downloaded.append(
            read_upload(response["Content-Disposition"].split('"')[1], response.content)
        )
    # Alone, then in a kit, whose own files are no part of the entry.
    assert downloaded == 2 * [starter.entry for starter in DISCIPLINE.starters().values()]
    assert visitor.get("/competitions/cup/starter/?language=cobol").status_code == 404


def test_it_lists_python_its_libraries_and_the_toolchains(visitor):
    text = text_at(visitor, ENTER)
    assert f"Python {platform.python_version()}" in text
    assert f"NumPy {version('numpy')}" in text
    assert f"onnxruntime {version('onnxruntime')}" in text
    assert all(f"{name} {toolchains()[name]}" in text for name in ("g++", "javac"))
    assert "entry.toml" in text and "SCR_PORT" in text


@pytest.mark.parametrize("page", ["", "enter/"])
def test_it_describes_the_competition_s_own_car_and_time_rule(visitor, page):
    make_competition(slug="old", template="wcci-2008-original")
    today = ["up to 200;", "36 sectors", "21°", "The world waits", "plus 2 ms a tick"]
    in_2008 = ["up to 100;", "18 sectors", "45°", "a tick late for each 20 ms", "distFromStartLine"]
    for slug, expected in (("cup", today), ("old", in_2008)):
        text = text_at(visitor, f"/competitions/{slug}/{page}")
        assert [words for words in today + in_2008 if words in text] == expected


@pytest.mark.parametrize("name", discipline_names())
def test_a_shipped_venue_is_found_by_the_slug_that_the_page_gives_for_it(name):
    discipline = get_discipline(name)
    for shipped in discipline.venue_names():
        assert slugify(discipline.load_venue(shipped).name) == shipped


def test_it_promises_nothing_that_the_machine_lacks(visitor, monkeypatch):
    monkeypatch.setattr(entries, "program_problem", lambda: "No namespaces.")
    monkeypatch.setattr(entries, "versions", lambda: {"Python": "3.11", "NumPy": "2"})
    text = text_at(visitor, ENTER)
    assert "takes only Python entries" in text
    assert not re.search("entry.toml|javac|onnx", text, re.I)
