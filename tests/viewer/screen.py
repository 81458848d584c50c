"""A spectator with a browser."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.db import connections
from playwright.sync_api import expect

PATIENCE_MS = 20_000


def aside(action):
    """Django refuses queries from the thread in which Playwright runs."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(action).result()
        finally:
            thread.submit(connections.close_all)


class Viewer:
    def __init__(self, browser, url, **options):
        self.page = browser.new_page(**options)
        self.page.goto(url)
        self.root = self.page.locator("[data-viewer]")
        self.canvas = self.root.locator(".viewer-stage > canvas")
        self.rows = self.root.locator("[data-part=order] [data-seat]")

    def shows(self, **data):
        for name, value in data.items():
            expect(self.root).to_have_attribute(f"data-{name}", str(value), timeout=PATIENCE_MS)

    def passes(self, tick):
        """The tick on screen, once it is past this one."""
        self.root.page.locator("[data-viewer][data-tick]").wait_for()
        return self.root.evaluate(
            """async (root, [tick, patience]) => {
                const deadline = performance.now() + patience;
                while (!(Number(root.dataset.tick) > tick)) {
                    if (performance.now() > deadline) throw Error(`Stuck at ${root.dataset.tick}`);
                    await new Promise(requestAnimationFrame);
                }
                return Number(root.dataset.tick);
            }""",
            [tick, PATIENCE_MS],
        )

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def seek(self, tick):
        self.root.get_by_label("Position in the replay").fill(str(tick))
        self.shows(tick=tick)

    def view(self):
        """The centre, scale and angle of the picture, once the camera has come to rest."""
        return self.root.evaluate(
            """async ({viewer: {picture: {camera}}}) => {
                do await new Promise(requestAnimationFrame); while (camera.moving);
                const {x, y, scale, angle} = camera.view;
                return {x, y, scale, angle};
            }"""
        )

    def place_of(self, seat):
        """Where a car is in the browser's window."""
        self.page.locator("[data-viewer][data-tick]").wait_for()
        self.view()
        place = self.root.evaluate(
            """({viewer: {player, picture, parts}}, seat) => {
                const {x, y} = picture.camera.view.toScreen(player.show.rows[seat]);
                const corner = parts.canvas.getBoundingClientRect();
                return [corner.x + x, corner.y + y];
            }""",
            seat,
        )
        return np.array(place)

    def middle(self):
        box = self.canvas.bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def touch(self, *strokes, steps=8):
        """Moves a finger along each (from, to), all at once."""
        session = self.page.context.new_cdp_session(self.page)
        for share in np.linspace(0, 1, steps):
            places = [start + share * (end - start) for start, end in strokes]
            points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(places)]
            kind = "touchMove" if share else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # Lifted in motion, a finger flings, and Chromium spends the next tap on stopping that.
        self.page.wait_for_timeout(150)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
