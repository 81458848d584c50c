"""The viewer in Chromium, on the site's own pages."""

import time
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
from django.core.files.storage import default_storage
from django.utils import timezone
from playwright.sync_api import expect

from competitions.contests.models import Entrant
from simulation.packing import pack
from tests.browser import chromium
from tests.factories import make_user, upload, work
from tests.viewer.films import CRASHES_AT_TICK_100
from tests.viewer.matches import play_next, played, queue_match, quiet_competition
from tests.viewer.screen import Viewer, aside

MARKUP = '<img src=x onerror="alert(1)">'


def test_a_match_page_waits_goes_live_and_keeps_the_result_as_a_replay(server, competition):
    match = queue_match(competition, ticks=200)
    with chromium() as browser:
        viewer = Viewer(browser, server.url + match.get_absolute_url())
        viewer.shows(mode="waiting")
        expect(viewer.root).to_contain_text("in the queue")
        aside(play_next)
        viewer.shows(mode="live", match=match.pk)
        expect(viewer.root).to_contain_text("LIVE")
        expect(viewer.root.get_by_role("slider")).to_be_hidden()
        viewer.shows(ended="true", tick=200)
        expect(viewer.root).to_contain_text("wins with")

        aside(lambda: match.broadcasts.update(ends_at=timezone.now() - timedelta(minutes=1)))
        viewer.shows(mode="replay", tick=200, paused="true")
        viewer.press("Play")
        expect(viewer.root).not_to_have_attribute("data-ended", "true")
        assert viewer.passes(0) < 200
        assert not browser.errors


def test_spectators_share_the_present_through_a_restart_and_a_look_at_the_replay(
    server, competition
):
    match = played(competition, ticks=6000, began_ago=20)
    began_at = match.broadcasts.get().ends_at.timestamp() - 6001 / 50
    url = server.url + match.get_absolute_url()
    with chromium() as browser:
        viewer = Viewer(browser, url)
        assert viewer.passes(0) >= 1000
        place = viewer.place_of(0)

        late = browser.new_page()
        late.clock.set_system_time("2001-01-01")
        opened_at = time.time()
        late.goto(url)
        late_tick = int(late.locator("[data-viewer][data-tick]").get_attribute("data-tick"))
        assert opened_at - 1 < began_at + late_tick / 50 < time.time() + 0.1
        late.close()

        server.stop()
        viewer.shows(connection="lost")
        expect(viewer.root).to_contain_text("Connection lost")
        lost_at = viewer.passes(0)
        server.start()
        viewer.shows(connection="open")
        present = viewer.passes(lost_at + 125)
        assert np.linalg.norm(viewer.place_of(0) - place) > 5

        viewer.press("Watch the replay")
        viewer.shows(mode="replay")
        assert viewer.passes(0) < 1000
        viewer.press("Back to live")
        viewer.shows(mode="live")
        assert viewer.passes(0) >= present
        assert all("WebSocket" in error for error in browser.errors)


def test_on_a_phone_it_fits_is_sharp_keeps_names_as_text_and_says_why_a_car_is_out(server):
    competition = quiet_competition(["simple"])
    entry = upload(make_user(), competition, CRASHES_AT_TICK_100)
    work(1)
    competition.matches.all().delete()
    Entrant.objects.filter(pk=entry.entrant_id).update(name=MARKUP + "W" * 100)
    match = played(competition, 2, laps=1, aired=False)
    with chromium() as browser:
        url = server.url + match.get_absolute_url()
        viewer = Viewer(browser, url, width=360, dark=True, device_scale_factor=3)
        viewer.passes(0)
        viewer.canvas.press("End")
        expect(viewer.root).to_contain_text("sample:simple wins")
        expect(viewer.rows.nth(0)).to_contain_text("Winner")
        expect(viewer.rows.nth(1)).to_contain_text("Crashed")
        expect(viewer.rows.nth(1)).to_contain_text(MARKUP)
        assert viewer.root.locator("img").count() == 0
        assert viewer.canvas.evaluate("it => it.width / it.clientWidth") == pytest.approx(3, 0.01)
        for part in (viewer.root, viewer.root.locator(".viewer-tower")):
            assert part.evaluate("it => it.scrollWidth <= it.clientWidth")
        assert not browser.errors


