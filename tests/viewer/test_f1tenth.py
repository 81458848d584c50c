"""F1TENTH in the viewer, and its events, charts and ghosts."""

from io import BytesIO

import numpy as np
import pytest

from simulation.f1tenth.lidar.beams import BEAMS
from simulation.replay import Replay
from simulation.telemetry.answers import answer
from simulation.telemetry.ghosts import merge
from simulation.telemetry.seat import Telemetry
from tests.axe import serious_faults
from tests.viewer.films import events_of, film_of, replay_of
from tests.viewer.pixels import changed, count, paint_of, patch
from tests.viewer.studio import open_studio

ROAD, DUCT, SCAN = (0x4B, 0x51, 0x5C), (0xF0, 0x8A, 0x24), (0x5F, 0xF0, 0xFF)
CAST = "([seat]) => (({drawing, rows}) => drawing.scan(rows, seat))(studio.viewer.player.show)"


@pytest.fixture(scope="module")
def race():
    return replay_of("f1tenth", "hall", "cautious", "simple", "idle", ticks=300, noise=False)


def lap(sample):
    return replay_of("f1tenth", "hall", sample, laps=1)


def test_the_picture_has_the_map_the_cars_and_on_request_the_scan_that_a_car_sensed(race):
    start = race.presentation.scene["start"]
    left = 1j * np.exp(1j * start["yaw"])
    behind = complex(start["x_m"], start["y_m"]) + 1.5j * left
    sensed = Telemetry(race, 0).stretch(40, 41).sensed["scan"][0]
    with open_studio() as studio, studio.screen(film_of(race)) as screen:
        picture = screen.look(40)
        for aside_m, colour in ((-0.15, ROAD), (0.1, DUCT)):
            at = behind + (start["left_m"] + aside_m) * left
            assert count(patch(screen, picture, (at.real, at.imag)), colour) >= 15
        car = race.frames(0)[40, 0, :2] / 1000
        paint = paint_of(screen, race.presentation.names, 0)
        assert count(patch(screen, picture, car.tolist(), 12), paint) > 30
        driven_m = screen.page.locator("tr[data-seat='2'] [data-column=Distance]").text_content()
        assert driven_m == "0 m", "it has stood still, behind the line"
        assert "m/s" in screen.page.locator("[data-part=readout]").text_content()

        screen.page.keyboard.press("v")
        scanned = screen.look(40)
        assert count(scanned, SCAN) > count(picture, SCAN) + 200
        errors_m = abs(np.array(screen.page.evaluate(CAST, [0])) - sensed)
        assert sensed.min() < 1, "another car is in sight"
        assert np.percentile(errors_m, 98) < 0.03
        assert not serious_faults(screen.page)

        screen.page.emulate_media(color_scheme="light")
        screen.page.get_by_role("button", name="Scan", pressed=True).click()
        assert not changed(screen.look(40), picture)


def test_events_tell_the_referees_lap():
    run = lap("fast")
    [seconds] = run.record.result.results[0].outcome.measures["lap_times_s"]
    events = events_of(run)
    assert [it["kind"] for it in events] == ["sector"] * 3 + ["lap", "fastest_lap", "finish"]
    assert events[3]["seconds"] == pytest.approx(seconds, abs=0.001)
    assert sum(it["seconds"] for it in events[:3]) == pytest.approx(seconds, abs=0.002)


def test_telemetry_charts_a_lap_and_thins_the_scan_but_not_in_the_table():
    run = lap("fast")
    telemetry = Telemetry(run, 0)
    charts = answer(telemetry, "laps/1")
    assert charts["distance"][-1] == pytest.approx(run.presentation.scene["length_m"], abs=0.2)
    assert max(charts["series"][1]["values"][:-1]) == 8
    page = answer(telemetry, "ticks/4", patience_seconds=60)
    whole = telemetry.stretch(1000, 1001).sensed["scan"][0]
    assert len(whole) == BEAMS
    assert page["sensed"]["scan"][0] == pytest.approx(whole[::9], abs=1e-4)
    assert answer(telemetry, "about")["sensors"]["scan"] == "m (1 value in 9)"


def test_ghosts_finish_as_far_apart_as_their_runs():
    runs = [lap("simple"), lap("fast")]
    slow_s, fast_s = (it.record.result.results[0].outcome.measures["finish_time_s"] for it in runs)
    ghosts = Replay(BytesIO(merge(runs)))
    names = [channel.name for channel in ghosts.presentation.channels]
    last = ghosts.frames(ghosts.chunk_count - 1)[-1]
    assert last[:, names.index("position")].tolist() == [2, 1]
    assert last[0, names.index("gap")] / 100 == pytest.approx(slow_s - fast_s, abs=0.01)
