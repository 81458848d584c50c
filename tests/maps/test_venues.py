"""Shipped, generated and scaled maps, and the document that keeps any map."""

import math

import numpy as np
import pytest
import shapely
from pydantic_core import to_json

from simulation.circuit.discipline import DISCIPLINE as CIRCUIT
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.maps.model import map_of, points_of
from tests.maps.drawing import ranges_m, ring_files, table, uploaded
from tests.readers.packing import zipped


def from_points(points, width_m=2.0):
    rows = "".join(f"{x}, {y}, {width_m}\n" for x, y in [*points, points[0]])
    return map_of(DISCIPLINE.read_venue("line.csv", rows.encode()))


def eight(height_m):
    angles = np.linspace(0, math.tau, 200, endpoint=False) + math.pi / 2
    return np.column_stack([30 * np.sin(angles), height_m * np.sin(2 * angles)]).tolist()


def hairpin(apart_m):
    """Two straights side by side, with a round loop at either end."""
    end = [(20 + 4 * math.sin(a), 4 * math.cos(a)) for a in np.linspace(-0.6, math.pi + 0.6, 20)]
    half = [(-8, apart_m / 2), (8, apart_m / 2), *end]
    return [*half, *((-x, -y) for x, y in half)]


def room_m(track):
    walls = shapely.multilinestrings(track.walls.reshape(-1, 2, 2))
    return shapely.distance(walls, shapely.points(track.centreline))


@pytest.mark.parametrize("name", [*DISCIPLINE.venue_names(), "generated:1"])
def test_a_shipped_map_is_closed_and_has_the_room_that_it_states(name):
    track = map_of(DISCIPLINE.load_venue(name))
    assert (room_m(track) > np.minimum(track.left_m, track.right_m) - 0.03).all()
    assert track.left_m.min() > 0.8
    assert np.isfinite(ranges_m(track.walls, *track.start[:2], np.arange(0, 6.3, 0.1))).all()


def test_a_seed_gives_one_map_which_is_not_the_circuit_of_that_seed():
    first, again, other = map(DISCIPLINE.generate_venue, (2**127, 2**127, 5))
    assert first == again != other
    assert other.name != CIRCUIT.generate_venue(5).name


def test_a_circuit_is_a_tenth_as_long_and_wide_enough_to_race():
    full = CIRCUIT.load_venue("harbour")
    facts = DISCIPLINE.venue_facts(DISCIPLINE.read_venue("kit.json", to_json(full)), {})
    assert facts["length_m"] == pytest.approx(CIRCUIT.venue_facts(full, {})["length_m"] / 10, 0.002)
    assert facts["min_width_m"] == 2.2


@pytest.mark.parametrize(
    ("text", "width_m"), [(table(80, widths=", 6, 6"), 2.2), (table(8, widths=", 0.7, 0.7"), 1.4)]
)
def test_a_table_is_scaled_only_if_it_is_at_full_scale(text, width_m):
    facts = DISCIPLINE.venue_facts(DISCIPLINE.read_venue("a.zip", zipped({"a.csv": text})), {})
    assert facts["length_m"] == pytest.approx(8 * math.tau, rel=0.01)
    assert facts["min_width_m"] == width_m


def test_stretches_side_by_side_narrow_to_keep_a_wall_between_them():
    track = from_points(hairpin(1.6))
    assert ranges_m(track.walls, 0, 0.8, [-math.pi / 2]) == pytest.approx(0.75, abs=0.02)
    with pytest.raises(BadInput, match="too near itself"):
        from_points(hairpin(0.6))
    with pytest.raises(BadInput, match="too near itself"):
        from_points(np.random.default_rng(1).random((5000, 2)).tolist())


def test_a_crossing_is_one_bridge_unless_it_is_too_shallow():
    track = from_points(eight(10))
    (legs,) = track.bridges
    assert track.centreline[list(legs)] == pytest.approx(0, abs=0.4)
    with pytest.raises(BadInput, match="crosses itself at 11 degrees"):
        from_points(eight(1.5))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"cut = 4.5, width = 3 },\n    { x = 34", b"cut = 19 },\n    { x = 34", "Corners 1 and 2"),
        (b"course", b"obstacles = [[9, -1, 10, 1]]\ncourse", r"blocks the course at \(\d"),
    ],
)
def test_a_wrong_floor_plan_is_refused_with_its_place(old, new, message):
    plan = (DISCIPLINE.folder / "tracks" / "hall.toml").read_bytes()
    with pytest.raises(BadInput, match=message):
        DISCIPLINE.read_venue("plan.toml", plan.replace(old, new))


@pytest.fixture(scope="module")
def ring():
    return uploaded(ring_files())


def test_a_stored_map_reads_back_whole(ring):
    assert DISCIPLINE.read_venue("venue-1.json", to_json(ring)) == ring


def test_the_scene_holds_the_walls_that_the_lidar_sees_and_the_floor_between_them(ring):
    scene = DISCIPLINE.scene(ring, {})
    assert np.array_equal(
        np.vstack(list(map(points_of, scene["walls"]))), map_of(ring).walls[:, :2]
    )
    radii_m = [np.hypot(*(points_of(each) - [0, -4]).T).mean() for each in scene["road"]]
    assert sorted(radii_m) == pytest.approx([3, 5], abs=0.05)


def test_the_picture_shows_the_road_and_not_the_infield(ring):
    picture = DISCIPLINE.venue_picture(ring)
    assert picture.getpixel((600, 600)) == picture.getpixel((5, 5)) != picture.getpixel((100, 600))


@pytest.mark.parametrize(
    ("change", "loop_change"),
    [
        ({"walls": [[0, 0, 1, 1, 1, 0, 1]], "road": []}, {}),
        ({"walls": [[0, 0, 0, 0, 1, 0]], "road": []}, {}),
        ({"walls": [[0, 0, 10**7, 0, 0, 1]], "road": []}, {}),
        ({"walls": [[0, 0, 10**30, 0, 0, 1]], "road": []}, {}),
        ({"road": [99]}, {}),
        ({}, {"left_cm": [1]}),
        ({}, {"bridges": [[0, 10**6]]}),
        ({}, {"centreline": [0, 0, 9000, 0, 0, 9000], "left_cm": [1] * 3, "right_cm": [1] * 3}),
        ({}, {"centreline": [0, 0, 300, 0, 0, 300], "left_cm": [1] * 3, "right_cm": [1] * 3}),
    ],
)
def test_a_forged_document_is_refused_before_a_kernel_reads_it(ring, change, loop_change):
    document = ring.document | change | {"loop": ring.document["loop"] | loop_change}
    with pytest.raises(BadInput):
        map_of(Venue("forged", document))
