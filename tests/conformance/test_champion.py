"""The champion on TORCS's tracks, beside the entries of 2008 and TORCS's own robots."""

from statistics import median

import pytest

import racecraft
from benchmarks.champion import (
    BEST_OF_2008_M,
    outcomes,
    robot_laps_s,
    torcs_tracks,
    tracks_of_2008,
)
from simulation.circuit.templates import ENTRIES_OF_2008

pytestmark = pytest.mark.conformance


def test_it_beats_the_robots_on_roads_and_nearly_matches_them_flat_out():
    robots_s, tracks = robot_laps_s(), torcs_tracks()
    assert len(robots_s) == 5
    for name, robot_s in robots_s.items():
        (outcome,) = outcomes([tracks[name]], laps=3)
        allowed = 1.01 if name == "d-speedway" else 0.97
        assert min(outcome.measures["lap_times_s"]) < allowed * robot_s, name


@pytest.mark.parametrize("name", BEST_OF_2008_M)
def test_it_beats_the_best_distance_of_2008(name):
    track = tracks_of_2008()[name]
    assert median(each.score for each in outcomes([track], range(10))) > BEST_OF_2008_M[name]


def test_it_does_so_in_the_2008_car_where_the_margin_is_least():
    track = tracks_of_2008()["D-Speedway"]
    match = racecraft.run("circuit", track, "sample:champion", preset=2008, countdown=True)
    assert match.results[0].outcome.score > BEST_OF_2008_M["D-Speedway"]


@pytest.mark.parametrize("name", BEST_OF_2008_M)
def test_it_wins_most_races_against_the_five(name):
    races = outcomes([tracks_of_2008()[name]], range(6), ENTRIES_OF_2008, laps=3)
    assert all(each.finished for each in races)
    assert median(each.position for each in races) == 1


def test_it_laps_every_track_with_at_most_one_scrape_in_spite_of_noise():
    runs = outcomes(torcs_tracks().values(), laps=2, noise=True)
    assert [run.finished for run in runs] == [True] * 38
    *others, worst = sorted(run.measures["damage"] for run in runs)
    assert not any(others)
    assert worst < 200
