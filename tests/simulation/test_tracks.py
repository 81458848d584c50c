import json
import math

import numpy as np
import pytest

from simulation.circuit.blueprint import STANDARD_SURFACES, Blueprint, Section
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.track import build_track, find_overlap
from simulation.circuit.venues import generate_venue, track_of
from simulation.errors import BadInput
from tests.simulation.rig import Rig, shipped, stadium

SQUARE = """\
width = 10
corners = [
  { x = 500, y = 0, radius = 50 },
  { x = 500, y = 500, radius = 50 },
  { x = 0, y = 500, radius = 50 },
  { x = 0, y = 0, radius = 50 },
]
"""


@pytest.fixture
def load(tmp_path):
    def load_text(text, encoding="utf-8"):
        (tmp_path / "my track.toml").write_bytes(text.encode(encoding))
        return DISCIPLINE.load_venue(str(tmp_path / "my track.toml"))

    return load_text


def test_a_rounded_square_has_the_length_that_geometry_gives(load):
    venue = load(SQUARE)
    assert venue.name == "my track"
    assert track_of(venue).length_m == pytest.approx(4 * 400 + math.tau * 50)
    assert track_of(venue).edges[0] == pytest.approx(track_of(venue).edges[-1], abs=1e-9)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("width = 10", "widht = 10", "widht: there is no such key; choose from name"),
        ("width = 10", "width = 2", "width: input should be greater than or equal to 5"),
        ("width = 10", "width = nan", "width: input should be a finite number"),
        ("width = 10", "width = = 10", "not valid TOML.*line 1"),
        ("width = 10", 'surface = "ice"', "no surface 'ice'; choose from asphalt"),
        ("y = 500, radius = 50 }", "y = 500 }", "corners 2 radius: field required"),
        ("y = 500, radius = 50 }", "y = 500, radius = 300 }", "Corners 2 and 3 are 500 m apart"),
        ("x = 500, y = 0, radius = 50", "x = 500, y = 0, radius = 4", "bend at .* too tight"),
        ("x = 500, y = 500", "x = 500, y = 0", "Corners 1 and 2 are 0 m apart"),
        ("y = 500, radius = 50 }", "y = 500, radius = 50, height = 900 }", "has a slope of"),
        ("500", "50000", "must be 300 to 50,000 m|less than or equal to 50000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_file_is_refused_with_its_cause(load, old, new, message):
    with pytest.raises(BadInput, match=message):
        load(SQUARE.replace(old, new))


def test_a_crossing_needs_a_bridge(load):
    bridged = ((DISCIPLINE.folder / "tracks") / "crossover.toml").read_text()
    assert load(bridged).name == "Crossover"
    with pytest.raises(BadInput, match=r"The road at [\d,]+ m overlaps the road at [\d,]+ m"):
        load(bridged.replace("height = 8", "height = 2"))


def test_an_open_chain_of_sections_is_refused():
    sections = [Section(length=600, turn=6, width=10)]
    with pytest.raises(BadInput, match=r"open: it ends 28\.2 m from the start line"):
        build_track(Blueprint(surfaces=STANDARD_SURFACES, sections=sections))


def test_a_run_off_wider_than_its_bend_stops_short_of_the_centre():
    gates = stadium(radius_m=20, width=10, side=40).gates
    assert gates["barrier_m"][:, 0].min() == pytest.approx(18)
    assert gates["barrier_m"][0] == pytest.approx([45, 45])


def test_a_hill_slows_a_coasting_car():
    track = shipped("highlands")
    cell = track.gates["grade_sin"].argmax()
    grade = track.gates["grade_sin"][cell]
    along_m = track.gates["distance_m"][cell] + 10
    up, down = (
        Rig(track).place(along_m=along_m, turned_deg=turned, km_h=20).hold(1, gear=0).obs["speedX"]
        for turned in (0, 180)
    )
    assert grade > 0.04
    assert (down - up) / 3.6 == pytest.approx(2 * 9.81 * grade, rel=0.1)


def test_the_shipped_tracks_have_room_for_their_run_off():
    assert len(DISCIPLINE.venue_names()) >= 6
    assert [
        find_overlap(shipped(name), with_run_off=True) for name in DISCIPLINE.venue_names()
    ] == [None] * 7


def test_generated_tracks_are_valid_repeatable_and_all_different():
    seeds = [*range(40), 2**200 + 1]
    venues = [generate_venue(seed) for seed in seeds]
    assert venues[7] == generate_venue(7) == DISCIPLINE.load_venue("generated:7")
    assert str(seeds[-1]) not in json.dumps(venues[-1].document)
    tracks = [track_of(venue) for venue in venues]
    assert len({track.length_m for track in tracks}) == len(seeds)
    assert all(2400 <= track.length_m <= 4200 for track in tracks)
    assert not any(find_overlap(track, with_run_off=True) for track in tracks)
    assert {np.sign(np.diff(track.gates["heading"][[0, -1]])[0]) for track in tracks} == {-1, 1}


def test_a_picture_shows_the_road_and_its_verges():
    picture = DISCIPLINE.venue_picture(DISCIPLINE.load_venue("parkland"))
    colours = {colour for _, colour in picture.getcolors(10**6)}
    assert {(0x4B, 0x50, 0x58), (0x8C, 0xC0, 0x7A)} <= colours
