"""The arena in the viewer, its events, and the pictures in telemetry."""

import io
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import racecraft
from simulation.telemetry.answers import answer
from simulation.telemetry.reading import frames_of
from simulation.telemetry.seat import Telemetry
from simulation.telemetry.sheet import columns
from tests.axe import serious_faults
from tests.viewer.films import events_in_runs, events_of, film_of, replay_of
from tests.viewer.pixels import count, patch

PYRAMID = (0xFF, 0xE0, 0x20)
ROBOTS = ("seeker", "random", "seeker", "failing")
PHOTOGRAPHS = """async ([ticks, seat]) => {
    const { photographer } = await import("/static/viewer/disciplines/arena/monitor.js");
    const { frames, presentation } = studio.viewer.player.show;
    const photograph = photographer(presentation.scene.camera);
    const text = ({ data }) => btoa(String.fromCharCode(...data));
    return ticks.map((tick) => text(photograph(frames.at(tick), seat)));
}"""

ONCE_PAINTED = """async (canvas) => {
    const isPainted = () => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3];
    for (let frame = 0; frame < 600 && !isPainted(); frame++)
        await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
}"""


@pytest.fixture(scope="module")
def match():
    return replay_of("arena", "pillars", *ROBOTS, life=20, ticks=400)


def seen_by(replay, seat):
    return Telemetry(replay, seat).stretch(0, replay.frame_count).pictures["image"]


def decoded(url):
    return np.array(Image.open(io.BytesIO(b64decode(url.partition(",")[2]))).convert("RGB"))


def test_events_add_up_to_each_life_however_the_frames_are_cut(match):
    events = events_of(match)
    assert {it["kind"] for it in events} >= {"pyramid", "death", "retirement"}
    for seat, result in enumerate(match.record.result.results[:3]):
        own = [it for it in events if it["seats"] == [seat]]
        gained = sum(it["seconds"] for it in own if it["kind"] in ("pyramid", "cube"))
        left = max(20 + gained - result.outcome.score, 0)
        assert result.outcome.measures["life_left_s"] == pytest.approx(left)
    unexplained = [it | {"why": "Controller failed"} if "why" in it else it for it in events]
    assert events_in_runs(match, 7) == unexplained


@pytest.mark.parametrize(("venue", "width", "height"), [("pillars", 32, 24), ("dusk", 45, 33)])
def test_the_browser_takes_the_picture_that_the_controller_got(studio, venue, width, height):
    rules = {"ticks": 200, "image_width": width, "image_height": height}
    replay = replay_of("arena", venue, *["seeker"] * 8, **rules)
    seen = seen_by(replay, 5)
    with studio.screen(film_of(replay), width=400, height=500) as screen:
        taken = screen.page.evaluate(PHOTOGRAPHS, [list(range(200)), 5])
    taken = np.frombuffer(b"".join(map(b64decode, taken)), np.uint8).reshape(-1, height, width, 4)
    wrong = (taken[..., :3] != seen[:200]).any(axis=-1)
    assert wrong.mean() < 1e-4


@pytest.mark.parametrize("options", [{}, {"width": 360, "dark": True, "reduced_motion": "reduce"}])
def test_the_picture_is_crisp_beside_the_floor_and_a_pyramid_vanishes(studio, match, options):
    taking = next(it for it in events_of(match) if it["kind"] == "pyramid")
    tick, [seat] = taking["tick"], taking["seats"]
    pyramids = match.presentation.scene["pyramids"]
    items = [frames_of(match, row, range(tick, tick + 1)) for row in range(4, 4 + pyramids)]
    [place] = [(it["x"][0], it["y"][0]) for it in items if it["state"][0]]
    with studio.screen(film_of(match), **options) as screen:
        picture = screen.look(tick - 3, "follow", seat)
        assert count(patch(screen, picture, place, 8), PYRAMID) > 10
        assert "Pyramid" not in screen.page.locator("[data-part=ticker]").text_content()

        seen = seen_by(match, seat)[tick - 3]
        rows, across = np.nonzero((picture == seen[0, 0]).all(axis=-1))
        zoom = (across.max() + 1 - across.min()) // 32
        shown = picture[rows.min() :, across.min() :][: 24 * zoom, : 32 * zoom]
        assert zoom >= 4
        assert (shown != seen.repeat(zoom, 0).repeat(zoom, 1)).any(axis=-1).mean() < 0.005

        picture = screen.look(tick + 15, "follow", seat)
        assert not count(patch(screen, picture, place, 8), PYRAMID)
        assert "+8 s" in screen.page.locator("[data-part=ticker]").text_content()
        life = frames_of(match, seat, range(tick + 15, tick + 16))["life"][0]
        assert f"{life:.1f} s" in screen.page.locator(f"tr[data-seat='{seat}']").text_content()
        assert not serious_faults(screen.page)


def test_a_saved_page_has_the_exact_picture_in_its_telemetry(studio, tmp_path):
    played = racecraft.run("arena", "woxbot", "sample:seeker", trusted=True, ticks=300)
    screening = racecraft.watch(played, tick=260, seat=0, telemetry=True)
    screening.save_html(tmp_path / "match.html")
    page = studio.browser.new_page()
    page.goto((tmp_path / "match.html").as_uri())
    canvas = page.get_by_role("img", name="The image that the controller got")
    expect(canvas).to_be_visible()
    assert (decoded(canvas.evaluate(ONCE_PAINTED)) == seen_by(screening.replay, 0)[260]).all()
    assert not serious_faults(page)
    assert [name for name in screening.columns() if name.startswith("obs.")] == [
        "obs.tick",
        "obs.life (s)",
    ]
    page.context.close()


@pytest.mark.parametrize(
    ("discipline", "venue", "sample", "rules"),
    [
        ("arena", "woxbot", "seeker", {"life": 120}),
        ("circuit", "harbour", "simple", {"vision": True}),
    ],
)
def test_telemetry_finds_the_same_pictures_from_a_checkpoint(discipline, venue, sample, rules):
    replay = replay_of(discipline, venue, sample, ticks=1100, **rules)
    telemetry = Telemetry(replay, 0)
    seen = telemetry.stretch(0, 1100).pictures["image"]
    assert len(columns(telemetry)) < 200
    size = answer(telemetry, "about")["page_ticks"]
    for number in (1000 // size, 0):
        strip = decoded(answer(telemetry, f"ticks/{number}", 60)["pictures"]["image"])
        wanted = np.concatenate(seen[number * size :][:size])
        assert (strip[: len(wanted)] == wanted).all()
