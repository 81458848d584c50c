"""A clean file for each reader, and the value that it must give."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cache

from competitions.teams.imports.records import records_in
from competitions.teams.imports.services import read_roster
from simulation.circuit.venues import track_of
from simulation.entry.manifest import Manifest, manifest_of
from simulation.entry.reading import read_upload
from simulation.f1tenth.maps.settings import read_settings
from simulation.registry import get_discipline
from tests.maps import drawing
from tests.readers.packing import zipped
from tests.tracks.files import egg, table, torcs


@dataclass(frozen=True)
class Sample:
    filename: str
    text: str
    read: Callable  # a file's name and bytes
    essence: Callable  # of what was read, which must be `expected`
    expected: object

    @cache  # noqa: B019 (samples live as long as the process)
    def clean(self):
        return self.read(self.filename, self.text.encode())

    def __hash__(self):
        return hash(self.text)


def people(data, **source):
    records = records_in(read_roster(data, **source).layout)
    return [record.problem or astuple(record.details) for record in records]


def venue(discipline):
    return get_discipline(discipline).read_venue


def _lap(read):
    return read.name, round(track_of(read).length_m)


def _ring(read):
    return read.name, len(read.document["loop"]["left_cm"]), read.document["loop"]["left_cm"][0]


def _greeting(filename, data):
    entry, names = read_upload(filename, data), {}
    exec(compile(entry.files[entry.main], entry.main, "exec"), names)
    return names["Controller"].greeting


ROSTER = """\
Student ID,Name,Email,Team
00123,Zoë Muñoz,zoe@example.org,T1
00124,José Müller,jose@example.org,T1
"""
PLAN = """\
# Für die Übung
name = "Kite's tail"
width = 12.5
corners = [
    { x = 500, y = -500, radius = 50.5, surface = "Wet" },
    { x = 500, y = 0, radius = 50.5 },
    { x = 0, y = 0, radius = 50.5 },
    { x = 0, y = -500, radius = 50.5 },
]
[surfaces.Wet]
friction = 0.8
"""
FLOOR_PLAN = """\
name = "Yard"
width = 2.4
course = [{ x = 6, y = -6, cut = 2.5 }, { x = 6, y = 0 }, { x = 0, y = 0 }, { x = 0, y = -6 }]
"""
PYTHON = '''\
"""Für die Prüfung, écrit à Genève."""
class Controller:
    greeting = "Grüße, José"
'''
SAMPLES = {
    "roster": Sample(
        "class.csv",
        ROSTER,
        lambda _, data: people(data),
        list,
        [
            ("00123", "Zoë Muñoz", "zoe@example.org", "T1"),
            ("00124", "José Müller", "jose@example.org", "T1"),
        ],
    ),
    "centreline": Sample(
        "egg.csv",
        table(egg(40), "# Nürburg\nx,y,right,left"),
        venue("circuit"),
        _lap,
        ("egg", 1018),
    ),
    "small centreline": Sample(
        "ring.csv", drawing.table(), venue("f1tenth"), _ring, ("ring", 70, 80)
    ),
    "TORCS": Sample(
        "oval.xml",
        torcs().decode().replace("Paperclip", "Nürburg, die grüne Hölle"),
        venue("circuit"),
        _lap,
        ("Nürburg, die grüne Hölle", 714),
    ),
    "plan": Sample("kite.toml", PLAN, venue("circuit"), _lap, ("Kite's tail", 1913)),
    "floor plan": Sample(
        "yard.toml", FLOOR_PLAN, venue("f1tenth"), lambda read: _ring(read)[::2], ("Yard", 120)
    ),
    "map YAML": Sample(
        "ring.yaml",
        '# Süd\nimage: "ring.png"\nresolution: 0.05\norigin: [-7.5, -11.0, 0.0]\nnegate: 1\n',
        lambda _, data: read_settings(data),
        lambda read: (read.image, read.resolution, read.origin, read.negate),
        ("ring.png", 0.05, (-7.5, -11, 0), True),
    ),
    "grid": Sample(
        "line.txt",
        "3,4\n#FF#\n....\nS...\n",
        venue("racetrack"),
        lambda read: (read.name, read.document["grid"]),
        ("line", ["#FF#", "....", "S..."]),
    ),
    "pitch": Sample(
        "wide.toml",
        '# Süd\nwidth_m = 1.75\n[following]\nscenarios = "one"\n',
        venue("soccer"),
        lambda read: (read.name, read.document["width_m"], read.document["following"]["count"]),
        ("wide", 1.75, 1),
    ),
    "arena": Sample(
        "hall.toml",
        'name = "Hall"\nwidth = 16.5\nlight = { azimuth = -45.5, sun = 0.125 }\n',
        venue("arena"),
        lambda read: (read.name, read.document["width"], *read.document["light"].values()),
        ("Hall", 16.5, 0.55, 0.125, -45.5, 40),
    ),
    "kit's copy": Sample(
        "venue-1.json",
        '{\n "name": "Line",\n "document": {"grid": ["S.F"]}\n}\n',
        venue("racetrack"),
        astuple,
        ("Line", {"grid": ["S.F"]}),
    ),
    "entry.toml": Sample(
        "entry.toml",
        '# Zoë\nbuild = "make -j2"\nrun = ["./driver", "port:3001"]\n',
        lambda filename, data: manifest_of(read_upload("team.zip", zipped({filename: data}))),
        lambda read: read,
        Manifest(("./driver", "port:3001"), "make -j2"),
    ),
    "Python": Sample("controller.py", PYTHON, _greeting, str, "Grüße, José"),
}
