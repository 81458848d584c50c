import math

import pytest

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.gates import LEFT, RIGHT
from simulation.errors import BadInput
from simulation.replay import Replay
from simulation.verification import verify
from tests.simulation.rig import Rig
from tests.tracks.driving import drive_simple, ram_barriers
from tests.tracks.files import at, bend, section, straight, torcs, track_from, venue_from

HALF_M = 200 + 50 * math.pi
SIDES = [section(f"{side} Side", width=10, surface="sand") for side in ("Left", "Right")]


def surface_at(track, distance_m, strip, side=None):
    index = track.gates[strip][track.gates["distance_m"].searchsorted(distance_m) - 1]
    return list(track.blueprint.surfaces.values())[index if side is None else index[side]]


@pytest.mark.parametrize("version", [3, 4])
def test_an_oval_has_its_name_length_and_width(version):
    venue = venue_from(torcs(version=version, a=straight("a", lg=(200 / 0.304801, "ft"))))
    facts = DISCIPLINE.venue_facts(venue, {})
    assert (venue.name, facts["min_width_m"], facts["min_radius_m"]) == ("Paperclip", 12, 50)
    assert facts["length_m"] == pytest.approx(2 * HALF_M, abs=0.01)


def test_a_spiral_is_arcs_of_one_length():
    spirals = {name: bend(name, radius=30, end_radius=90, profil_steps=3) for name in "bd"}
    piece_m = math.pi / (1 / 30 + 1 / 60 + 1 / 90)
    assert track_from(torcs(**spirals)).length_m == pytest.approx(400 + 6 * piece_m, abs=0.01)


def test_the_first_of_a_repeated_attribute_wins():
    assert venue_from(torcs(a=straight("a", '<attnum name="lg" val="9"/>'))) == venue_from(torcs())


def test_a_grade_carries_on_until_a_height_is_given():
    linear = {"profil": "linear"}
    track = track_from(
        torcs(
            a=straight("a", grade=(5, "%"), **linear),
            b=bend("b", **linear),
            c=straight("c", z_end=0, **linear),
            d=bend("d", grade=0),
        )
    )
    heights_m = at(track, [100, HALF_M, HALF_M + 200], "height_m")
    assert heights_m == pytest.approx([5, 0.05 * HALF_M, 0], abs=0.01)


def test_a_spline_eases_into_a_hill_and_banking_leans_into_a_left_bend():
    track = track_from(
        torcs(
            a=straight("a", z_end=16, banking_end=(-10, "deg"), profil_steps_length=4),
            c=straight("c", z_end=0),
        )
    )
    assert at(track, [50, 100, 150], "height_m") == pytest.approx([2.5, 8, 13.5], abs=0.06)
    assert at(track, 250, "bank_sin") == pytest.approx(math.sin(math.radians(10)))


def test_sides_taper_and_step():
    track = track_from(
        torcs(
            main=SIDES,
            a=straight("a", section("Right Side", width=4)),
            c=straight("c", section("Right Side", start_width=10), section("Left Border", width=2)),
        )
    )
    barriers_m = at(track, [100, 250, HALF_M - 1, HALF_M + 30], "barrier_m", RIGHT)
    assert barriers_m == pytest.approx([13, 10, 10, 16], abs=0.02)
    assert at(track, [HALF_M - 1, HALF_M + 1], "border_end_m", LEFT) == pytest.approx([6, 8])


def test_format_3_ignores_a_segments_plain_side_width():
    track = track_from(
        torcs(
            version=3,
            main=['<attnum name="lside width" val="8"/><attnum name="rborder width" val="1"/>'],
            a=straight("a", lside_width=2, rside_end_width=6, rside_surface="gravel"),
        )
    )
    assert [at(track, 100, "barrier_m", side) for side in (LEFT, RIGHT)] == pytest.approx([14, 10])
    assert surface_at(track, 100, "side", RIGHT).rolling_resistance == 0.15


def test_a_wall_border_is_the_barrier_and_holds():
    wall = section("Left Border", width=1, style="wall", surface="tire-wall")
    track = track_from(
        torcs(
            main=SIDES,
            c=straight("c", wall),
            d=bend("d", section("Left Border", style="curb", surface="curb-l")),
        )
    )
    assert at(track, [100, HALF_M + 100, HALF_M + 280], "barrier_m", LEFT).tolist() == [16, 6, 17]
    assert surface_at(track, HALF_M + 100, "barrier", LEFT).damage == 1
    beyond_m, jump_m = ram_barriers(track, 20)
    assert beyond_m < 0 and jump_m < 5


def test_surfaces_are_the_files_own_then_standard_then_default():
    own = section("old mud", friction=0.7, rolling_resistance=0.02, roughness=(2, "cm"))
    swell = section("swell", friction=1.1, roughness=0.08, roughness_wavelength=16)
    data = torcs(
        surfaces=own + swell,
        a=straight("a", surface="old mud"),
        b=bend("b", surface="concrete4"),
        c=straight("c", surface="swell"),
        d=bend("d", surface="undefined"),
    )
    found = [surface_at(track_from(data), distance_m, "road") for distance_m in (9, 250, 400, 600)]
    assert [(s.friction, s.rolling_resistance, s.roughness, s.look) for s in found] == [
        (0.7, 0.02, 0.02, "dirt"),
        (1.1, 0.0015, 0.0005, "concrete"),
        (1.1, 0.001, 0.005, "asphalt"),
        (0.8, 0.001, 0, "asphalt"),
    ]
    assert DISCIPLINE.scene(venue_from(data), {})["surfaces"][0] == "dirt"


