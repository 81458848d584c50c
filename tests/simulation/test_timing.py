import math

import pytest

from tests.simulation.rig import Rig, stadium


def follow(obs, km_h=100, lane=0.0):
    steer = 3 * obs["angle"] - (obs["trackPos"] - lane)
    return {"steer": steer, "accel": (km_h - obs["speedX"]) / 10}


def short_track(**more):
    return stadium(straight_m=200, radius_m=60, **more)


def race_to_the_end(rig, *drivers):
    while rig.tick(*(d(obs) for d, obs in zip(drivers, rig.race.observations, strict=True))):
        pass
    return rig.world.outcomes()


def test_driving_backwards_scores_negative_and_completes_no_lap():
    rig = Rig(short_track(), ticks=5000).place(along_m=-25, turned_deg=180)

    def wrong_way(obs):
        aim = math.remainder(obs["angle"] + math.pi, math.tau)
        return {"steer": 3 * aim + obs["trackPos"], "accel": (80 - obs["speedX"]) / 10}

    (outcome,) = race_to_the_end(rig, wrong_way)
    assert outcome.score < -2 * rig.track.length_m
    assert outcome.measures["lap_times_s"] == []


def test_crossing_the_line_to_and_fro_earns_nothing():
    rig = Rig(stadium(), laps=1)
    for _ in range(3):
        rig.until(lambda obs: obs["distRaced"] > 27, accel=0.2, gear=1)
        rig.hold(1, brake=1)
        rig.until(lambda obs: obs["distRaced"] < 23, accel=0.2, gear=-1)
        rig.hold(1, brake=1)
    assert rig.obs["lastLapTime"] == 0
    assert rig.obs["distRaced"] == pytest.approx(25 + rig.car["x"])
    assert not rig.world.outcomes()[0].finished


def test_recrossing_the_line_after_a_lap_counts_it_once():
    rig = Rig(short_track())
    while not rig.obs["lastLapTime"]:
        rig.tick(**follow(rig.obs))
    lap_m = float(rig.obs["distRaced"])
    rig.hold(2, brake=1).until(lambda obs: obs["distRaced"] < lap_m - 5, accel=0.3, gear=-1)
    rig.hold(1, brake=1).until(lambda obs: obs["distRaced"] > lap_m + 5, accel=0.3)
    assert len(rig.world.outcomes()[0].measures["lap_times_s"]) == 1


def test_a_short_cut_earns_no_more_than_the_ground_covered():
    rig = Rig(stadium(straight_m=200, radius_m=60, width=10, side=45))
    rig.place(along_m=110, left_m=35, km_h=40)
    x, y, from_line_m = rig.car["x"], rig.car["y"], rig.obs["distFromStart"]
    rig.hold(1, gear=0)
    driven_m = math.hypot(rig.car["x"] - x, rig.car["y"] - y)
    assert rig.obs["distFromStart"] - from_line_m > 2 * driven_m
    assert rig.obs["distRaced"] == pytest.approx(driven_m, rel=0.01)


def test_laps_are_timed_from_the_start_and_the_race_ends_at_the_line():
    rig = Rig(short_track(), ticks=None, laps=3)
    (outcome,) = race_to_the_end(rig, follow)
    first, second, third = outcome.measures["lap_times_s"]
    assert outcome.finished
    assert outcome.score == pytest.approx(3 * rig.track.length_m, abs=0.001)
    assert outcome.measures["distance_m"] == pytest.approx(outcome.score + 25, abs=0.002)
    assert first > second + 1
    assert second == pytest.approx(third, abs=0.02)
    assert outcome.measures["finish_time_s"] == pytest.approx(first + second + third, abs=0.003)
    assert 0 <= rig.seconds - outcome.measures["finish_time_s"] <= 0.02


def test_finishers_go_by_time_and_the_rest_follow_by_distance():
    rig = Rig(short_track(width=40), cars=4, ticks=None, laps=1)

    def gives_up(obs):
        return follow(obs, 120, lane=0.8) if obs["distRaced"] < 400 else {"brake": 1}

    outcomes = race_to_the_end(
        rig,
        gives_up,
        lambda obs: follow(obs, 60, lane=-0.7),
        lambda obs: follow(obs, 90, lane=0),
        lambda obs: {},
    )
    assert [outcome.position for outcome in outcomes] == [3, 2, 1, 4]
    assert [outcome.finished for outcome in outcomes] == [False, True, True, False]
    assert outcomes[0].retired == outcomes[3].retired == "Made no progress"
    assert rig.cars["gap_s"][3] > 50
    gap_s = outcomes[1].measures["finish_time_s"] - outcomes[2].measures["finish_time_s"]
    assert rig.cars["gap_s"][1] == pytest.approx(gap_s, abs=0.002)


def test_a_crawler_runs_out_of_race_time():
    rig = Rig(short_track(), ticks=None, laps=1)
    (outcome,) = race_to_the_end(rig, lambda obs: follow(obs, 10))
    assert outcome.retired == "Did not finish in time"
    assert rig.seconds == pytest.approx(84.5 + rig.track.length_m / 10, abs=0.02)


def test_a_timed_run_ranks_by_distance_and_never_retires_a_parked_car():
    rig = Rig(stadium(width=40), cars=3, ticks=4000)

    def stops_at(metres, lane):
        return lambda obs: follow(obs, 30, lane) if obs["distRaced"] < metres else {"brake": 1}

    outcomes = race_to_the_end(rig, stops_at(100, 0.6), stops_at(105, -0.6), lambda obs: {})
    assert [outcome.position for outcome in outcomes] == [2, 1, 3]
    assert all(outcome.finished for outcome in outcomes)
    assert rig.seconds == 80
