"""The story of a race that is on air."""

from playwright.sync_api import expect

from tests.browser import chromium
from tests.viewer.matches import played, quiet_competition
from tests.viewer.screen import Viewer

# Gives the most by which an event that features could read was ahead of the picture.
WATCH_FOR_NEW_EVENTS = """async ({viewer: {player: {show}}}) => {
    const known = show.events.length;
    let ahead = -Infinity;
    while (show.events.length === known) {
        await new Promise(requestAnimationFrame);
        ahead = Math.max(ahead, show.events.at(-1).tick - show.tick);
    }
    return ahead;
}"""


def test_a_late_joiner_has_the_story_so_far_and_no_event_before_it_airs(server):
    competition = quiet_competition(["simple", "steady", "reckless", "fast"])
    match = played(competition, 8, ticks=9000, began_ago=40)
    with chromium() as browser:
        viewer = Viewer(browser, server.url + match.get_absolute_url())
        viewer.passes(2000)
        viewer.shows(mode="live")
        expect(viewer.rows.first.get_by_label("Sector 1")).not_to_have_attribute("data-tone", "")
        assert viewer.root.evaluate(WATCH_FOR_NEW_EVENTS) <= 0
        expect(viewer.root.get_by_role("toolbar")).to_have_count(0)

        server.stop()
        viewer.shows(connection="lost")
        server.start()
        viewer.shows(connection="open")
        viewer.root.evaluate(WATCH_FOR_NEW_EVENTS)
        events = viewer.root.evaluate("it => it.viewer.player.show.events.map(JSON.stringify)")
        assert len(set(events)) == len(events)