def test_a_tracks_own_grid_places_the_cars():
    def places(extra=""):
        cars = Rig(track_from(torcs(extra=extra)), cars=4).cars
        return cars["grid_m"].tolist(), cars["offset_m"].round(1).tolist()

    grid = section(
        "Starting Grid",
        rows=3,
        pole_position_side="right",
        distance_to_start=4,
        distance_between_columns=15,
        offset_within_a_column=2,
    )
    assert places() == ([25, 35, 45, 55], [2, -2, 2, -2])
    assert places(grid) == ([4, 6, 8, 19], [-3, 0, 3, -3])


def test_a_replay_verifies_without_the_file():
    outcome, replay = drive_simple(venue_from(torcs(main=SIDES)), laps=1)
    assert outcome.finished
    with Replay(replay) as opened:
        verify(opened)


def test_what_an_entity_names_is_never_read(tmp_path):
    (tmp_path / "surfaces.xml").write_text(section("asphalt", friction=0.1))
    (tmp_path / "params.dtd").write_text("not a DTD")
    doctype = f"""<!DOCTYPE params SYSTEM "{tmp_path}/params.dtd" [
        <!ENTITY default-surfaces SYSTEM "{tmp_path}/surfaces.xml">
        <!ENTITY % more SYSTEM "{tmp_path}/params.dtd"> %more;]>"""
    (tmp_path / "oval.xml").write_bytes(torcs(doctype=doctype))
    venue = DISCIPLINE.load_venue(str(tmp_path / "oval.xml"))
    assert venue == venue_from(torcs(doctype=""))
    assert venue.document["surfaces"]["asphalt"]["friction"] == 1.2


def test_a_track_that_needs_another_file_is_refused(tmp_path):
    (tmp_path / "mine.xml").write_text(section("ice", friction=0.1))
    doctype = f'<!DOCTYPE params [<!ENTITY mine SYSTEM "{tmp_path}/mine.xml">]>'
    with pytest.raises(BadInput, match=r"'ice' is not in this file, and 'mine\.xml' is never"):
        venue_from(torcs(doctype=doctype, surfaces="&mine;", a=straight("a", surface="ice")))
    with pytest.raises(BadInput, match=r"Part of the track is in 'mine\.xml'"):
        venue_from(torcs(doctype=doctype, c="&mine;"))


def declaring(entities, **options):
    return torcs(doctype=f"<!DOCTYPE params [{entities}]>", **options)


def test_a_short_entity_of_its_own_is_expanded():
    assert venue_from(declaring('<!ENTITY w "12">', width="&w;")) == venue_from(torcs())


REFUSED = {
    r"open: it ends 30\.0 m .* at \(30\.0, -?0\.0\).* See line 13": torcs(a=straight("a", lg=230)),
    r"Line 8, in 'Main Track': the road is too narrow, 3\.00 m": torcs(width=3),
    "bend at 200 m is too tight.* See line 11": torcs(b=bend("b", radius=5)),
    "overlaps the road at .* See line 10 and line 10": torcs(a=bend("a", arc=360) + straight("e")),
    "Line 10: 'lg' must be a number like 12.5, not '1,5'": torcs(a=straight("a", lg="1,5")),
    "'lg' must be a number like 12.5, not 'nan'": torcs(a=straight("a", lg="nan")),
    "Line 11: the segment 'b' needs a radius": torcs(b=bend("b", radius=0)),
    "must have the type str, lft or rgt": torcs(b=section("b", type="left")),
    "past 50,000 profil steps": torcs(a=straight("a", profil_steps_length=1e-300)),
    "has no profil steps": torcs(a=straight("a", profil_steps=0)),
    "longer than the lap": torcs(extra=section("Starting Grid", distance_to_start=700)),
    "track format 5": torcs(version=5),
    "no segments in 'Main Track/segments'": b'<params name="a car"/>',
    "holds <svg>, not <params>": b"<svg/>",
    "the XML is damaged": torcs()[:-40],
}


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("klingon", "utf-8", "Nürburg"),
        ("ISO-8859-1", "utf-8", "Nürburg"),
        ("ISO-8859-2", "iso-8859-2", "Poznań"),
    ],
)
def test_a_track_is_the_same_in_the_encoding_that_an_editor_saved(declared, saved, name):
    text = torcs().decode().replace("Paperclip", name)
    assert venue_from(text.replace("UTF-8", declared).encode(saved)) == venue_from(text.encode())


@pytest.mark.parametrize("message", REFUSED)
def test_a_wrong_track_is_refused_with_its_cause(message):
    with pytest.raises(BadInput, match=f"^oval.xml: .*{message}"):
        venue_from(REFUSED[message], "oval.xml")