def test_the_front_page_plays_replays_in_turn_until_a_match_goes_live(server, competition):
    older, newer = (played(competition, ticks=20, aired=False) for _ in range(2))
    with chromium() as browser:
        viewer = Viewer(browser, server.url)
        viewer.shows(mode="replay", match=newer.pk)
        expect(viewer.button("Director")).to_have_attribute("aria-pressed", "true")
        expect(viewer.root).to_contain_text("REPLAY")
        expect(viewer.root.locator(".viewer-bar a")).to_have_attribute(
            "href", newer.get_absolute_url()
        )
        viewer.shows(match=older.pk, camera="director")
        Viewer(browser, server.url, reduced_motion="reduce").shows(tick=20, camera="overview")
        live = aside(lambda: played(competition))
        viewer.shows(mode="live", match=live.pk)
        viewer.passes(0)
        assert not browser.errors


def test_frames_unpack_exactly_and_move_evenly_across_the_borders_of_runs(server):
    values = np.random.default_rng(1).integers(-(2**31), 2**31, (6, 2, 2))
    runs = [list(pack(values[first : first + 3], [True, False])) for first in (0, 3)]
    with chromium() as browser:
        page = browser.new_page()
        page.goto(server.url)
        rows, live_ticks = page.evaluate(
            """async (runs) => {
                const { Frames } = await import("/static/viewer/frames.js");
                const { LiveClock } = await import("/static/viewer/clocks.js");
                const frames = new Frames({frame_rows: 2, channels: [
                    {name: "glides", smooth: true, steps_per_unit: 4},
                    {name: "steps", smooth: false, steps_per_unit: 1},
                ]});
                for (const [index, bytes] of runs.entries()) {
                    const stream = new Response(new Uint8Array(bytes)).body
                        .pipeThrough(new DecompressionStream("deflate"));
                    const planes = new Uint8Array(await new Response(stream).arrayBuffer());
                    // The worker was two seconds late with the second run.
                    frames.add({first: 3 * index, count: 3, airsAt: 5 * index, planes}, 0);
                }
                const clock = new LiveClock(1, {now: (now) => now});
                const at = (now) => (clock.advance(frames, now, 0), clock.tick);
                return [
                    Array.from({length: 11}, (_, half) => frames.at(half / 2)),
                    [-1, 0.5, 2.5, 4, 5.5, 60].map(at),
                ];
            }""",
            runs,
        )
    for row in range(2):
        glides = np.interp(np.arange(11) / 2, range(6), values[:, row, 0] / 4)
        assert [frame[row]["glides"] for frame in rows] == list(glides)
        assert [frame[row]["steps"] for frame in rows] == list(values[np.arange(11) // 2, row, 1])
    assert live_ticks == [0, 0.5, 2.5, 3, 3.5, 5]


def test_a_replay_that_is_damaged_on_the_disk_or_on_its_way_gets_a_message(server, competition):
    whole, damaged = (played(competition, ticks=200, aired=False) for _ in range(2))
    Path(default_storage.path(damaged.results.get().replay)).write_bytes(b"PK, and no more")
    whole_url, damaged_url = (server.url + it.get_absolute_url() for it in (whole, damaged))

    def cut_short(socket):
        site = socket.connect_to_server()
        site.on_message(lambda it: socket.send(it[:-9] if isinstance(it, bytes) else it))

    with chromium() as browser:
        viewer = Viewer(browser, damaged_url)
        viewer.shows(mode="off")
        expect(viewer.root).to_contain_text("cannot be read")

        viewer.page.route_web_socket("**/ws/**", cut_short)
        viewer.page.goto(whole_url)
        viewer.shows(mode="off")
        expect(viewer.root).to_contain_text("may be damaged")
