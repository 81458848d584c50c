"""Valid venue files of every format, and all that the product does with a venue."""

from functools import cache

import numpy as np
from pydantic_core import from_json, to_json

from simulation.actions import control_table
from simulation.circuit.venues import track_of
from simulation.discipline import Venue
from simulation.registry import get_discipline
from tests.maps import drawing
from tests.readers.packing import zipped
from tests.tracks.files import bend, egg, section, straight, table, torcs

TICKS = 150


def _shipped(discipline, name):
    return get_discipline(discipline)._shipped_venues()[name].read_bytes()


def _stored(discipline, filename, data):
    return to_json(get_discipline(discipline).read_venue(filename, data))


def _torcs():
    verges = [
        section("Left Side", start_width=4, end_width=6, surface="grass"),
        section("Right Border", width=1, height=0.05, surface="mine", style="curb"),
        section("Left Barrier", width=0.5, height=1, surface="mine"),
    ]
    return torcs(
        a=straight("a", *verges, z_end=2, profil="spline", profil_steps=4),
        b=bend("b", end_radius=50, banking_end=(5, "deg"), profil_steps_length=8),
        c=straight("c", grade=(-1, "%"), profil_end_tangent=(1, "%")),
        main=verges,
        surfaces=section("mine", friction=1.1, rolling_resistance=0.002, roughness=0.01, dammage=9),
        extra=section("Starting Grid", rows=2, distance_to_start=25, distance_between_columns=20),
    )


def _circuit():
    xml = _torcs()
    blueprint = track_of(get_discipline("circuit").read_venue("oval.xml", xml)).blueprint
    plain = track_of(get_discipline("circuit").read_venue("oval.xml", torcs())).blueprint
    whole = plain.model_copy(update={"grid": blueprint.grid}).model_dump()
    return {
        "oval.xml": xml,
        "old.xml": torcs(version=3),
        "oval.zip": zipped({"oval/oval.xml": torcs(), "oval/readme.txt": "An oval"}),
        "egg.csv": table(egg(40)).encode(),
        "plan.toml": _shipped("circuit", "crossover"),
        "stored.json": to_json(Venue("Oval", whole)),
    }


def _f1tenth():
    ring = drawing.ring_files() | {"ring_centerline.csv": drawing.table()}
    grey = {
        "ring.yaml": drawing.YAML.replace("png", "pgm"),
        "ring.pgm": drawing.encoded(drawing.ring(), "PPM"),
    }
    stored = from_json(_stored("f1tenth", "ring.zip", zipped(ring)))
    stored["document"]["loop"]["bridges"] = [[3, 30]]
    return {
        "ring.zip": zipped(ring),
        "grey.zip": zipped(grey),
        "ring.csv": drawing.table().encode(),
        "plan.toml": _shipped("f1tenth", "hall"),
        "stored.json": to_json(stored),
    }


def _plans(discipline, suffix, *names):
    files = {f"{name}{suffix}": _shipped(discipline, name) for name in names}
    return files | {"stored.json": _stored(discipline, *next(iter(files.items())))}


@cache
def files_of(discipline):
    return {
        "circuit": _circuit,
        "f1tenth": _f1tenth,
        "racetrack": lambda: (
            _plans("racetrack", ".txt", "corner") | {"mdp.track": b"5\n3\nXXXXX\nS o G\nXXXXX\n"}
        ),
        "soccer": lambda: _plans("soccer", ".toml", "follow-random", "standard"),
        "arena": lambda: _plans("arena", ".toml", "dusk", "rooms"),
    }[discipline]()


def use(discipline, venue, *, is_full=False):
    """Describes it, and drives about on it alone or in a full field."""
    venue = Venue(**from_json(to_json(venue)))
    discipline = discipline.at(venue)
    rules = discipline.rules({})
    to_json([discipline.venue_facts(venue, rules), discipline.scene(venue, rules)])
    assert discipline.typical_ticks(venue, rules) > 0
    seats = discipline.max_seats if is_full else 1
    world = discipline.world(venue, rules, 0, [discipline.seat_setup({})] * seats)
    low, high, steps, neutral = control_table(discipline.controls).T
    wanted = np.random.default_rng(0).uniform(low, high, (TICKS // 25, seats, len(low)))
    if discipline.name == "circuit":  # or it would hardly leave the grid
        for column, control in enumerate(discipline.controls):
            if control.name != "steer":
                wanted[..., column] = 1 if control.name == "accel" else neutral[column]
    frame = np.zeros((world.frame_rows, len(discipline.channels)), np.int32)
    for actions in np.rint(wanted * steps).astype(np.int16).repeat(25, axis=0):
        if not world.step(actions, frame):
            break
    assert np.isfinite(world.observations).all()
    assert all(np.isfinite(outcome.score) for outcome in world.outcomes())
