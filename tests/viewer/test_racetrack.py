"""The grid racetrack in the viewer, and its events, broadcast, telemetry and ghosts."""

from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest

from competitions.matches.live import wire
from competitions.matches.live.clock import log_whole
from simulation.replay import Replay
from simulation.telemetry.ghosts import merge
from simulation.telemetry.reading import frames_of
from simulation.telemetry.seat import Telemetry
from tests.axe import serious_faults
from tests.viewer.films import events_in_runs, events_of, film_of, replay_of
from tests.viewer.pixels import count, patch
from tests.viewer.studio import open_studio

HIT, FAILURE, FARTHEST = (0xA3, 0x14, 0x1F), (0x5F, 0xD4, 0xFF), (0x44, 0x01, 0x54)
RECKLESS = 2
BODIES = "(tick) => studio.viewer.player.show.frames.at(tick).map(({body}) => [body.x, -body.y])"
LINK = """async () => {
    const { linkState } = await import("/static/viewer/link.js");
    return linkState(studio.viewer).get("layers");
}"""


def series(*samples, episodes=30):
    return replay_of("racetrack", "hairpin", *samples, episodes=episodes, crash="restart")


@pytest.fixture(scope="module")
def match():
    return series("simple", "simple", "reckless")


def channels(replay, seat):
    columns = frames_of(replay, seat, range(replay.frame_count))
    return {name: values.astype(int) for name, values in columns.items()}


def test_the_picture_tells_each_move_and_a_link_keeps_its_layers(match):
    car = channels(match, RECKLESS)
    crash = int(car["crashed"].argmax())
    failure = int((car["failed"] & ~car["crashed"]).argmax())
    restart = int(car["episode"].searchsorted(1))
    glide = int(((abs(car["vx"]) > 2) & (car["crashes"] == 0)).argmax())
    with open_studio() as studio, studio.screen(film_of(match), "?layers=-paths,x") as screen:
        page = screen.page

        def cell(tick, x="x", y="y"):
            return [int(car[x][tick]), int(car[y][tick])]

        def shows(tick, colour, x, y):
            picture = screen.look(tick, "overview", None)
            return count(patch(screen, picture, (x, -y), 22), colour)

        assert shows(crash, HIT, *cell(crash, "hit_x", "hit_y")) > 100
        assert not shows(crash + 2, HIT, *cell(crash, "hit_x", "hit_y"))
        page.keyboard.press("h")
        assert shows(crash + 2, HIT, *cell(crash, "hit_x", "hit_y")) > 100
        assert shows(failure, FAILURE, *cell(failure)) > 100
        velocity = f"v ({car['vx'][failure]}, {car['vy'][failure]})".replace("-", "\N{MINUS SIGN}")
        row = page.locator(f"tr[data-seat='{RECKLESS}']").text_content()
        assert velocity in row
        assert "failed" in row

        halfway = np.mean([cell(glide - 1), cell(glide)], axis=0)
        assert page.evaluate(BODIES, glide - 0.5)[RECKLESS] == pytest.approx(halfway, abs=0.3)
        assert page.evaluate(BODIES, restart - 0.5) == page.evaluate(BODIES, restart - 1)
        assert len({tuple(body) for body in page.evaluate(BODIES, 0)}) == 3

        assert page.evaluate(LINK) is None
        page.get_by_role("button", name="Values").click()
        assert shows(restart - 1, FARTHEST, *cell(0)) > 200
        assert page.evaluate(LINK) == "values"
        assert page.get_by_text("Moves to go").is_visible()
        assert not page.get_by_role("button", name="Chase").is_visible()

        screen.look(match.frame_count, "overview", None)
        score = match.record.result.results[RECKLESS].outcome.score
        assert f"{score:.2f} moves" in page.get_by_role("group", name="Result").text_content()
        assert page.locator("[data-part=progress]").text_content() == "Episode 30/30"
        assert not serious_faults(page)


def test_events_add_up_to_the_score_however_the_frames_are_cut(match):
    events = events_of(match)
    own = [it for it in events if it["seats"] == [RECKLESS]]
    moves = [it["moves"] for it in own if it["kind"] == "finish"]
    assert round(np.mean(moves), 4) == (match.record.result.results[RECKLESS].outcome.score)
    crashes = [it["tick"] for it in own if it["kind"] == "crash"]
    assert crashes
    assert channels(match, RECKLESS)["crashed"][crashes].all()

    assert events_in_runs(match, 7) == events


@pytest.mark.parametrize("episodes", [2, 24, 200])
def test_a_broadcast_leaves_out_the_middle_of_a_long_match(episodes):
    replay, log = series("simple", episodes=episodes), []
    log_whole(log, replay)
    *headers, end = map(wire.read_header, log)
    seconds = min(replay.record.result.sim_seconds, 120)
    assert (end.first_frame, end.airs_at) == (replay.frame_count, pytest.approx(seconds + 0.2))
    runs = [it for it in headers if it.kind == wire.Kind.FRAMES]
    assert runs[-1].first_frame + runs[-1].frame_count == replay.frame_count
    gaps = [b.first_frame for a, b in pairwise(runs) if a.first_frame + a.frame_count < b[1]]
    told = [
        it for message in log if message[0] == wire.Kind.EVENTS for it in wire.read_events(message)
    ]
    assert gaps == [it["tick"] for it in told if it["kind"] == "skip"]
    assert len(gaps) == (seconds == 120)
    assert told[-1] == events_of(replay)[-1]


def test_telemetry_goes_back_and_forth_without_checkpoints(match):
    telemetry, car = Telemetry(match, RECKLESS), channels(match, RECKLESS)
    for first in (700, 10, 500):
        sensed = telemetry.stretch(first, first + 50).sensed["x"]
        was_asked = ~np.isnan(sensed)
        assert was_asked.sum() > 20
        assert (sensed == car["x"][first : first + 50])[was_asked].all()


def test_the_ghost_with_the_fewest_moves_wins():
    ghosts = Replay(BytesIO(merge([series("cautious", episodes=2), series("simple", episodes=2)])))
    assert [it.outcome.position for it in ghosts.record.result.results] == [2, 1]
    assert channels(ghosts, 1)["position"][-10] == 1
