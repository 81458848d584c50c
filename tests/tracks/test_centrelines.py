import numpy as np
import pytest

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.gates import LEFT, RIGHT
from simulation.errors import BadInput
from tests.tracks.driving import drive_simple
from tests.tracks.files import at, egg, eight, table, track_from, venue_from

EGG = egg()
CLEAN = table(EGG)


def with_commas(number):
    return f"{number:,}".translate(str.maketrans(".,", ",."))


def stadium(radius_m, half_width_m, step_m=5):
    """Straights of 300 m, each given by its ends alone."""
    t = np.linspace(-np.pi / 2, np.pi / 2, round(np.pi * radius_m / step_m) + 1)
    half = np.column_stack([150 + radius_m * np.cos(t), radius_m * np.sin(t)])
    return np.column_stack([np.vstack([half, -half]), np.full((2 * len(t), 2), half_width_m)])


SAVED = {
    "no header": table(EGG, ""),
    "plain names": table(EGG, "x,y,right,left"),
    "other order": table(EGG[:, [3, 1, 0, 2]], "Left Width (m),Y (m),X (m),widthRight"),
    "row of units": table(EGG, "x,y,right,left\n[m],[m],[m],[m]"),
    "index column": table(np.column_stack([range(200), EGG]), ",x,y,w_right,w_left"),
    "numbered by pandas": table(EGG, "0,1,2,3"),
    "numbered, with an index": table(np.column_stack([range(200), EGG]), ",0,1,2,3"),
    "comma and space": table(EGG, "# x_m, y_m, w_tr_right_m, w_tr_left_m", ", "),
    "tabs": table(EGG, "x\ty\twr\twl", "\t"),
    "aligned by spaces": table(EGG, "# x y right left", " ", "{:14.6e}".format),
    "thousands": table(EGG, "", ",", '"{:,}"'.format),
    "title with no header": "My track\n\n" + table(EGG, ""),
    "first point repeated": table(np.vstack([EGG, EGG[:1]])),
    "start driven twice": table(np.vstack([EGG, EGG[:4]])),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_is_the_same_track(form):
    assert venue_from(SAVED[form]) == venue_from(CLEAN)


def test_one_width_is_the_whole_road_and_units_are_converted():
    rows = np.column_stack([EGG[:, :2], np.full(200, 10)])
    halves = venue_from(table(np.column_stack([EGG[:, :2], np.full((200, 2), 5)])))
    assert venue_from(table(rows, "")) == halves
    assert venue_from(table(rows, "0,1,2")) == halves
    assert venue_from(table(np.column_stack([range(200), rows]), ",0,1,2")) == halves
    assert venue_from(table(rows * [1, 1, 0.5], "x,y,half_width")) == halves
    assert venue_from(table(rows * [1, 1, 100], "x,y,track width [cm]")) == halves


def test_the_edges_lie_where_the_two_widths_put_them():
    t = np.arange(120) * 2 * np.pi / 120
    track = track_from(table([[100 * np.cos(a), 100 * np.sin(a), 8, 2] for a in t]))
    assert track.blueprint.heading == pytest.approx(np.pi / 2, abs=0.001)
    assert np.hypot(track.edges[:, 0] + 103, track.edges[:, 1]) == pytest.approx(98, abs=0.05)
    assert np.hypot(track.edges[:, 2] + 103, track.edges[:, 3]) == pytest.approx(108, abs=0.05)


@pytest.mark.parametrize(("count", "noise_m"), [(24, 0), (8000, 0), (200, 0.15), (4000, 0.1)])
def test_sparse_dense_and_noisy_points_give_the_same_smooth_road(count, noise_m):
    rows = egg(count)
    rows[:, :2] += np.random.default_rng(1).normal(0, noise_m, (count, 2))
    track = track_from(table(rows))
    assert track.length_m == pytest.approx(track_from(CLEAN).length_m, rel=0.001)
    assert np.abs(np.diff(track.gates["heading"])).sum() == pytest.approx(2 * np.pi, rel=0.05)


def test_a_straight_of_two_points_stays_straight():
    track = track_from(table(stadium(40, 5)))
    assert track.length_m == pytest.approx(600 + 80 * np.pi, rel=0.001)
    assert np.ptp(track.gates["y"]) == pytest.approx(80, abs=0.4)


def test_close_roads_share_the_room_between_them():
    track = track_from(table(stadium(8.5, 5, step_m=2)))
    assert [at(track, 170, "barrier_m", side) for side in (LEFT, RIGHT)] == pytest.approx([8, 11])


def test_a_hairpin_as_wide_as_it_is_round_is_narrowed_a_little():
    rows = stadium(30, 5, step_m=3)
    rows[1 : len(rows) // 2 - 1, 2:] = 5 + 24 * np.hanning(len(rows) // 2 - 2)[:, None]
    assert 24 < track_from(table(rows)).gates["half_width_m"].max() < 27


def test_a_crossing_with_no_heights_gets_a_bridge_and_can_be_lapped():
    venue = venue_from(table(eight()))
    facts = DISCIPLINE.venue_facts(venue, {})
    assert facts["height_range_m"] == 4.5 and "bridge" in facts["description"]
    assert drive_simple(venue, laps=1)[0].finished


def with_heights(amplitude_m):
    heights_m = amplitude_m * np.cos(1 + np.arange(300) * 2 * np.pi / 300)
    return table(np.column_stack([eight(), heights_m]), "x,y,right,left,z")


def test_given_heights_are_kept():
    facts = DISCIPLINE.venue_facts(venue_from(with_heights(4)), {})
    assert facts["height_range_m"] == pytest.approx(8, abs=0.1) and not facts["description"]


def changed(row, column, value):
    rows = EGG.astype(object)
    rows[row, column] = value
    return table(rows)


def pinched():
    rows = EGG.copy()
    rows[:, 1] *= 0.02 + np.cos(np.arange(200) * 2 * np.pi / 200) ** 2
    return table(rows)


REFUSED = {
    r"Line 181, at \(1358\.0, -73\.5\): the track is open, and ends 85 m": table(EGG[:180]),
    r"Line 151, at \(119\.4, -12\.0\): the road is too narrow, 0\.90 m": table(EGG / 10),
    "Line 51: the track is open, and its next point is 1.. m": table([*EGG[:50], *EGG[80:]]),
    "Column 3 is all zeros": table(EGG * [1, 1, 0, 2], ""),
    "Line 12, at .*: a width cannot be negative": changed(10, 2, -1),
    r"overlaps the road at .* See line [45]\d and line 1[56]\d": pinched(),
    "overlaps the road at": with_heights(1),
    "too tight.* See line 5[123]": changed(50, 1, 190),
    "Line 2: y must be a number like 12.5, not 'n/a'": changed(0, 1, "n/a"),
    "Line 9: x must be a number like 12.5, not '#N/A'": changed(7, 0, "#N/A"),
    "Line 9: left must be a number like 12.5, not ''": changed(7, 3, ""),
    "Line 9: x must be a number like 12.5, not 'inf'": changed(7, 0, "inf"),
    "Line 2 has 8 values for 4 columns": table(EGG, cell=with_commas),
    "the road's width is missing": table(EGG[:, :2], "x,y"),
    "Line 1: name the columns": table(EGG, "a,b,c,d"),
    "Line 1: two columns could be 'x'": table(EGG, "x,y,x,width"),
    "Line 1: the road's width is missing": table(EGG[:, :2], ""),
    "convert latitude and longitude": table(EGG[:, :3], "lat,lon,width"),
    "needs 8 points, and this has 3": table(EGG[:3]),
    "must be 300 to 50,000 m long, not 0 m": table([EGG[0]] * 20),
    "must be 300 to 50,000 m long, not 1,02": table(EGG * [1000, 1000, 1, 1]),
    "It is not a track. Give": b"\x89PNG\r\n\x1a\n\0\0\0",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_wrong_centreline_is_refused_with_its_place(message):
    with pytest.raises(BadInput, match=f"^egg.csv: .*{message}"):
        venue_from(REFUSED[message], "egg.csv")
