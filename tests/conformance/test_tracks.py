"""Debian's TORCS tracks against TORCS's own figures, and surveyed centrelines."""

import csv
from pathlib import Path

import pytest

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.venues import track_of
from simulation.errors import BadInput
from tests.tracks.driving import drive_simple, ram_barriers

pytestmark = pytest.mark.conformance

SHARED = Path(__file__).parents[3] / "shared"
TORCS = Path("/usr/share/games/torcs")


@pytest.fixture(scope="module")
def expected():
    with (SHARED / "circuit" / "torcs-tracks.csv").open() as file:
        return list(csv.DictReader(file))


@pytest.fixture(params=range(38))
def row(expected, request):
    return expected[request.param]


def test_a_torcs_track_has_the_figures_that_torcs_gives(row):
    venue = DISCIPLINE.load_venue(str(TORCS / row["path"]))
    facts = DISCIPLINE.venue_facts(venue, {})
    assert (venue.name, facts["min_width_m"]) == (row["name"], float(row["width_m"]))
    assert facts["length_m"] == pytest.approx(float(row["length_m"]), abs=0.1)
    assert facts["min_radius_m"] == pytest.approx(float(row["min_radius_m"]), abs=0.15)
    assert facts["height_range_m"] == pytest.approx(float(row["height_range_m"]), abs=0.15)
    assert facts["max_bank_deg"] == pytest.approx(float(row["max_banking_deg"]), abs=0.15)
    blueprint = track_of(venue).blueprint
    frictions = {blueprint.surfaces[section.surface].friction for section in blueprint.sections}
    assert float(row["main_friction"]) in frictions


def test_a_torcs_track_can_be_lapped_and_its_barriers_hold(row):
    venue = DISCIPLINE.load_venue(str(TORCS / row["path"]))
    assert drive_simple(venue, laps=1)[0].finished
    beyond_m, jump_m = ram_barriers(track_of(venue), 20)
    assert beyond_m < 0 and jump_m < 20


@pytest.mark.parametrize("name", ["ruudskogen", "street-1", "g-track-3", "e-track-3", "wheel-2"])
def test_a_solo_replay_is_under_100_kb(name):
    _, replay = drive_simple(
        DISCIPLINE.load_venue(str(TORCS / "tracks" / "road" / name)), ticks=10_000
    )
    assert len(replay.getvalue()) < 100_000


@pytest.mark.parametrize(
    ("name", "length_m", "width_m", "height_m"),
    [("Norisring", 2296, 10.3, 0), ("Suzuka", 5803, 7.8, 4.5)],
)
def test_a_surveyed_centreline_can_be_lapped(name, length_m, width_m, height_m):
    venue = DISCIPLINE.load_venue(str(SHARED / "f1tenth" / "centrelines" / f"{name}.csv"))
    facts = DISCIPLINE.venue_facts(venue, {})
    assert facts["length_m"] == pytest.approx(length_m, rel=0.005)
    assert facts["min_width_m"] == pytest.approx(width_m, abs=0.1)
    assert facts["height_range_m"] == height_m
    assert drive_simple(venue, laps=1)[0].finished
    beyond_m, jump_m = ram_barriers(track_of(venue), 20)
    assert beyond_m < 0 and jump_m < 20


def test_a_model_cars_centreline_is_too_narrow():
    path = next((SHARED / "f1tenth" / "maps").rglob("Sochi_centerline.csv"))
    with pytest.raises(BadInput, match=r"Line 2, at \(0\.0, 0\.0\): the road is too narrow, 2\.20"):
        DISCIPLINE.load_venue(str(path))
