"""A replay as one file, and in a notebook."""

import json
import re
import subprocess
import sys
import zlib
from base64 import b64decode

import pytest
from playwright.sync_api import expect

import racecraft
from simulation.errors import BadInput
from tests.portable.rig import MARKUP, PATIENCE_MS, SECRET, TICKS, Viewer, open_viewer


def test_the_file_plays_with_no_network_and_keeps_names_as_text(race, browser, tmp_path):
    racecraft.watch(race[1], tick=2100, seat=1, camera="chase").save_html(tmp_path / "race.html")
    page = browser.new_page(offline=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "race.html").as_uri())
    viewer = Viewer(page)
    viewer.shows(mode="replay", tick=2100, followed=1, camera="chase", paused="true")
    viewer.says(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    viewer.seek(40)
    viewer.press("Play")
    viewer.shows(tick=re.compile(r"^\d{3}$"))
    assert page.evaluate("[...document.fonts].some((font) => font.status === 'loaded')")
    assert [url for url in asked if not url.startswith("data:")] == [page.url]


@pytest.mark.parametrize("telemetry", [False, True])
def test_the_file_holds_its_licences_and_no_seed_or_output(race, telemetry):
    page = racecraft.watch(race[0], telemetry=telemetry).html()
    messages = re.findall(r"data-opening>([^<]+)<", page)
    contents = page + "".join(zlib.decompress(b64decode(it)[17:]).decode() for it in messages)
    assert SECRET in race[0].results[0].report.output
    assert '"fast"' in contents and SECRET not in contents and "987654321" not in contents
    assert ("ticks/0" in page) == telemetry
    assert "SIL OPEN FONT LICENSE" in page and 'data-licence="mp4-muxer">MIT License' in page


@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
def test_a_damaged_file_says_so(race, browser, tmp_path, damage):
    page = racecraft.watch(race[1]).html()
    at = page.index("data-chunk>") + 100
    rest = "A" * 400 + page[at + 400 :] if damage == "overwritten" else ""
    (tmp_path / "race.html").write_text(page[:at] + rest, "utf-8")
    open_viewer(browser, (tmp_path / "race.html").as_uri()).says("This file is damaged")


def test_several_replays_in_one_notebook_keep_apart(race, browser):
    played, path = race
    page = browser.new_page(height=1600)
    page.set_content(
        played._repr_html_() + racecraft.watch(path, tick=TICKS - 7, telemetry=True)._repr_html_()
    )
    first, second = (Viewer(page.frame_locator("iframe").nth(index)) for index in (0, 1))
    first.shows(mode="replay")
    first.press("Pause")
    first.seek(1234)
    second.shows(tick=TICKS - 7)
    first.says(MARKUP)
    second.root.locator("summary", has_text="Telemetry").click()
    expect(second.root.locator(".uplot").first).to_be_visible(timeout=PATIENCE_MS)
    # A notebook stores the plain text too.
    assert "replay=" not in repr(played) and repr(racecraft.watch(path)).endswith("on Harbour>")


def test_python_gives_a_seats_numbers_and_refuses_what_is_not_there(race):
    assert racecraft.watch(race[0]).columns(2)["tick"][-1] == TICKS
    for wrong in ({"seat": 3}, {"tick": TICKS + 1}, {"tick": -1}, {"camera": "drone"}):
        with pytest.raises(BadInput):
            racecraft.watch(race[0], **wrong)


def test_django_is_loaded_only_to_show_and_never_configured():
    script = """
import json, sys, racecraft
played = racecraft.run("circuit", "harbour", "sample:simple", ticks=5, trusted=True)
is_loaded = "django" in sys.modules
played._repr_html_()
print(json.dumps([is_loaded, sys.modules["django.conf"].settings.configured]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert json.loads(done.stdout or "null") == [False, False], done.stderr
