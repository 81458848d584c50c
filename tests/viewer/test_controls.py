"""Each control of the viewer, by pointer and by keyboard."""

import math
from itertools import groupby

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.axe import serious_faults
from tests.browser import chromium
from tests.viewer.matches import played
from tests.viewer.screen import Viewer

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_a_replay_scrubs_steps_and_plays_at_any_speed(server, competition):
    match = played(competition, 3, ticks=12000, aired=False)
    winning_seat = match.results.get().seats.get(position=1).seat.index
    with chromium() as browser:
        viewer = Viewer(browser, server.url + match.get_absolute_url())
        viewer.passes(5)
        expect(viewer.root).to_contain_text("REPLAY")
        viewer.press("Pause")
        viewer.seek(11000)
        keyboard = viewer.page.keyboard
        for key, tick in [
            *[(",", 10999), (".", 11000), ("ArrowRight", 11250), ("ArrowLeft", 11000)],
            *[("j", 9500), ("Home", 0), ("L", 1500), ("5", 6000), ("End", 12000)],
        ]:
            keyboard.press(key)
            viewer.shows(tick=tick, paused="true")
        expect(viewer.rows.first).to_have_attribute("data-seat", str(winning_seat))
        for name, tick in [("back", 11999), ("back", 11998), ("on", 11999)]:
            viewer.press(f"One tick {name}")
            viewer.shows(tick=tick)

        bar = viewer.root.get_by_label("Position in the replay").bounding_box()
        mouse, y = viewer.page.mouse, bar["y"] + bar["height"] / 2
        mouse.move(bar["x"] + 0.9 * bar["width"], y)
        mouse.down()
        mouse.move(bar["x"] - 20, y, steps=10)
        mouse.up()
        viewer.shows(tick=0)

        viewer.seek(1500)
        server.stop()
        viewer.shows(connection="lost")
        server.start()
        viewer.shows(connection="open", tick=1500, paused="true")

        speed = viewer.root.get_by_label("Speed", exact=True)
        speed.select_option("0.25")
        for _ in range(2):
            viewer.canvas.press("-")
        expect(speed).to_have_value("0.1")
        assert ticks_in_a_second(viewer) == pytest.approx(5)
        speed.select_option("16")
        for _ in range(2):
            viewer.canvas.press("+")
        expect(speed).to_have_value("32")
        keyboard.press("Space")
        viewer.shows(ended="true", tick=12000)
        assert ticks_in_a_second(viewer) == pytest.approx(1600)
        assert all("WebSocket" in error for error in browser.errors)


def ticks_in_a_second(viewer):
    """Of the clock's own time, with all frames at hand."""
    return viewer.root.evaluate(
        """({viewer: {player: {show: {clock}}}}) => {
            const {tick, paused} = clock;
            Object.assign(clock, {tick: 0, paused: false}).advance({has: () => true}, 0, 1);
            const reached = clock.tick;
            Object.assign(clock, {tick, paused});
            return reached;
        }"""
    )


def test_the_cameras_and_the_links_that_hold_them(server, competition):
    url = server.url + played(competition, 3, ticks=6000, began_ago=20).get_absolute_url()
    with chromium() as browser:
        viewer = Viewer(browser, f"{url}?tick=1500", permissions=CLIPBOARD, reduced_motion="reduce")
        viewer.shows(mode="replay", tick=1500, paused="true", camera="overview")
        whole = viewer.view()
        mouse, keyboard = viewer.page.mouse, viewer.page.keyboard

        mouse.click(*viewer.place_of(0))
        viewer.shows(camera="follow", followed=0)
        assert viewer.place_of(0) == pytest.approx(viewer.middle(), abs=1)
        following = viewer.view()
        keyboard.press("z")
        assert viewer.view()["scale"] > following["scale"] > whole["scale"]
        viewer.rows.get_by_role("button", name="sample:idle").click()
        viewer.shows(camera="follow", followed=2)
        expect(viewer.root).to_contain_text("P3 · 0 km/h")
        for key, seat in [("]", 1), ("]", 0), ("[", 1)]:
            keyboard.press(key)
            viewer.shows(followed=seat)

        viewer.press("Chase")
        viewer.shows(camera="chase", followed=1)
        for tick in (1500, 2500):
            viewer.seek(tick)
            heading = viewer.root.evaluate("it => it.viewer.player.show.rows[1].heading")
            assert math.sin(viewer.view()["angle"] + heading) == pytest.approx(1)
        viewer.press("Share")
        expect(viewer.root).to_contain_text("copied")
        assert copied(viewer) == f"{url}?tick=2500&seat=1&camera=chase"
        for key, camera in zip("dcrw", ["director", "follow", "chase", "overview"], strict=True):
            keyboard.press(key)
            viewer.shows(camera=camera)
        assert viewer.view() == whole

        # The wheel zooms about the pointer, and a drag takes the picture along.
        place = viewer.place_of(0).round()
        mouse.move(*place)
        mouse.wheel(0, -200)
        viewer.shows(camera="free")
        assert viewer.view()["scale"] > 1.2 * whole["scale"]
        assert viewer.place_of(0) == pytest.approx(place, abs=2)
        mouse.down()
        mouse.move(*(place + np.array([60, -40])), steps=3)
        mouse.up()
        assert viewer.place_of(0) - place == pytest.approx([60, -40], abs=2)
        keyboard.press("Shift+ArrowRight")
        assert viewer.place_of(0) - place == pytest.approx([-20, -40], abs=2)
        viewer.shows(camera="free", tick=2500)
        free = viewer.view()
        keyboard.press("s")
        viewer.page.goto(copied(viewer))
        viewer.shows(camera="free", tick=2500)
        assert viewer.view() == pytest.approx(free, abs=0.1)

        # With nothing left to zoom out of, the wheel is the page's.
        viewer.press("Overview")
        viewer.view()
        mouse.move(*viewer.middle())
        mouse.wheel(0, 100)
        viewer.page.wait_for_function("() => scrollY > 0")

        viewer.page.goto(f"{url}?tick=999999&seat=2")
        viewer.shows(mode="replay", tick=6000, camera="follow", followed=2)
        viewer.page.goto(f"{url}?tick=soon&seat=99&camera=free&view=1,2,NaN")
        viewer.shows(mode="live", camera="free")
        viewer.passes(0)
        assert not browser.errors


