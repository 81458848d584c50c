"""Video clips, played back by the browser."""

import io
from base64 import b64decode, b64encode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import racecraft
from tests.portable.rig import PATIENCE_MS, Viewer

# Answered by the test itself. A page from plain HTTP has no WebCodecs, unless it is on loopback.
SECURE, PLAIN_HTTP = "https://racecraft.test/", "http://racecraft.test/"

PLAY = """async (data) => {
    const video = document.createElement("video");
    const next = (type) => new Promise((resolve, reject) => {
        video.addEventListener(type, resolve);
        video.onerror = () => reject(Error(video.error.message));
    });
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    video.src = URL.createObjectURL(new Blob([bytes]));
    await next("loadeddata");
    const { duration, videoWidth: width, videoHeight: height } = video;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pictures = [];
    for (const share of [0.02, 0.98]) {
        video.currentTime = share * duration;
        await next("seeked");
        canvas.getContext("2d").drawImage(video, 0, 0);
        pictures.push(canvas.toDataURL().split(",")[1]);
    }
    return [duration, pictures];
}"""


def open_dialog(browser, replay, url, **options):
    html = racecraft.watch(replay, tick=900, seat=1).html()
    page = browser.new_page(**options)
    page.route(url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(url)
    viewer = Viewer(page)
    viewer.shows(tick=900)
    viewer.choose("video clip")
    return viewer


def record(viewer, start, end):
    viewer.root.get_by_role("textbox", name="From").fill(start)
    viewer.root.get_by_role("textbox", name="To").fill(end)
    viewer.press("Record")


@pytest.mark.parametrize(("url", "kind"), [(SECURE, "mp4"), (PLAIN_HTTP, "webm")])
def test_a_clip_lasts_as_chosen_and_shows_the_race_and_its_order(race, browser, url, kind):
    viewer = open_dialog(browser, race[1], url, width=360)
    assert viewer.root.evaluate("'VideoEncoder' in window") == (url == SECURE)
    with viewer.root.page.expect_download(timeout=2 * PATIENCE_MS) as started:
        record(viewer, "0:19", "20,0")
    assert started.value.suggested_filename == f"Harbour 19-20 s.{kind}"
    data = b64encode(started.value.path().read_bytes()).decode()
    viewer.press("Close")
    viewer.shows(tick=900, paused="true", followed=1)

    duration, pictures = browser.new_page().evaluate(PLAY, data)
    assert duration == pytest.approx(1, abs=0.002)
    first, last = (
        np.array(Image.open(io.BytesIO(b64decode(it))).convert("L"), int) for it in pictures
    )
    assert first.shape == (720, 1280)
    assert (abs(first - last)[52:, 290:] > 30).mean() > 0.02
    has_name = [(first[52 + 40 * line : 92 + 40 * line, 82:200] > 150).any() for line in range(4)]
    assert has_name == [True, True, True, False]


def test_a_wrong_stretch_is_explained_and_a_recording_can_be_cancelled(browser, tmp_path):
    played = racecraft.run(
        "circuit", "harbour", "sample:fast", "sample:simple", ticks=6500, trusted=True
    )
    viewer = open_dialog(browser, played, SECURE)
    downloads = []
    viewer.root.page.on("download", downloads.append)
    for start, end, words in [
        ("soon", "5", "such as 1:07.5"),
        ("9", "5", "after the start"),
        ("2:00", "2:11", "ends at 2:10.0"),
        ("0", "2:01", "longer than 2 minutes"),
    ]:
        record(viewer, start, end)
        viewer.says(words)
    record(viewer, "0", "2:00")
    expect(viewer.root.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    viewer.press("Cancel")
    viewer.says("Cancelled.")

    viewer.press("Record")
    viewer.root.page.keyboard.press("Escape")
    viewer.shows(tick=900, paused="true")
    viewer.press("Play")
    expect(viewer.root).not_to_have_attribute("data-tick", "900")
    assert not downloads
