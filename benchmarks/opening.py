"""How soon Chromium shows an hour's replay from the real site, and each moment sought in it."""

import random
import tempfile
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.report import Figure
from racecraft.startup.opening import open_database, use_folder
from simulation.registry import get_discipline
from simulation.seats.trusted import TrustedSeat
from tests.browser import chromium
from tests.site_process import SiteProcess

HOUR_TICKS = 180_000
VISITS, SEEKS = 7, 40

# A picture counts once the frame that holds it has been handed to the screen.
WATCH = """
window.shown = async (isThere) => {
    while (!isThere()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
};
window.firstPicture = shown(() => document.querySelector("[data-viewer][data-tick]"));
"""
SEEK = """async (root, tick) => {
    const bar = root.querySelector("[data-part=seek]");
    const started = performance.now();
    bar.value = tick;
    bar.dispatchEvent(new Event("input", {bubbles: true}));
    return (await shown(() => root.dataset.tick === String(tick))) - started;
}"""
RACE = """async ({viewer: {player}}, seconds) => {
    const {clock, presentation} = player.show;
    Object.assign(clock, {tick: 0, speed: 32, paused: false});
    const started = performance.now();
    const ended = await shown(() => performance.now() > started + 1000 * seconds);
    return (1000 * player.show.tick * presentation.tick_seconds) / (ended - started);
}"""


def opening():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        open_database(use_folder(data))
        address = race(HOUR_TICKS)
        with SiteProcess(data, "--no-demo") as site, chromium() as browser:
            yield from _first_pictures(browser, site.url + address)
            yield from _seeks(browser, site.url + address, HOUR_TICKS)
            assert not browser.errors, browser.errors


def race(ticks):
    """Twenty cars that all last the distance. Without sandboxes it is played much sooner."""
    from tests.viewer.matches import played, quiet_competition

    def trusted(_match, entry):
        name = entry.entrant.name.removeprefix("sample:")
        return TrustedSeat(get_discipline("circuit").sample(name))

    competition = quiet_competition(["simple", "fast", "steady", "sprinter"])
    rules = {"ticks": ticks, "laps": 100, "damage": False, "fuel": False}
    with patch("competitions.matches.playing._sandbox", trusted):
        return played(competition, 20, aired=False, **rules).get_absolute_url()


def visit(page, url):
    page.goto(url, wait_until="commit")
    return page.evaluate("firstPicture")


def new_visitor(browser):
    page = browser.new_page()
    page.add_init_script(WATCH)
    return page


def _first_pictures(browser, url):
    new_ms, returning_ms = [], []
    for _ in range(VISITS):
        page = new_visitor(browser)
        new_ms.append(visit(page, url))
        page.goto("about:blank")
        returning_ms.append(visit(page, url))
        page.context.close()
    title = "First picture, 20 cars for an hour"
    yield Figure(f"{title}, nothing cached", median(new_ms), "ms", ("<=", 500))
    yield Figure(f"{title}, second visit", median(returning_ms), "ms", ("<=", 500))
    yield Figure(f"{title}, worst of {2 * VISITS}", max(new_ms + returning_ms), "ms")


def _seeks(browser, url, ticks):
    page = new_visitor(browser)
    visit(page, f"{url}?tick=0&seat=9")
    root = page.locator("[data-viewer]")
    waits_ms = [root.evaluate(SEEK, tick) for tick in random.Random(0).sample(range(ticks), SEEKS)]
    yield Figure(f"A seek in that hour, median of {SEEKS}", median(waits_ms), "ms", ("<=", 100))
    yield Figure("A seek in that hour, 95th percentile", sorted(waits_ms)[-3], "ms", ("<=", 100))
    yield Figure("Speed delivered at 32x, over 20 s", root.evaluate(RACE, 20), "x", (">=", 31))