def copied(viewer):
    return viewer.page.evaluate("navigator.clipboard.readText()")


def test_all_is_labelled_reachable_by_keyboard_and_scales_to_a_projector(server, competition):
    url = server.url + played(competition, ticks=500, aired=False).get_absolute_url()
    with chromium() as browser:
        viewer = Viewer(browser, f"{url}?tick=300&seat=0")
        viewer.shows(tick=300)
        page = viewer.page
        viewer.canvas.focus()
        reached = set()
        for _ in range(20):
            reached.add(page.evaluate("(it => it.ariaLabel ?? it.value)(document.activeElement)"))
            page.keyboard.press("Tab")
        assert reached >= {
            *["Play", "One tick back", "One tick on", "Position in the replay", "Speed", "Share"],
            *["overview", "follow", "chase", "director", "free", "More", "Full screen"],
        }

        viewer.root.get_by_label("More", exact=True).press("Enter")
        assert not serious_faults(page)
        viewer.press("Keyboard shortcuts")
        expect(page.get_by_role("dialog")).to_contain_text("One tick back")
        assert not serious_faults(page)
        page.keyboard.press("Escape")

        page.evaluate("delete Navigator.prototype.clipboard")
        viewer.press("Share")
        expect(page.get_by_label("Copy this link")).to_have_value(
            f"{url}?tick=300&seat=0&camera=follow"
        )
        viewer.press("Close")

        row_height = viewer.rows.first.bounding_box()["height"]
        page.set_viewport_size({"width": 3840, "height": 2160})
        viewer.press("Full screen")
        expect(page.locator("[data-viewer]:fullscreen")).to_be_visible()
        assert viewer.rows.first.bounding_box()["height"] > 2.4 * row_height
        page.keyboard.press("f")
        expect(page.locator("[data-viewer]:fullscreen")).to_have_count(0)
        assert not browser.errors


DIRECT = """async (scripts) => {
    const { Director } = await import("/static/viewer/director.js");
    const { fights } = await import("/static/viewer/disciplines/racing/fights.js");
    const drawing = {
        fights: (rows) => fights(rows, {slowest: 30, stretchM: 300, metresPerSecond: 1 / 3.6}),
        incidents: ["retirement", "spin", "contact", "overtake"],
        markers: () => [{seat: 0}],
    };
    return scripts.map(({gaps, events}) => {
        const director = new Director();
        return gaps.map((behind, tick) => {
            let distance = 5000;
            const rows = [0, ...behind].map((seconds, seat) => {
                distance -= 10 * seconds;
                return {position: seat + 1, state: 0, speed: 36, distance, x: distance, y: 0};
            });
            const show = {drawing, rows, tick, events, presentation: {tick_seconds: 0.1}};
            return director.choose(show, 0.1).seats.toSorted();
        });
    });
}"""


def test_the_director_finds_the_closest_fight_and_incidents_without_flicker(server):
    crashes = [{"kind": "spin", "tick": tick, "seats": [tick % 4]} for tick in range(0, 600, 3)]
    scripts = [
        {"gaps": [[1.2, 9, 0.2]] * 100 + [[0.3, 9, 4]] * 100, "events": []},
        {"gaps": [[0.5, 9, 0.6], [0.7, 9, 0.4]] * 300, "events": []},
        {"gaps": [[0.2, 9, 9]] * 200, "events": [{"kind": "spin", "tick": 60, "seats": [3]}]},
        {"gaps": [[9, 9, 9]] * 250, "events": []},
        {"gaps": [[9, 9, 9]] * 600, "events": crashes},
    ]
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/competitions/")
        runs = page.evaluate(DIRECT, scripts)
    moving, even, spin, calm, _ = ([seats for seats, _ in groupby(run)] for run in runs)
    assert moving == [[2, 3], [0, 1]]
    assert len(even) <= 4
    assert spin == [[0, 1], [3], [0, 1]]
    assert runs[2][60] == [3]
    assert calm == [[0], [], [0]]
    for run in runs:
        tenths = [len(list(shot)) for _, shot in groupby(run)]
        assert min(tenths[:-1], default=30) >= 30
