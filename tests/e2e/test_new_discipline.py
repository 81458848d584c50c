"""The architecture page's discipline, added to a copy of the product with no other change."""

import json
import os
import re
import shutil
from base64 import b64decode
from html import unescape
from io import BytesIO
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.e2e.steps import (
    create_competition,
    first_organizer,
    follow,
    open_tab,
    press,
    running_order,
    running_site,
    see,
    upload,
)
from tests.site_process import racecraft, wait_for

ROOT = Path(__file__).parents[2]
FILE = re.compile(r"^```\w+ file=(\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
HALF_WRITTEN = shutil.ignore_patterns("*.tmp.*", "*.pyc.*")  # caches, by other tests

HESITANT = """\
class Controller:
    ticks = 0

    def act(self, obs):
        self.ticks += 1
        return {"move": (obs["beacon"] - obs["place"]).clip(-1, 1)} if self.ticks > 50 else {}
"""
# Its drawing can neither `tell` of an event nor say who is `out`.
TRY_WHAT_IS_OPTIONAL = """(root) => {
    root.viewer.player.show.events.push({ tick: 99, kind: "found", seats: [0] });
    const watching = { subtree: true, attributeFilter: ["data-out"] };
    new MutationObserver(() => (root.hasFlickered = true)).observe(root, watching);
}"""


@pytest.fixture(scope="module", autouse=True)
def product(tmp_path_factory):
    """Every command that these tests start runs from the copy."""
    copy = tmp_path_factory.mktemp("product")
    for part in "simulation", "competitions", "platform", "static", "templates":
        shutil.copytree(ROOT / part, copy / part, ignore=HALF_WRITTEN)
    for name, text in FILE.findall((ROOT / "docs" / "architecture.md").read_text("utf-8")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        with (copy / name).open("x", encoding="utf-8") as new_file:
            new_file.write(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.pathsep.join([str(copy), str(copy / "platform")]))
        patch.chdir(copy)
        yield


def answer(*arguments):
    done = racecraft(*arguments, "--json")
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def test_the_command_lists_runs_and_verifies_it(tmp_path):
    listed = answer("list")["beacons"]
    assert (listed["venues"], listed["samples"]) == (["small"], ["idle", "simple"])

    match = "run", "beacons", "small", "sample:idle", "sample:simple"
    sandboxed = answer(*match, "--replay", tmp_path / "hunt.replay")
    idle, simple = sandboxed["results"]
    assert (idle["status"], idle["position"], simple["position"]) == ("ok", 2, 1)
    assert simple["score"] >= sandboxed["ticks"] // 8  # no beacon is further than the grid's side
    assert answer(*match, "--trusted")["digest"] == sandboxed["digest"]
    answer("verify", tmp_path / "hunt.replay")


def test_the_site_takes_it_from_the_editor_to_published_standings(tmp_path):
    with running_site(tmp_path, "--no-demo") as (site, browser):
        page = first_organizer(site, browser, "ada")
        create_competition(page, {"Title": "Hunt"}, "Beacons", "Beacon hunt")
        control, address = page.url, page.url.partition("control")[0]
        run_the_starter_in_the_editor(page)
        upload(page, HESITANT)
        see(page, "It passed its check.")

        page.goto(control)
        press(page, "Close entries")
        press(page, "Run without broadcast")
        see(page, "Standings after Final")
        follow(page, "Release")
        press(page, "Release them")
        press(page, "Publish")
        see(page, "Final standings")
        open_tab(page, "Leaderboard")
        names = page.locator(".standings").get_by_role("rowheader").get_by_role("link")
        expect(names).to_have_text([re.compile("simple"), "ada"])

        watch_a_match(page)
        page.goto("about:blank")
        opened = open_every_kind_of_link(page.request, address)
        for part in "starter/", ".png", "offline/", "entries/", "stages/new/", "leaderboard/":
            assert any(part in link for link in opened), opened


def run_the_starter_in_the_editor(page):
    open_tab(page, "Editor")
    expect(page.get_by_role("textbox", name="controller.py")).to_contain_text('obs["beacon"]')
    press(page, "Run")
    expect(page.locator("#score")).to_have_text(re.compile(r"[1-9][\d.]*\sbeacons"))
    press(page, "Telemetry")
    expect(page.locator("[data-part=telemetrySensed]")).to_contain_text("beacon")


def watch_a_match(page):
    open_tab(page, "Matches")
    page.locator("tbody a[href*='/matches/']").first.click()
    viewer = page.locator("[data-viewer][data-tick]")

    def shows_the_grid_and_a_beacon():
        address = viewer.locator("canvas").first.evaluate("(canvas) => canvas.toDataURL()")
        picture = Image.open(BytesIO(b64decode(address.partition(",")[2]))).convert("RGB")
        colours = {colour for _, colour in picture.getcolors(2**24)}
        return colours >= set(map(ImageColor.getrgb, ["darkslategray", "gold"]))

    wait_for(shows_the_grid_and_a_beacon, timeout=20)
    viewer.evaluate(TRY_WHAT_IS_OPTIONAL)
    running_order(page).get_by_role("button").click()
    see(viewer, re.compile(r"^\d+ found"))
    page.keyboard.press("End")
    see(viewer, re.compile(r"[1-9]\d* beacons found"))
    assert not viewer.evaluate("(root) => root.hasFlickered")


def open_every_kind_of_link(visitor, start):
    """Within the competition, its entries and its matches. Numbers make no other kind."""
    ours = start, urljoin(start, "/entries/"), urljoin(start, "/matches/")
    waiting, opened = [start], {}
    for address in waiting:
        kind = re.sub(r"\d+", "", urlsplit(address).path)
        if address.startswith(ours) and kind not in opened:
            opened[kind] = response = visitor.get(address)
            assert response.ok, (address, response.status)
            if "html" in response.headers["content-type"] and "offline" not in kind:
                links = re.findall(r'(?:href|src)="([^"]+)"', response.text())
                waiting += [urldefrag(urljoin(address, unescape(link))).url for link in links]
    return list(opened)
