"""The tower, the ticker, the marks, the signals and the result card, on one replayed race."""

import json
import re
import subprocess
from itertools import pairwise
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from competitions.matches.live import wire
from competitions.matches.live.playback import event_messages
from simulation.circuit.discipline import DISCIPLINE
from simulation.match import play
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.base import ControllerFailure, Verdict
from simulation.seats.trusted import TrustedSeat
from tests.axe import serious_faults
from tests.browser import chromium
from tests.site_process import RACECRAFT, wait_for
from tests.viewer.screen import Viewer

DRIVERS = ["novice", "cautious", "simple", "steady", "reckless", "sprinter", "fast"] * 2
NAMES = ("<b>Late</b>" + "W" * 60, *(f"Team {letter}" for letter in "ABCDEFGHIJKLM"))
TOLD = {"overtake", "contact", "spin", "fastest_lap", "retirement"}
FAILS_AT = 700


class Failing(TrustedSeat):
    def act(self, tick, *buffers):
        if tick == FAILS_AT:
            raise ControllerFailure(Verdict.OUT_OF_TIME, "a secret")
        super().act(tick, *buffers)


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    path = tmp_path_factory.mktemp("story") / "race.replay"
    rules = {"laps": 2, "countdown": True}
    spec = MatchSpec("circuit", DISCIPLINE.load_venue("parkland"), rules, 1, NAMES)
    first, *others = map(DISCIPLINE.sample, DRIVERS)
    with path.open("wb") as file:
        result = play(spec, [Failing(first), *map(TrustedSeat, others)], replay=file)
    with Replay(path) as replay:
        events = [it for message in event_messages(replay) for it in wire.read_events(message)]
    command = [RACECRAFT, "watch", path, "--json", "--no-browser", "--tick", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as window:
        try:
            url = json.loads(window.stdout.readline())["url"]
            with chromium() as browser:
                yield SimpleNamespace(browser=browser, url=url, events=events, result=result)
                assert not browser.errors
        finally:
            window.kill()


def opened(race, **options):
    viewer = Viewer(race.browser, race.url, reduced_motion="reduce", **options)
    viewer.shows(tick=0, paused="true")
    count = "root => root.viewer.player.show.events.length"
    wait_for(lambda: viewer.root.evaluate(count) == len(race.events))
    return viewer


@pytest.fixture(scope="module")
def viewer(race):
    return opened(race)


def of_kind(race, kind):
    return [event for event in race.events if event["kind"] == kind]


def part(viewer, name):
    return viewer.root.locator(f"[data-part={name}]")


def row(viewer, seat):
    return part(viewer, "order").locator(f"[data-seat='{seat}']")


def stopwatch(seconds):
    minutes, hundredths = divmod(round(1000 * seconds) // 10, 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def test_the_tower_ends_on_the_results_and_a_seek_back_takes_them_away(race, viewer):
    viewer.seek(race.result.ticks)
    outcomes = [each.outcome for each in race.result.results]
    fastest_s = of_kind(race, "fastest_lap")[-1]["seconds"]
    winner_s = min(outcome.measures["finish_time_s"] or 1e9 for outcome in outcomes)
    for seat, outcome in enumerate(outcomes):
        line = viewer.rows.nth(outcome.position - 1)
        expect(line).to_have_attribute("data-seat", str(seat))
        if not outcome.finished:
            continue
        laps_s, best = outcome.measures["lap_times_s"], line.locator("[data-column=Best]")
        expect(line.locator("[data-column=Last]")).to_have_text(stopwatch(laps_s[-1]))
        expect(best).to_have_text(stopwatch(min(laps_s)))
        expect(best).to_have_attribute("data-tone", "best" * (min(laps_s) == fastest_s))
        gained = seat + 1 - outcome.position
        shown = line.locator(".viewer-gained").inner_text().replace("\N{MINUS SIGN}", "-")
        assert shown == (f"{gained:+}" if gained else "")
        if 0 < (gap_s := outcome.measures["finish_time_s"] - winner_s) < 60:
            gap = line.locator("[data-column=Gap]").inner_text()
            assert float(gap) == pytest.approx(gap_s, abs=0.06)
    expect(row(viewer, 0)).to_contain_text("Out of time")
    expect(row(viewer, 0)).to_contain_text(NAMES[0])

    viewer.seek(FAILS_AT)
    expect(row(viewer, 0)).not_to_contain_text("Out of time")
    expect(part(viewer, "order").locator("[data-tone=best]")).to_have_count(0)
    assert "secret" not in viewer.page.content()


def test_sectors_have_a_colour_a_shape_and_words_at_any_moment(race, viewer):
    sectors, shapes = of_kind(race, "sector"), {}
    words = {"best": "fastest of all", "own": "own best", "slower": "slower"}
    for event in [sectors[0], *sectors[:0:-4]]:
        viewer.seek(event["tick"])
        like = [it for it in sectors if it["sector"] == event["sector"]]
        like = [it for it in like if it["tick"] <= event["tick"]]
        beaten_by = [it["seats"] for it in like if it["seconds"] < event["seconds"]]
        tone = "slower" if event["seats"] in beaten_by else "own" if beaten_by else "best"
        sign = row(viewer, *event["seats"]).get_by_label(f"Sector {event['sector']}")
        expect(sign).to_have_attribute("aria-label", re.compile(f" s, {words[tone]}$"))
        told_s = float(sign.get_attribute("title").split()[2])
        assert told_s == pytest.approx(event["seconds"], abs=0.006)
        shapes[tone] = sign.evaluate(
            "it => [getComputedStyle(it).backgroundColor, getComputedStyle(it, ':before').clipPath]"
        )
    assert [len(set(looks)) for looks in zip(*shapes.values(), strict=True)] == [3, 3]


def test_the_ticker_tells_an_event_from_its_tick_for_a_few_seconds(race, viewer):
    retired = part(viewer, "ticker").locator("[data-kind=retirement]")
    for tick, count in (FAILS_AT + 302, 0), (FAILS_AT, 0), (FAILS_AT + 1, 1):
        viewer.seek(tick)
        expect(retired).to_have_count(count)
    expect(retired).to_contain_text(f"{NAMES[0][:23]}…: Out of time")
    lead = [event for event in of_kind(race, "overtake") if event["position"] == 1][-1]
    viewer.seek(lead["tick"])
    by, passed = (NAMES[seat] for seat in lead["seats"])
    expect(part(viewer, "ticker")).to_contain_text(f"{by} passes {passed} for the lead")


def test_lights_count_down_to_the_start_and_the_flag_meets_the_winner(race, viewer):
    signal, won_at = part(viewer, "signal"), of_kind(race, "finish")[0]["tick"]
    for tick, text, lit in (0, "Ready", 1), (25, "Ready", 3), (49, "Ready", 5), (50, "Go", 0):
        viewer.seek(tick)
        expect(signal).to_have_text(text)
        expect(signal.locator("[data-lit]")).to_have_count(lit)
    viewer.seek(won_at - 1)
    expect(signal).to_be_hidden()
    viewer.seek(won_at)
    expect(signal).to_have_text("Chequered flag")
    expect(signal.locator(".viewer-flag")).to_be_visible()


def test_the_result_card_comes_at_the_end_and_can_be_put_away(race, viewer):
    card = viewer.root.get_by_role("group", name="Result")
    viewer.seek(race.result.ticks - 1)
    expect(card).to_be_hidden()
    viewer.seek(race.result.ticks)
    podium = sorted(race.result.results, key=lambda each: each.outcome.position)[:3]
    expect(card).to_contain_text(f"{podium[0].name} wins")
    expect(card.get_by_role("listitem")).to_contain_text([each.name for each in podium])
    expect(card).to_contain_text(stopwatch(podium[0].outcome.measures["finish_time_s"]))
    [holder] = of_kind(race, "fastest_lap")[-1]["seats"]
    expect(card).to_contain_text(re.compile(f"Fastest lap [0-9:.]+ · {NAMES[holder]}"))
    assert not serious_faults(viewer.page)
    viewer.press("Close the result")
    expect(card).to_be_hidden()
    expect(viewer.canvas).to_be_focused()


def test_marks_seek_by_pointer_and_by_keyboard(race, viewer):
    marks, keyboard = part(viewer, "marks").get_by_role("button"), viewer.page.keyboard
    viewer.seek(0)
    part(viewer, "marks").get_by_role("button", name="Out of time").click()
    viewer.shows(tick=FAILS_AT + 1)
    keyboard.press("Escape")
    keyboard.press("Home")
    keyboard.press("ArrowRight")
    expect(marks.nth(1)).to_be_focused()
    viewer.shows(tick=FAILS_AT + 1)
    keyboard.press("Enter")
    viewer.shows(tick=marks.nth(1).get_attribute("data-at"))
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(viewer.root.get_by_label("Position in the replay")).to_be_focused()

    ticks = sorted({event["tick"] for event in race.events if event["kind"] in TOLD})
    viewer.seek(0)
    for key, tick in ("n", ticks[0]), ("n", ticks[1]), ("n", ticks[2]), ("p", ticks[1]):
        keyboard.press(key)
        viewer.shows(tick=tick)


def test_on_a_phone_all_fits_and_every_event_is_within_reach(race):
    viewer = opened(race, width=360, height=700)
    marks, listed = part(viewer, "marks").get_by_role("button"), part(viewer, "markedEvents")
    expect(marks.last).to_have_attribute("title", re.compile("Finish|more"))
    boxes = [mark.bounding_box() for mark in marks.all()]
    assert all(box["width"] >= 24 for box in boxes)
    assert all(a["x"] + 23.9 < b["x"] for a, b in pairwise(boxes))
    reachable = 0
    for mark in marks.all()[::-1]:
        mark.click()
        reachable += max(listed.get_by_role("button").count(), 1)
    assert reachable == sum(event["kind"] in TOLD for event in race.events) + 3 > 100

    box = listed.bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    assert not serious_faults(viewer.page)
    for key in "Tab", "ArrowDown", "Enter":
        viewer.page.keyboard.press(key)
    viewer.shows(tick=listed.get_by_role("button").nth(1).get_attribute("data-at"))
    viewer.page.keyboard.press("Escape")
    expect(marks.first).to_be_focused()

    viewer.seek(race.result.ticks)
    assert part(viewer, "tower").evaluate(
        """tower => [tower, ...tower.querySelectorAll("tr")]
            .every(it => it.scrollWidth <= it.clientWidth)"""
    )
