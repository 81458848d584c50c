"""A match of the site in another site's frame, and as a file."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.conf import settings
from django.test import Client

from competitions.contests.models import Competition
from tests.browser import chromium
from tests.portable.rig import Viewer, open_viewer
from tests.viewer.matches import played, quiet_competition


@contextmanager
def another_site(folder):
    """Another origin on the same host, so that the browser sends the visitor's cookies along."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    (folder / "favicon.ico").touch()
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}/"
        finally:
            site.shutdown()


@pytest.fixture
def competition(server):
    return quiet_competition()


@pytest.fixture
def organizer(competition):
    client = Client()
    client.force_login(competition.owner)
    return client


def test_only_a_public_match_plays_in_another_sites_frame(server, competition, organizer, tmp_path):
    Competition.objects.update(visibility=Competition.Visibility.UNLISTED)
    public, hidden = (
        played(competition, ticks=300, aired=False, hidden=it) for it in (False, True)
    )
    page, query = f"{server.url}/matches/{public.pk}/", f"?competition={competition.slug}"
    name = settings.SESSION_COOKIE_NAME
    session = {"name": name, "value": organizer.cookies[name].value, "url": server.url}
    assert "Embed" not in organizer.get(f"/matches/{hidden.pk}/").text
    assert organizer.get(f"/matches/{public.pk}/embed/").status_code == 404

    with chromium() as browser, another_site(tmp_path) as blog:
        viewer = open_viewer(browser, f"{page}{query}&tick=250&seat=1&camera=chase")
        viewer.shows(tick=250)
        viewer.choose("Embed")
        viewer.press("Copy")
        viewer.says("Copied")
        (tmp_path / "index.html").write_text(
            viewer.root.get_by_label("Paste this").input_value()
            + f'<iframe src="{server.url}/matches/{hidden.pk}/embed/{query}"></iframe>'
            + f'<iframe src="{page}{query}"></iframe>'
        )
        assert not browser.errors

        visit = viewer.root.page
        visit.context.add_cookies([session])
        visit.goto(blog)
        frames = visit.frame_locator("iframe")
        embedded = Viewer(frames.nth(0))
        embedded.shows(mode="replay", tick=250, followed=1, camera="chase")
        embedded.seek(100)
        assert "not public" in frames.nth(1).locator("main").inner_text()
        assert frames.nth(2).locator("[data-viewer]").count() == 0
        assert any("frame-ancestors" in error for error in browser.errors)
        with visit.context.expect_page() as opened:
            embedded.choose("Open on Racecraft")
        Viewer(opened.value).shows(match=public.pk, tick=100, camera="chase")


def test_the_page_and_the_api_give_the_same_file_to_everybody(
    server, competition, organizer, tmp_path
):
    match = played(competition, ticks=300, aired=False)
    api = f"/api/v1/matches/{match.pk}"
    embedding = Client().get(f"{api}/embed").json()
    assert f'src="{embedding["url"]}"' in embedding["html"]
    assert organizer.get(embedding["url"]).content == Client().get(embedding["url"]).content
    files = {
        Client().get(f"{api}/offline").content,
        organizer.get(f"/matches/{match.pk}/offline/").content,
    }
    url = server.url + match.get_absolute_url()

    with chromium() as browser:
        path = open_viewer(browser, url).download("offline page", tmp_path)
        assert path.name == f"match-{match.pk}.html" and files == {path.read_bytes()}
        open_viewer(browser, f"{path.as_uri()}?tick=200", offline=True).shows(tick=200)
        assert not browser.errors
