"""The panels of telemetry and ghosts in Chromium."""

import io
import re

import numpy as np
import pytest
from django.test import Client
from PIL import Image
from playwright.sync_api import expect

from competitions.matches.selectors import open_replay
from simulation.replay import Replay
from simulation.telemetry.seat import Telemetry
from tests.axe import serious_faults
from tests.browser import chromium
from tests.telemetry.scene import Scene
from tests.viewer.conftest import server  # noqa: F401

PATIENCE_MS = 30_000
RANGE_FINDER, OPPONENT = (0x5F, 0xF0, 0xFF), (0xFF, 0xD2, 0x1F)


@pytest.fixture
def scene(server):  # noqa: F811
    scene = Scene()
    scene.url = server.url
    scene.sessions = {}
    for role, user in (("entrant", scene.ada), ("organizer", scene.cup.owner)):
        client = Client()
        client.force_login(user)
        scene.sessions[role] = client.cookies
    expect.set_options(timeout=PATIENCE_MS)
    yield scene
    expect.set_options(timeout=None)


class Visit:
    def __init__(self, browser, scene, path, role="entrant"):
        self.page = browser.new_page(reduced_motion="reduce")
        self.fetched = []
        self.page.on("request", lambda request: self.fetched.append(request.url))
        for name, cookie in scene.sessions.get(role, {}).items():
            self.page.context.add_cookies([{"name": name, "value": cookie.value, "url": scene.url}])
        self.page.goto(scene.url + path)
        self.root = self.page.locator("[data-viewer]")

    def part(self, name):
        return self.root.locator(f"[data-part={name}]")

    def shows(self, **data):
        for name, value in data.items():
            expect(self.root).to_have_attribute(f"data-{name}", str(value))

    def press_chart(self, part, share):
        """Gives the tick that the viewer goes to."""
        before = self.root.get_attribute("data-tick")
        chart = self.part(part).locator(".u-over").first
        chart.click(position={"x": share * chart.bounding_box()["width"], "y": 10})
        expect(self.root).not_to_have_attribute("data-tick", before)
        return int(self.root.get_attribute("data-tick"))

    def playhead(self, part):
        line = self.part(part).locator(".analysis-playhead").first
        return float(line.evaluate("line => parseFloat(line.style.left)")) / 100

    def picture(self):
        canvas = self.root.locator(".viewer-stage > canvas")
        return np.array(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB")).astype(int)


def pixels_of(picture, colour):
    return (np.abs(picture - colour).max(axis=2) < 12).sum()


def test_a_verdict_leads_to_its_tick_and_the_panel_follows_the_playhead(scene):
    race = scene.play(scene.simple, scene.entry, scene.fast, ticks=3400)
    with open_replay(scene.ada, race) as file:
        truth = Telemetry(Replay(file), 1).stretch(0, 3400)
    with chromium() as browser:
        visit = Visit(browser, scene, f"/matches/{race.pk}/")
        expect(visit.part("telemetry")).to_be_visible()
        assert not [url for url in visit.fetched if re.search(r"uPlot.*js|/telemetry/1", url)]

        visit.page.get_by_role("link", name="Crashed").click()
        visit.shows(tick=3200, followed=1, paused="true")
        now = visit.part("telemetryPrinted").locator("[aria-current]")
        expect(now).to_contain_text("<b>tick 3200</b>")
        expect(now).to_contain_text("AssertionError: lost the plot")
        expect(visit.part("telemetrySeat").locator("option")).to_have_count(1)
        expect(visit.part("telemetryLap")).to_have_value("2")

        visit.part("telemetryLap").select_option("1")
        visit.shows(tick=0)
        expect(visit.part("telemetryLeast")).to_have_text("Speed 0")
        captions = visit.part("telemetryCharts").locator("figcaption")
        expect(captions).to_contain_text(["Speed", "Throttle", "Brake", "Steering"])
        tick = visit.press_chart("telemetryCharts", 0.5)
        assert truth.sensed["distFromStart"][tick] == pytest.approx(1350, abs=150)
        expect(captions.first).to_contain_text(f"{truth.frames['speed'][tick]:.0f} km/h")
        expect(visit.part("telemetryTick")).to_have_text(f"Tick {tick}")
        for part, name, values in [("Sensed", "angle", truth.sensed), ("Did", "steer", truth.did)]:
            shown = visit.part(f"telemetry{part}").locator(f"[data-name={name}] dd").inner_text()
            assert float(shown) == pytest.approx(values[name][tick], abs=0.001)
        assert visit.playhead("telemetryCharts") == pytest.approx(0.5, abs=0.01)

        visit.part("seek").fill("420")
        expect(now).to_contain_text("tick 420")
        assert visit.playhead("telemetryCharts") == pytest.approx(0.09, abs=0.02)
        assert not serious_faults(visit.page)
        both = visit.picture()
        visit.part("telemetrySensors").uncheck()
        line = visit.picture()
        visit.part("telemetryLine").uncheck()
        expect(visit.part("telemetryLegend")).to_be_hidden()
        for colour in (RANGE_FINDER, OPPONENT):
            assert pixels_of(both, colour) > pixels_of(line, colour) + 10
        assert (line != visit.picture()).any(axis=2).sum() > 1000

        with visit.page.expect_download() as download:
            visit.part("telemetryCsv").click()
        assert download.value.suggested_filename == f"match-{race.pk}-seat-1.csv"
        assert len(re.findall(r"(?m)^\d+,", download.value.path().read_text())) == 3401
        visit.part("telemetry").locator("summary").press("t")
        expect(visit.part("telemetryCharts")).to_be_hidden()

        stranger = Visit(browser, scene, f"/matches/{race.pk}/?tick=9&seat=1", "visitor")
        stranger.shows(tick=9)
        expect(stranger.part("telemetry")).to_have_count(0)

        organizer = Visit(browser, scene, f"/matches/{race.pk}/?tick=9&seat=1", "organizer")
        expect(organizer.part("telemetryPrinted")).to_contain_text("tick 0")
        organizer.part("telemetrySeat").select_option(label="sample:fast")
        organizer.shows(followed=2)
        expect(organizer.part("telemetryPrinted")).to_contain_text("It printed nothing")
        organizer.root.locator("details:has([data-part=telemetryMenuCsv]) > summary").click()
        with organizer.page.expect_download() as download:
            organizer.root.get_by_role("link", name="Telemetry as CSV").click()
        assert download.value.suggested_filename == f"match-{race.pk}-seat-2.csv"
        assert not browser.errors


def test_runs_are_picked_and_raced_with_their_time_chart(scene):
    runs = [scene.play(entry, ticks=4000) for entry in (scene.entry, scene.simple, scene.fast)]
    ada = scene.entry.entrant.name
    with chromium() as browser:
        visit = Visit(browser, scene, f"/matches/{runs[0].pk}/")
        page = visit.page
        page.get_by_role("link", name="Race it against ghosts").click()
        page.locator("select#entrant").select_option(label="sample:fast")
        page.get_by_role("button", name="Filter the list").click()
        expect(page.locator("input[name=run]")).to_have_count(2)
        page.locator(f"#run-{runs[2].pk}").check()
        page.get_by_role("button", name="Watch the ticked runs").click()
        page.wait_for_url(re.compile(f"run={runs[0].pk}&run={runs[2].pk}"))

        page.goto(f"{page.url}&run={runs[1].pk}&tick=1500")
        visit.shows(tick=1500, mode="replay")
        order = visit.root.locator("tbody tr")
        expect(order).to_contain_text(["sample:fast", ada, "sample:simple"])
        gaps = visit.part("ghostsLegend").locator("b")
        expect(gaps).to_have_text([re.compile(r"\+\d"), "0.00 s", re.compile(r"\+\d")])
        visit.part("ghostsAgainst").select_option(label="sample:simple")
        expect(gaps).to_have_text([re.compile(r"^-\d"), re.compile(r"^-\d"), "0.00 s"])

        visit.part("ghostsLap").select_option(label="Lap 2")
        expect(visit.root).not_to_have_attribute("data-tick", "1500")
        expect(gaps.nth(1)).to_have_text("0.00 s")
        start = int(visit.root.get_attribute("data-tick"))
        assert start < visit.press_chart("ghostsChart", 0.5) < 4000
        assert visit.playhead("ghostsChart") == pytest.approx(0.5, abs=0.02)
        visit.part("ghosts").locator("summary").press("g")
        expect(visit.part("ghostsChart")).to_be_hidden()

        visit.part("telemetry").locator("summary").click()
        expect(visit.part("telemetrySeat").locator("option")).to_have_text([ada])
        expect(visit.part("telemetryPrinted")).to_contain_text("lost the plot")
        visit.shows(followed=0)
        assert not browser.errors
