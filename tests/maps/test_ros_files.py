"""A ROS map gives the same venue however its files were saved, named and packed."""

import math

import numpy as np
import pytest

from simulation.errors import BadInput
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.maps import ros, venues
from simulation.f1tenth.maps.model import map_of
from tests.maps.drawing import (
    LAP_M,
    RADIUS,
    YAML,
    box,
    encoded,
    ranges_m,
    read,
    ring,
    ring_files,
    table,
    uploaded,
)
from tests.readers.packing import saved

GREYS = ring(beyond=205)
PNG = encoded(GREYS)
AROUND = np.linspace(0, math.tau, 720)


@pytest.fixture(scope="module")
def clean():
    return uploaded(ring_files(GREYS))


PGM = encoded(GREYS, "PPM")
YAMLS = {
    "exponent": YAML.replace("resolution: 0.1", "resolution: 1e-1"),
    "-nan": YAML.replace("0.0]", "-nan]"),
    "no yaw": YAML.replace(", 0.0]", "]"),
    "block list": YAML.replace("[-7.0, -11.0, 0.0]", "\n- -7\n- -11\n- 0"),
    "nav2": YAML.replace("0.196", "0.25").replace("negate: 0", "negate: false") + "mode: trinary",
    "OpenCV": "%YAML:1.0\n---\n" + YAML,
    "bare": "resolution: 0.1\norigin: [-7, -11, 0]",
    "other machine": YAML.replace("ring.png", "/home/nvidia/maps/ring.png"),
    "Windows path": YAML.replace("ring.png", r'"C:\Users\ana\ring.png"'),
    "letter case": YAML.replace("ring.png", "Ring.PNG"),
    "wrong image": YAML.replace("ring.png", "map.pgm"),
    "other thresholds": YAML.replace("0.65", "0.1"),
    "negate by mistake": YAML.replace("negate: 0", "negate: 1"),
}


@pytest.mark.parametrize("kind", YAMLS)
def test_every_spelling_of_the_yaml_gives_the_same_map(kind, clean):
    assert uploaded({"ring.yaml": YAMLS[kind], "ring.png": PNG}) == clean


def test_a_negated_image_is_inverted(clean):
    assert uploaded(ring_files(255 - GREYS, YAML.replace("negate: 0", "negate: 1"))) == clean


def test_a_raw_image_holds_occupancies():
    track = read(ring(floor=0, wall=100, beyond=255), YAML + "mode: raw")
    assert track.length_m == pytest.approx(LAP_M, rel=0.02)


@pytest.mark.parametrize(("grey", "expected_m"), [(128, 1), (129, 3), (205, 3)])
def test_a_wall_is_what_the_gym_takes_for_one(grey, expected_m):
    greys = ring()
    greys[box(1, -0.4, 1.2, 0.4)] = grey
    (ahead_m,) = ranges_m(read(greys, YAML.replace("0.65", "0.45")).walls, 0, 0, [0])
    assert ahead_m == pytest.approx(expected_m, abs=0.1)


def test_the_thresholds_count_where_the_gym_would_see_no_track():
    track = read(ring(wall=160), YAML.replace("0.65", "0.3"))
    assert ranges_m(track.walls, 0, 0, [math.pi / 2]) == pytest.approx(1, abs=0.06)


def test_the_origin_turns_the_map():
    track = read(yaml=YAML.replace("[-7.0, -11.0, 0.0]", f"[10, 20, {math.pi / 2}]"))
    assert track.centreline.mean(axis=0) == pytest.approx([3, 27], abs=0.05)
    assert ranges_m(track.walls, 3, 27, AROUND) == pytest.approx(2.8, abs=0.1)


def test_cells_that_touch_at_a_corner_leave_no_slit():
    greys = ring()
    rows, columns = np.indices(greys.shape)
    greys[abs(rows - 70) + abs(columns - 70) == 12] = 120
    assert ranges_m(read(greys).walls, 0.03, -4.02, AROUND).max() < 1.3


@pytest.mark.parametrize("given", ["", "ring", "ring.yml", "ring.pgm"])
def test_a_map_opens_by_its_folder_its_stem_or_either_file(given, tmp_path, clean):
    others = {"planner.yaml": "speed: 3", "preview.png": b"", "ring_raceline.csv": table(4.5)}
    saved(tmp_path, {"ring.yml": YAML, "ring.pgm": PGM, **others})
    assert DISCIPLINE.load_venue(str(tmp_path / given)) == clean


def test_the_yaml_names_the_image_unless_the_path_is_the_gyms(tmp_path, clean):
    yaml = YAML.replace("ring.png", "../images/other.png")
    saved(tmp_path / "maps", ring_files(GREYS, yaml))
    saved(tmp_path, {"images/other.png": encoded(ring())})
    assert DISCIPLINE.load_venue(str(tmp_path / "maps/ring")) == clean
    assert DISCIPLINE.load_venue(str(tmp_path / "maps/ring.yaml")) == uploaded(ring_files())


def test_a_table_that_is_named_as_the_map_may_be_a_raceline(clean):
    assert uploaded(ring_files(GREYS) | {"ring.csv": "s_m; x_m; y_m\n0;1;2"}) == clean


def test_an_upload_opens_nothing_on_the_server(tmp_path):
    saved(tmp_path, ring_files())
    with pytest.raises(BadInput, match=r"Its image, 'ring.png', is missing"):
        uploaded({"ring.yaml": YAML.replace("ring.png", str(tmp_path / "ring.png"))})


