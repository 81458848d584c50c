"""Each further discipline on the site's own pages: live, as a replay, and as a file."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from competitions.contests.creation import create_competition
from tests.browser import chromium
from tests.factories import make_user
from tests.viewer.matches import played
from tests.viewer.screen import Viewer, aside

MATCHES = [
    ("f1tenth", "f1tenth-time-trial", {"ticks": 1500}, 6, "scan"),
    # It joins just before the broadcast leaves out the middle of the match.
    ("racetrack", "racetrack-course", {"episodes": 40}, 96, "values"),
    ("soccer", "soccer-league", {"ticks": 1500}, 19, "heat"),
    ("arena", "arena-survival", {"ticks": 900, "life": 120}, 60, "sight"),
]


@pytest.mark.parametrize(("discipline", "template", "rules", "began_ago", "layer"), MATCHES)
def test_a_match_is_on_the_front_page_and_plays_from_a_saved_page(
    server, tmp_path, discipline, template, rules, began_ago, layer
):
    competition = create_competition(
        actor=make_user(organizer=True),
        discipline=discipline,
        template=template,
        title="Cup",
        slug="cup",
        baselines=("simple", "idle"),
        numbers={} if discipline == "soccer" else {"venues": 1},
    )
    competition.matches.all().delete()
    with chromium() as browser:
        viewer = Viewer(browser, server.url, width=360)
        viewer.shows(connection="open")
        match = aside(lambda: played(competition, began_ago=began_ago, **rules))
        viewer.shows(mode="live")
        viewer.passes(viewer.passes(600))
        scripts = viewer.page.evaluate(
            "performance.getEntriesByType('resource').map(it => it.name)"
        )
        ours = {it.partition("/viewer")[2] for it in scripts if ".js" in it and "/viewer" in it}
        assert ours == {".js", f".js?drawing={discipline}"}
        assert viewer.page.evaluate("document.documentElement.scrollWidth") == 360

        if discipline == "soccer":
            viewer.press("Heat map")
            expect(viewer.root.get_by_text("Ball, from the start to 0:")).to_be_visible()
            aired, held = viewer.root.evaluate(
                """({viewer: {player: {show}}}) =>
                    [show.tick, show.events.filter((it) => it.kind === "heat").length]"""
            )
            assert held == (aired + 1) // 33
            assert viewer.page.request.get(f"{server.url}/competitions/cup/ghosts/").status == 404
            matches = viewer.page.request.get(f"{server.url}/competitions/cup/matches/")
            assert matches.ok
            assert "ghosts" not in matches.text()

        if discipline == "racetrack":
            aside(lambda: match.broadcasts.update(ends_at=timezone.now() - timedelta(minutes=1)))
            viewer.shows(mode="replay")
            viewer.page.wait_for_function(
                "() => document.querySelector('[data-viewer]').viewer.player.replaying"
            )
            viewer.root.evaluate("it => it.viewer.player.seek(598)")
            viewer.shows(ended="true")

        saved = tmp_path / "match.html"
        address = f"{server.url}/api/v1/matches/{match.pk}/offline"
        saved.write_bytes(viewer.page.request.get(address).body())
        viewer.page.goto(f"{saved.as_uri()}?tick=50&layers={layer}")
        viewer.shows(mode="replay", tick=50)
        expect(viewer.root.get_by_role("button", name=layer)).to_have_attribute(
            "aria-pressed", "true"
        )
        expect(viewer.rows).to_have_count(2)
        assert not browser.errors
