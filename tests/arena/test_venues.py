"""Arena files, shipped arenas and generated ones."""

import json
from dataclasses import asdict

import pytest

from simulation.arena.discipline import DISCIPLINE
from simulation.discipline import Venue
from simulation.errors import BadInput
from tests.arena.rig import arena_of, venue_of

RULES = DISCIPLINE.rules({})


def across(depth):
    return f"obstacles = [{{x = 5, y = 0, width = 0.1, depth = {depth}}}]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("width = -5", "width: input should be greater than or equal to 4, not '-5'"),
        ("depth = 1e9", "depth: input should be less than or equal to 60"),
        ("width = nan", "width: input should be a finite number"),
        ("pyramids = -1", "pyramids: input should be greater"),
        ("pyramids = 2.5", "pyramids: input should be a valid integer"),
        ("cubes = true", "cubes: input should be a number"),
        ("penalty = -7", "penalty: it is the seconds that a cube takes away, so write 7"),
        ("respawn = 0", "respawn: input should be greater"),
        ("piramids = 3", "piramids: there is no such key; choose from name, "),
        ("width = 8\ndepth = 8", "too crowded: pyramids = 8, cubes = 8 .* need 79.2 m²"),
        ("obstacles = [{x = 0, y = 0, width = 20, depth = 20}]", "too crowded.* leave 0.0 m²"),
        (across(20), r"floor at \(2.5, 10\) is walled off"),
        (across(19.5), "walled off"),
        (across(21), r"obstacle 1 reaches to \(5.1, 21\), beyond the floor of 20 by 20 m"),
        ("[[obstacles]]\nx = 1\ny = 1\nwidth = 1", "obstacles 1 depth: field required"),
        ("light = {ambient = 0, sun = 0}", "light: it is too dark"),
        ("width = = 3", "not valid TOML.*line 1"),
        ("# nothing yet", "It sets nothing"),
    ],
)
def test_an_impossible_arena_is_refused_by_name(text, message):
    with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
        venue_of(text)


def test_a_door_of_a_metre_is_enough_wherever_it_is():
    for low in 3, 3.01, 3.06, 3.12:
        upper = f"{{x = 5, y = {low + 1}, width = 0.1, depth = {19 - low}}}]"
        assert len(venue_of(across(low).replace("]", f", {upper}")).document["obstacles"]) == 2


def test_the_most_crowded_arena_that_is_allowed_can_start():
    arena = arena_of("width = 21.6\ndepth = 21.6\npyramids = 60\ncubes = 60", seats=8)
    assert arena.items["x"].min() >= 0.5


def test_a_file_from_windows_is_the_same_arena():
    text = 'name = "Café"\nwidth = 18\npyramids = 5\n'
    saved = DISCIPLINE.read_venue("x.toml.txt", text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert saved == venue_of(text) == venue_of(text.replace("18", "18.0").replace("5", '"5"'))
    assert (saved.name, venue_of("cubes = 1").name) == ("Café", "mine")


def test_a_starter_kits_copy_of_an_arena_is_the_same_arena():
    venue = DISCIPLINE.load_venue("pillars")
    assert DISCIPLINE.read_venue("venue-1.json", json.dumps(asdict(venue)).encode()) == venue


def test_a_stored_arena_is_checked_before_a_kernel_reads_it():
    document = DISCIPLINE.load_venue("woxbot").document | {"width": 4}
    with pytest.raises(BadInput, match="too crowded"):
        DISCIPLINE.world(Venue("Forged", document), RULES, 0, [{}])


@pytest.mark.parametrize("name", DISCIPLINE.venue_names())
def test_a_shipped_arena_has_facts_and_a_picture_of_its_shape(name):
    venue = DISCIPLINE.load_venue(name)
    facts, picture = DISCIPLINE.venue_facts(venue, RULES), DISCIPLINE.venue_picture(venue)
    assert (facts["reward_s"], facts["penalty_s"], facts["respawn_s"]) == (8, 7, 2)
    assert picture.width / picture.height == pytest.approx(
        facts["width_m"] / facts["depth_m"], 0.02
    )


def test_generated_arenas_differ_repeat_and_hide_their_seed():
    seeds = range(123456789, 123456809)
    venues = [DISCIPLINE.generate_venue(seed) for seed in seeds]
    assert len({str(venue.document) for venue in venues}) == len(seeds)
    assert DISCIPLINE.load_venue("generated:123456789") == venues[0]
    assert "123456" not in str(venues)