@pytest.mark.parametrize(
    "name",
    [
        "ring_centerline.csv",
        "Ring-Centre_Line.CSV",
        "centerline.csv",
        "ring_map_centerline.txt",
        "ring.csv",
    ],
)
def test_a_centreline_file_gives_the_line_its_start_and_its_widths(name):
    track = map_of(uploaded(ring_files() | {name: table()}))
    assert track.start == pytest.approx((4, -4, math.pi / 2), abs=0.05)
    assert (len(track.centreline), track.left_m[0], track.right_m[0]) == (70, 0.8, 0.9)


def test_the_walls_give_the_widths_that_a_table_lacks():
    files = ring_files() | {"centerline.csv": table(4.4, widths="", count=2000)}
    track = map_of(uploaded(files))
    assert track.length_m == pytest.approx(1.1 * LAP_M, rel=0.01)
    assert np.median([track.left_m, track.right_m], axis=1) == pytest.approx([1.4, 0.6], abs=0.1)


def test_another_maps_centreline_is_left_alone(tmp_path, clean):
    others = {"oval.yaml": YAML, "oval_centerline.csv": table(2)}
    saved(tmp_path, ring_files(GREYS) | others)
    assert DISCIPLINE.load_venue(str(tmp_path / "ring.yaml")) == clean


def test_a_centreline_may_lie_on_an_open_floor():
    track = map_of(uploaded(ring_files(ring(wall=255)) | {"centerline.csv": table()}))
    assert (len(track.walls), track.length_m) == (0, pytest.approx(LAP_M, rel=0.01))


NOISE = np.random.default_rng(1).integers(0, 256, (1200, 1200), np.uint8)
REFUSED = {
    "ring.yaml: The YAML: resolution: field required": {"ring.yaml": "origin: [0, 0, 0]"},
    "resolution: .*not '0'": {"ring.yaml": YAML.replace("0.1\n", "0\n")},
    "origin 1: .*finite": {"ring.yaml": YAML.replace("-7.0", "nan")},
    "100 km from its origin": {"ring.yaml": YAML.replace("-7.0", "1e30")},
    "Line 4 is not YAML": {"ring.yaml": YAML.replace("]", "")},
    "not YAML text": {"ring.yaml": PNG},
    "ring.png: It is damaged": {"ring.png": PNG[:200]},
    "ring.png: It is damaged, or": {"ring.png": b"P2 2 2 255 1 2 3"},
    "over 100,000 segments": {"ring.png": encoded(NOISE, "PPM")},
    "centerline.csv: It has no rows": {"centerline.csv": ""},
    "It holds 2 maps": {"oval.yaml": YAML},
    "centerline.csv: It does not fit .* off the image": {"centerline.csv": table(40)},
    "centerline.csv: It does not fit .* in a wall": {"centerline.csv": table(5.1)},
    "centerline.csv: It does not fit .* beyond a wall": {
        "centerline.csv": table(centre=(1.6, -4), radius_m=2.5)
    },
    "centerline.csv: Line 41: the track is open": {
        "centerline.csv": "\n".join(table().splitlines()[:41])
    },
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_wrong_map_is_refused_with_the_cause(message):
    with pytest.raises(BadInput, match=f"^upload.zip: .*{message}"):
        uploaded(ring_files() | REFUSED[message])


@pytest.mark.parametrize(("name", "missing"), [("ring.yaml", "image"), ("ring.png", "YAML file")])
def test_a_lone_file_says_what_is_missing(name, missing):
    with pytest.raises(BadInput, match=f"{missing} is missing"):
        DISCIPLINE.read_venue(name, PNG)


def test_anything_else_is_told_what_a_map_is():
    with pytest.raises(BadInput, match=r"not a map\. A file can be a zip of a ROS map"):
        uploaded({"notes.pdf": b"%PDF"})


def test_a_map_without_a_loop_gives_its_walls_but_no_race(tmp_path):
    path = saved(tmp_path, ring_files(np.where(RADIUS < 5, 255, 0).astype(np.uint8))) / "ring"
    room = venues.open_venue(path, needs_loop=False)
    assert ranges_m(map_of(room).walls, 0, -4, AROUND) == pytest.approx(5, abs=0.1)
    with pytest.raises(BadInput, match="no loop to race on"):
        DISCIPLINE.load_venue(str(path))
    with pytest.raises(BadInput, match="no loop to race on"):
        DISCIPLINE.world(room, DISCIPLINE.rules({}), 0, [{}])


def test_a_known_map_is_not_derived_again_until_a_file_changes(tmp_path, monkeypatch):
    derived, derive = [], ros.ros_document
    monkeypatch.setattr(ros, "ros_document", lambda files: derived.append(1) or derive(files))
    first = venues.open_venue(saved(tmp_path / "here", ring_files()))
    assert venues.open_venue(saved(tmp_path / "there", ring_files())) == first
    assert len(derived) == 1
    for change in (
        {"ring.png": PNG},
        {"ring.yaml": YAML + "start: [4, -4]"},
        {"midline.csv": table()},
    ):
        before, first = first, venues.open_venue(saved(tmp_path / "here", change))
        assert first != before


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, cache, monkeypatch, clean):
    folder = saved(tmp_path, ring_files(GREYS))
    venues.open_venue(folder)
    (kept,) = cache.iterdir()
    kept.write_bytes(kept.read_bytes().replace(b'"ring"', b'"rung"'))
    assert venues.open_venue(folder) == clean
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept))
    assert venues.open_venue(folder) == clean


def test_an_upload_leaves_nothing_in_the_cache(cache):
    uploaded(ring_files())
    assert not cache.exists()
