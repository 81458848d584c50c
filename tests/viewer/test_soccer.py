"""Soccer and ball following in the viewer, and their events, telemetry and ghosts."""

from collections import Counter
from io import BytesIO

import numpy as np
import pytest

from simulation.errors import BadInput
from simulation.replay import Replay
from simulation.telemetry.ghosts import merge
from simulation.telemetry.reading import frames_of
from simulation.telemetry.seat import Telemetry
from simulation.telemetry.sheet import columns
from tests.axe import serious_faults
from tests.viewer.films import events_in_runs, events_of, film_of, replay_of
from tests.viewer.pixels import count, patch

BLUE, YELLOW, ORANGE = (0x1F, 0x63, 0xE0), (0xFF, 0xD2, 0x1F), (0xFF, 0x7A, 0x1A)
BALL = 6
PLACES = "(tick) => studio.viewer.player.show.frames.at(tick).map(({x, y}) => [x, y])"


@pytest.fixture(scope="module")
def match():
    return replay_of("soccer", "standard", "simple", "idle", half_seconds=25)


def shoot_out():
    return replay_of("soccer", "standard", "idle", "idle", half_seconds=1, decider=True)


def row_of(replay, row):
    return frames_of(replay, row, range(replay.frame_count))


def of_kind(replay, kind):
    return [event for event in events_of(replay) if event["kind"] == kind]


def text_of(screen, part):
    return screen.page.locator(f"[data-part={part}]").text_content()


def test_events_add_up_to_the_score_however_the_frames_are_cut(match):
    scorers = Counter(goal["seats"][0] for goal in of_kind(match, "goal"))
    assert scorers[0]
    assert [scorers[0], scorers[1]] == [it.outcome.score for it in match.record.result.results]
    assert [it["tick"] for it in of_kind(match, "period")] == [25 * 33]
    for replay in (match, shoot_out()):
        assert events_in_runs(replay, 7) == events_of(replay)
    assert [it["seats"] for it in of_kind(shoot_out(), "kick")] == [
        it["seats"] for it in of_kind(shoot_out(), "to_kick")
    ]
    assert len(of_kind(shoot_out(), "kick")) == 20


def test_the_goals_that_a_forfeit_awards_are_not_told_as_goals():
    replay = replay_of("soccer", "standard", "failing", "idle", half_seconds=2)
    assert row_of(replay, BALL)["goals_1"][-1] == 3
    assert (len(of_kind(replay, "forfeit")), of_kind(replay, "goal")) == (1, [])


def test_a_goal_shows_from_its_tick_on_and_nothing_slides_to_the_kick_off(studio, match):
    goal, ball = of_kind(match, "goal")[0]["tick"], row_of(match, BALL)
    restart = int(ball["placed"].searchsorted(ball["placed"][goal] + 1))
    with studio.screen(film_of(match)) as screen:
        before = screen.look(goal - 0.1, "overview", None)
        assert "Goal" not in text_of(screen, "signal") + text_of(screen, "ticker")
        after = screen.look(goal, "overview", None)
        assert text_of(screen, "signalText") == "Goal"
        assert "1\N{EN DASH}0" in text_of(screen, "ticker")
        assert (before[:40] != after[:40]).any(), "the scoreboard"
        assert screen.page.locator(f"[data-part=marks] [data-at='{goal}']").is_visible()

        places = [screen.page.evaluate(PLACES, restart + it) for it in (-1, -0.5, 0)]
        assert places[0] == places[1] != places[2]
        picture = screen.look(restart, "overview", None)
        assert text_of(screen, "signalText") == "Kick-off"
        for place, colour in zip(places[2], [BLUE] * 3 + [YELLOW] * 3 + [ORANGE], strict=True):
            assert count(patch(screen, picture, place, 10), colour) > 60
        red, _, blue = patch(screen, picture, [it / 2 for it in places[0][BALL]], 30).T
        assert not (red > blue + 40).any(), "a trail from the net to the centre"
        assert not serious_faults(screen.page)


def test_the_heat_map_is_hottest_where_the_team_stayed_and_survives_a_seek(studio, match):
    keeper = row_of(match, 3)
    with studio.screen(film_of(match), "?layers=heat,-trails", width=360, dark=True) as screen:
        first = screen.look(800, "follow", 1)
        assert "Team idle 1, from the start to 0:2" in text_of(screen, "scales")
        # In the second half it stands at the other end.
        late = screen.look(match.frame_count - 2, "follow", 1)
        other_end = np.median(keeper["x"][900:]), np.median(keeper["y"][900:]) + 0.06
        assert patch(screen, first, other_end)[..., 0].mean() < 60
        assert patch(screen, late, other_end)[..., 0].mean() > 100
        assert (screen.look(800, "follow", 1) == first).all()
        assert not serious_faults(screen.page)


@pytest.mark.parametrize(
    ("samples", "rules", "headline"),
    [
        (("idle", "idle"), {"half_seconds": 1}, "A draw, 0\N{EN DASH}0"),
        (("idle", "idle"), {"half_seconds": 1, "decider": True}, "{winner} wins by lots"),
        (("failing", "idle"), {"half_seconds": 2}, "Team idle 1 wins by forfeit"),
        (("idle",), {"half_seconds": 1}, "A draw, 0\N{EN DASH}0"),
    ],
)
def test_the_result_card_agrees_with_the_referee(studio, samples, rules, headline):
    replay = replay_of("soccer", "standard", *samples, **rules)
    winner = min(replay.record.result.results, key=lambda it: it.outcome.position).name
    with studio.screen(film_of(replay), width=400, height=500) as screen:
        screen.call("settle", replay.frame_count, "follow", 0)
        assert text_of(screen, "headline") == headline.format(winner=winner)


def test_telemetry_has_the_seats_own_robots_and_the_ball(match):
    table = columns(Telemetry(match, 1))
    assert (table["robot3.x (m)"] == row_of(match, 5)["x"]).all()
    assert table["goals_0"][-1] == match.record.result.results[0].outcome.score
    telemetry = Telemetry(match, 0)
    for first in (1500, 10, 1100):
        stretch = telemetry.stretch(first, first + 20)
        sensed = stretch.sensed["ball"][:, 0]
        assert abs(sensed) == pytest.approx(abs(stretch.frames["ball.x"]), abs=0.001)


def test_ghosts_follow_a_ball_each_and_a_failed_one_is_last(studio):
    runs = [replay_of("soccer", "follow-eight", it) for it in ("failing", "idle", "simple")]
    ghosts = Replay(BytesIO(merge(runs)))
    assert [it.outcome.position for it in ghosts.record.result.results] == [3, 2, 1]
    assert [it["number"] for it in of_kind(ghosts, "scenario")] == list(range(2, 9))
    with studio.screen(film_of(ghosts), width=360) as screen:
        screen.call("settle", 30, "follow", 2)
        assert text_of(screen, "progress") == "Scenario 2/8"
        assert f"{row_of(runs[2], 1)['score'][30]:.3f}" in text_of(screen, "readout")
        screen.call("settle", ghosts.frame_count, "overview", None)
        score = runs[2].record.result.results[0].outcome.score
        assert text_of(screen, "headline").startswith(f"Team simple 0 wins with {score:.3f}")
        assert text_of(screen, "podium").endswith("Controller failed")
    with pytest.raises(BadInput, match="no ghost races"):
        merge([replay_of("soccer", "standard", "idle", half_seconds=1)] * 2)
