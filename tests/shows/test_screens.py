"""Screens of one show, over real sockets and in Chromium. Each server has a hub of its own."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from django.core.files.storage import default_storage
from django.db import connections
from playwright.sync_api import expect

from competitions.contests.models import Entrant
from competitions.matches.live import wire
from competitions.matches.live.feed import LEAD_SECONDS
from competitions.matches.services import sweep
from competitions.shows import director, logs, services
from competitions.shows.pace import Pace
from simulation.replay import Replay
from tests.browser import chromium
from tests.factories import PASSWORD, make_competition, run_stages
from tests.shows.rig import chair
from tests.site_process import wait_for
from tests.viewer.conftest import Server
from tests.viewer.matches import played, quiet_competition
from tests.viewer.spectator import spectator

PATIENCE = {"timeout": 30_000}
MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def other_server(server):
    other = Server()
    other.start()
    yield other
    other.stop()


def aside(step, **arguments):
    """Django refuses queries from the thread in which Playwright runs."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(step, **arguments).result()
        finally:
            thread.submit(connections.close_all)


def test_frames_come_with_the_clock_and_never_on_request(server, monkeypatch):
    monkeypatch.setitem(director.CARD_SECONDS, "title", 600)
    cup = quiet_competition()
    match = played(cup, aired=False, ticks=3000)
    with Replay(default_storage.open(match.results.get().replay)) as replay:
        stored = np.concatenate([replay.frames(chunk) for chunk in range(replay.chunk_count)])
    services.queue_matches(**chair(cup), match_ids=[match.pk])
    services.start(**chair(cup))
    services.pause(**chair(cup))
    services.set_speed(**chair(cup), speed=4)

    with spectator(server, f"show/{cup.slug}/") as screen:
        assert "frames" not in screen.programme(mode="live")
        assert len(screen.frames()[0]) == 1, "Only the grid is on air."
        screen.socket.send(json.dumps({"chunk": 2}))
        heard = len(screen.received)
        assert not any(isinstance(each, bytes) for each in screen.listen_for(1)[heard:])

        services.resume(**chair(cup))
        monkeypatch.setitem(director.CARD_SECONDS, "title", 0)
        while not (pace := Pace(**screen.programme()["pace"])).rate:
            pass
        for _ in range(8):
            frames, header = screen.frames()
            assert (frames == stored[header.first_frame :][: len(frames)]).all()
            assert header.airs_at <= max(pace.reading(time.time() + LEAD_SECONDS + 0.01), 0)

        services.skip(**chair(cup))
        assert screen.binary(wire.Kind.END)[0].first_frame == len(stored)

    assert len(list(logs._folder().iterdir())) == 1
    services.end(**chair(cup))
    sweep()
    assert not list(logs._folder().iterdir())


def test_a_ghost_race_tells_nothing_of_its_course_before_the_start(server):
    cup = make_competition(baselines=("simple", "idle"))
    cup.matches.filter(kind="practice").delete()
    run_stages(cup, "stage-1")
    services.queue_stage(actor=cup.owner, stage=cup.stages.get(key="stage-1"), ghost_place=0)
    services.start(**chair(cup), confirm=True)
    services.pause(**chair(cup))
    with spectator(server, f"show/{cup.slug}/") as screen:
        assert screen.frames()[0].shape[:2] == (1, 2)
        assert screen.presentation["ghosts"] == {"is_cut_short": False}


def test_a_lost_replay_gets_a_notice_and_the_show_goes_on(server):
    cup = quiet_competition()
    match = played(cup, aired=False, ticks=50)
    default_storage.delete(match.results.get().replay)
    services.queue_matches(**chair(cup), match_ids=[match.pk])
    services.start(**chair(cup))
    with spectator(server, f"show/{cup.slug}/") as screen:
        screen.until(lambda said: "cannot be read" in said.get("notice", ""))
        services.end(**chair(cup))
        assert screen.programme(mode="off")["scene"]["phase"] == "ended"


def test_two_screens_keep_one_clock_from_the_lobby_to_the_last_standings(
    server, other_server, monkeypatch
):
    for phase in director.CARD_SECONDS:
        monkeypatch.setitem(director.CARD_SECONDS, phase, 600)
    cup = make_competition(baselines=("simple", "fast"), ticks=6000)
    cup.matches.filter(kind="practice").delete()
    run_stages(cup, "stage-1")
    Entrant.objects.filter(name="sample:fast").update(name=MARKUP)
    stage = cup.stages.get(key="stage-1")
    address = services.queue_stage(actor=cup.owner, stage=stage, ghost_place=0).get_absolute_url()
    take = partial(aside, **chair(cup))
    username, desk_address = cup.owner.username, f"{cup.get_absolute_url()}control/show/"

    with chromium() as browser:

        def screen_at(url, **size):
            page = browser.new_page(**size)
            page.goto(url)
            return page.locator("[data-viewer]")

        def all_show(screens, **data):
            for screen in screens:
                for name, value in data.items():
                    expect(screen).to_have_attribute(f"data-{name}", str(value), **PATIENCE)

        def stop_after(tick):
            """The frame at which the show comes to a stand."""
            wait_for(lambda: int(screens[1].get_attribute("data-tick") or 0) > tick + 10)
            return int(take(services.pause).pace.seconds / 0.02)

        desk = browser.new_page(width=360, height=700)
        desk.goto(server.url + desk_address)
        desk.locator("[name=login]").fill(username)
        desk.locator("[name=password]").fill(PASSWORD)
        desk.locator("[name=password]").press("Enter")
        projector = screen_at(server.url + address, width=960, height=540)
        expect(projector.locator(".show-card h2")).to_have_text("Starting soon", **PATIENCE)
        expect(projector.locator(".show-join")).to_contain_text(address)

        desk.get_by_role("button", name="Start").click()
        desk.get_by_role("button", name="Release and show").click()
        grid = projector.locator(".show-name")
        expect(grid).to_have_text(["sample:simple", MARKUP], **PATIENCE)
        twice = desk.locator("[name=speed][value='2']")
        twice.click()
        expect(twice).to_have_attribute("aria-pressed", "true")
        monkeypatch.setitem(director.CARD_SECONDS, "title", 0)
        all_show([projector], phase="race", camera="director")

        # One that joins late, at another web server, stops at the very same frame.
        screens = projector, screen_at(other_server.url + address, width=360, height=700)
        all_show(screens, phase="race")
        first_stop = stop_after(0)
        all_show(screens, tick=first_stop)

        # The first server is down while the show goes on, and its screen rejoins at the present.
        server.stop()
        all_show([projector], connection="lost")
        take(services.resume)
        second_stop = stop_after(first_stop)
        server.start()
        all_show(screens, connection="open", tick=second_stop)
        assert second_stop > first_stop

        desk.reload()
        desk.get_by_role("button", name="Skip to result").click()
        all_show(screens, phase="result", ended="true")
        take(services.skip)
        for screen in screens:
            expect(screen.locator(".show-card h2")).to_have_text("Standings", **PATIENCE)
            expect(screen.locator(".show-name")).to_have_text([MARKUP, "sample:simple"])
        take(services.skip)
        all_show(screens, phase="ended")
        assert not [error for error in browser.errors if "ERR_CONNECTION" not in error]
