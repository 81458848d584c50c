"""A spectator with no account, on a phone."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from competitions.contests.models import Entrant
from tests.browser import chromium
from tests.factories import make_user, upload, work
from tests.viewer.films import CRASHES_AT_TICK_100
from tests.viewer.matches import played, quiet_competition
from tests.viewer.screen import Viewer

PHONE = {
    "width": 360,
    "height": 640,
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
    "permissions": ["clipboard-read", "clipboard-write"],
}
# A hidden tab gets no animation frames.
HIDE = """() => {
    const request = requestAnimationFrame, waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.comeBack = () => waiting.forEach((it) => (window.requestAnimationFrame = request)(it));
}"""


def test_a_spectators_day(server):
    competition = quiet_competition(["simple", "fast"])
    entry = upload(make_user(), competition, CRASHES_AT_TICK_100)
    work(1)
    competition.matches.all().delete()
    Entrant.objects.filter(pk=entry.entrant_id).update(name="Brittle")
    match = played(competition, 3, ticks=12000, began_ago=30)
    began_at = match.broadcasts.get().ends_at.timestamp() - 12001 / 50
    url = server.url + match.get_absolute_url()

    def present():
        return (time.time() - began_at) * 50

    with chromium() as browser:
        # A shared link, mid-race: the track, the cars and the order are all on the first screen.
        viewer = Viewer(browser, url, **PHONE)
        page = viewer.page
        viewer.shows(mode="live")
        assert viewer.passes(0) >= 1500
        for part in (viewer.canvas, *viewer.rows.all()):
            expect(part).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        numbers = viewer.rows.locator(".viewer-badge").all_text_contents()
        assert len(set(numbers)) == 3

        # A tap follows a car, and the order says why another is out.
        page.touchscreen.tap(*viewer.place_of(2))
        viewer.shows(camera="follow", followed=2)
        expect(viewer.rows.filter(has_text="Brittle")).to_contain_text("Crashed")
        viewer.rows.get_by_role("button", name="sample:fast").tap()
        viewer.shows(camera="follow", followed=1)

        # The signal goes and comes back.
        page.context.set_offline(True)
        expect(viewer.root).to_contain_text("Connection lost")
        page.wait_for_timeout(2500)
        missed = present()
        page.context.set_offline(False)
        viewer.shows(connection="open", mode="live", followed=1)
        assert missed < viewer.passes(missed) <= present() + 5

        # So does the tab, and its first picture is of the present.
        page.evaluate(HIDE)
        page.wait_for_timeout(1500)
        left_at, missed = int(viewer.root.get_attribute("data-tick")), present()
        page.evaluate("comeBack()")
        assert viewer.passes(left_at) > (left_at + missed) / 2

        # The replay is scrubbed with a finger.
        viewer.button("Watch the replay").tap()
        viewer.button("Pause").tap()
        bar = viewer.root.get_by_label("Position in the replay").bounding_box()
        start = np.array([bar["x"] + 8, bar["y"] + bar["height"] / 2])
        viewer.touch((start, start + np.array([bar["width"] / 2 - 8, 0])))
        tick = viewer.passes(5800)
        assert tick < 6200

        # A pinch zooms, a sideways drag frees the camera, and a swipe upwards scrolls the page.
        middle, right, up = viewer.middle(), np.array([1, 0]), np.array([0, -1])
        scale = viewer.view()["scale"]
        viewer.touch(*((middle + 30 * way, middle + 60 * way) for way in (up, -up)))
        assert viewer.view()["scale"] == pytest.approx(2 * scale, rel=0.2)
        viewer.shows(camera="follow")
        viewer.touch((middle, middle + 90 * right))
        viewer.shows(camera="free")
        assert viewer.place_of(1) == pytest.approx(middle + 90 * right, abs=3)
        viewer.button("Chase").tap()
        viewer.shows(camera="chase")
        viewer.button("Share").tap()
        expect(viewer.root).to_contain_text("copied")
        link = page.evaluate("navigator.clipboard.readText()")
        viewer.touch((middle - 80 * up, middle + 80 * up))
        page.wait_for_function("() => scrollY > 100")
        viewer.shows(camera="chase")

        # A friend gets that moment, and looks at the standings.
        friend = Viewer(browser, link, **PHONE)
        friend.shows(mode="replay", tick=tick, followed=1, camera="chase", paused="true")
        friend.page.get_by_role("link", name="Leaderboard").tap()
        expect(friend.page.locator("main")).to_contain_text("published")
        assert all("WebSocket" in error or "DISCONNECTED" in error for error in browser.errors)
