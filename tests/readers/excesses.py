"""A program that gives each reader a file past each of its limits, and prints the answers as JSON.

It has MOST_BYTES of memory and MOST_CPU_SECONDS for them all, and the kernel ends it past those.
"""

import io
import json
import resource
import struct
import sys
import zipfile
import zlib
from functools import cache

import django
import psutil

from competitions.errors import Refused
from simulation.errors import BadInput
from tests.maps.drawing import YAML, encoded, ring
from tests.readers.packing import tarred, zipped
from tests.tracks.files import straight, torcs

MOST_BYTES, MOST_CPU_SECONDS = 400 * 2**20, 40
KB, MB = 2**10, 2**20
CODE = {"controller.py": "class Controller: ..."}
PNG = encoded(ring())


@cache
def deflated_mb():
    packer = zlib.compressobj(wbits=-15)
    return packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)


def bomb(name, megabytes=2000, others=()):
    """A zip whose last member really unpacks to that much."""
    data = bytearray(zipped({**dict(others), name: deflated_mb() * megabytes}, zipfile.ZIP_STORED))
    listed = data.rindex(b"PK\1\2")
    struct.pack_into("<H", data, listed + 10, zipfile.ZIP_DEFLATED)
    struct.pack_into("<I", data, listed + 24, megabytes * MB)
    return bytes(data)


def png_of_size(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def ros(yaml=YAML, image=PNG, **others):
    return zipped({"ring.yaml": yaml, "ring.png": image, **others})


def declaring(entities, **options):
    return torcs(doctype=f"<!DOCTYPE params [{entities}]>", **options)


def far_apart():
    from tests.teams.course import workbook

    return workbook(
        Class=lambda _, sheet: (sheet.write("A1", "ID"), sheet.write("XFD1048576", "x"))
    )


def many_scans():
    jpeg = encoded(ring(), "JPEG", progressive=True)
    return jpeg[:-2] + jpeg[jpeg.rindex(b"\xff\xda") : -2] * 100 + jpeg[-2:]


def lattice():
    course = "{x = 9, y = 0}, {x = 9, y = 9}, {x = 0, y = 9}"
    rooms = [[n, 0, n + 0.5, 500] for n in range(500)]
    obstacles = [[0, n, 500, n + 0.5] for n in range(500)]
    return f"course = [{course}]\nrooms = {rooms}\nobstacles = {obstacles}".encode()


EMPTY_CHUNK = b"\0\0\0\0abCd" + struct.pack(">I", zlib.crc32(b"abCd"))
ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
ATTRIBUTES = "".join(f'<!ATTLIST a b{n} CDATA "">' for n in range(101))
FORMAT = {"format.json": '{"racecraft_replay": 1}'}
# By reader, or by a discipline and a file's name: what the refusal must say, and the file.
EXCESSES = {
    "entry": [
        ("larger than 32 MB", lambda: bytes(32 * MB + 1)),
        ("64 MB unpacked", lambda: bomb("weights", 64, CODE)),
        ("64 MB unpacked", lambda: bomb("weights", 4000, CODE)),
        ("64 MB unpacked", lambda: b"\x1f\x8b\x08" + bytes(7) + deflated_mb() * 4000),
        ("at most 1000 files", lambda: zipped(CODE | dict.fromkeys(map(str, range(1000)), ""))),
        ("at most 1000 files", lambda: tarred(CODE | dict.fromkeys(map(str, range(1000)), ""))),
        ("over 20,000 files", lambda: zipped(CODE) + b"PK\1\2" * 20_000),
        (
            "list of files takes over 4 MB",
            lambda: zipped({f"{n}".ljust(60_000): "" for n in range(70)}),
        ),
        ("255 bytes", lambda: zipped({f"{n}" + "\u0301\u0316" * 16_000: "" for n in range(60)})),
        ("255 bytes", lambda: zipped(CODE | {"a" * 256: ""})),
        ("16 levels", lambda: zipped(CODE | {"a/" * 16 + "a": ""})),
        ("16 levels", lambda: zipped(CODE | {"a/" * 30_000 + "a": ""})),
        ("longer than 4096", lambda: zipped({"entry.toml": 'run = "a"'.ljust(4 * KB + 1)})),
        ("nested too deeply", lambda: zipped({"entry.toml": "run = " + "[" * 4000})),
    ],
    "roster": [
        ("larger than 5 MB", lambda: b"x" * (5 * MB + 1)),
        ("more than 5,000 rows", lambda: b"ID\n" + b"1\n" * 5050),
        ("over 200,000 lines", lambda: b"1\n" * (5 * MB // 2)),
        ("more than 500 columns", lambda: b"ID," * 500 + b"ID"),
        ("more than 500 columns", lambda: b"," * (5 * MB - 2) + b"ID"),
        ("far too long", lambda: b"x" * 5 * MB),
        ("more than 50 MB", lambda: bomb("xl/sharedStrings.xml", 51)),
        ("far outside its table", far_apart),
    ],
    "circuit a.csv": [
        ("may be, 64 MB", lambda: bytes(64 * MB + 1)),
        ("may be, 8 MB", lambda: b"1" * (8 * MB + 1)),
        ("over 8 MB unpacked", lambda: bomb("a.csv", 9)),
        ("over 8 MB unpacked", lambda: bomb("a.xml")),
        ("over 200,000 lines", lambda: b"1,2,9\n" * 200_001),
        ("more than 500 columns", lambda: b"1," * 4 * MB),
        ("far too long", lambda: b"1" * 8 * MB),
    ],
    "circuit a.xml": [
        ("nested over 32 deep", lambda: b"<params>" + b"<a>" * 32),
        ("nested over 32 deep", lambda: b"<params>" + b"<a>" * 2 * MB),
        ("over 200,000 XML elements", lambda: b"<params>" + b"<a/>" * 200_000),
        ("holds other entities", lambda: declaring(f'<!ENTITY a0 "ha">{LAUGHS}', extra="&a9;")),
        ("expands too far", lambda: declaring(f'<!ENTITY a "{"x" * KB}">', extra="&a;" * KB)),
        ("over 100 XML attributes", lambda: declaring(ATTRIBUTES)),
        ("past 50,000 profil steps", lambda: torcs(a=straight("a", profil_steps=50_001))),
        ("over 20,000 segments", lambda: torcs(a=straight("a") * 19_998)),
        ("XML is damaged", lambda: b'<params name="' + b"a" * 7 * MB),
    ],
    "circuit a.toml": [
        ("may be, 1 MB", lambda: b"#" * (MB + 1)),
        ("at most 2000 items", lambda: b"[[corners]]\nx = 0\ny = 0\nradius = 9\n" * 2001),
        ("16 dotted parts", lambda: b"a." * 17 + b"a = 1"),
        ("16 dotted parts", lambda: b'"a\\"" . ' * 100_000 + b"a = 1"),
        ("16 dotted parts", lambda: ("\u201ca\u201d\xa0." * 50_000 + "a = 1").encode("utf-16")),
        ("nested over 16 deep", lambda: b"a = " + b"[" * 17 + b"]" * 17),
        ("nested too deeply", lambda: b"a = " + b"[" * 99_000),
        ("100,000 dots and brackets", lambda: b"".join(b"[%d.a.b.c]\n" % n for n in range(25_001))),
        ("over 1,000 keys", lambda: b"".join(b"a%d = 1\n" % n for n in range(1001))),
        ("not valid TOML", lambda: b"a = b" + b'"\\' * 500_000),
    ],
    "circuit a.json": [("over 2,000,000 values", lambda: b'{"a": [' + b"[]," * 2 * MB)],
    "f1tenth a.zip": [
        ("may be, 16 kB", lambda: ros(YAML.ljust(16 * KB + 1))),
        ("may be, 16 kB", lambda: bomb("ring.yaml")),
        ("may be, 73,728 kB", lambda: bomb("ring.png", 73, {"ring.yaml": YAML})),
        ("8,192 kB", lambda: bomb("centerline.csv", 9, {"ring.yaml": YAML, "ring.png": PNG})),
        ("over 1,000 YAML files", lambda: ros(**{f"{n}.yml": "" for n in range(1000)})),
        ("over 200 lists", lambda: ros("[" * 16 * KB)),
        ("not YAML text", lambda: ros("- " * 8 * KB)),
        ("origin 1: input should be", lambda: ros(f"{ALIASES}resolution: 1\norigin: [*a99, 0]")),
        ("over 67 million pixels", lambda: ros(image=png_of_size(8193, 8192))),
        ("over 67 million pixels", lambda: ros(image=png_of_size(10**6, 10**6))),
        ("too many pieces", lambda: ros(image=PNG[:33] + EMPTY_CHUNK * 10**6 + PNG[33:])),
        ("50,000 pixels on a side", lambda: ros(image=png_of_size(1, 50_001))),
        ("covers over 36 million", lambda: ros(image=b"P4 6008 6008\n" + b"\x80" * 751 * 6008)),
        ("too many pieces", lambda: ros(image=b"P5\n#" + b" " * 10 * MB)),
        ("too many pieces", lambda: ros(image=many_scans())),
    ],
    "f1tenth a.toml": [("cross over 20,000 times", lattice)],
    "racetrack a.txt": [
        ("may be, 2 MB", lambda: b"#" * (2 * MB + 1)),
        ("1 to 500 rows", lambda: b"501,2\n" + b"SF\n" * 501),
        ("200 start cells", lambda: b"1,202\nF" + b"S" * 201),
        ("20,000 drivable", lambda: b"41,500\nS" + b"F" * 499 + (b"\n" + b"." * 500) * 40),
        ("over 5,000 lines", lambda: b"\r" * (2 * MB - 1) + b"#"),
        ("has 1 rows of 2,000,000", lambda: b"1,2\n" + b"#" * 2_000_000),
    ],
    "soccer a.toml": [("may be, 1 MB", lambda: b"#" * (MB + 1))],
    "arena a.toml": [
        ("may be, 1 MB", lambda: b"#" * (MB + 1)),
        ("at most 40 items", lambda: b"[[obstacles]]\nx = 1\ny = 1\nwidth = 1\ndepth = 1\n" * 41),
    ],
    "replay": [
        ("larger than 64 MB", lambda: bomb("record.json", 65, FORMAT)),
        ("over 5,000,000 values", lambda: zipped(FORMAT | {"record.json": b"[]," * 2_500_001})),
    ],
    "archive": [("larger than 256 MB", lambda: bomb("archive.json", 257))],
}


def readers():
    from competitions.standings.exports.archive import Archive
    from competitions.teams.imports.services import read_roster
    from simulation.entry.reading import read_upload
    from simulation.registry import get_discipline
    from simulation.replay import Replay

    def of_venues(discipline, filename):
        read = get_discipline(discipline).read_venue
        return lambda data: read(filename, data)

    return {name: of_venues(*name.split()) for name in EXCESSES if " " in name} | {
        "entry": lambda data: read_upload("upload", data),
        "roster": read_roster,
        "replay": lambda data: Replay(io.BytesIO(data)).record,
        "archive": lambda data: Archive(io.BytesIO(data)).require_known_format(),
    }


def answer(read, data):
    try:
        read(data)
    except (BadInput, Refused) as refusal:
        return str(refusal)
    return "It was read."


def main():
    django.setup()
    by_name, process = readers(), psutil.Process()
    import simulation.f1tenth.maps.readers  # or the libraries' address space would count
    import simulation.f1tenth.maps.ros  # noqa: F401

    resource.setrlimit(resource.RLIMIT_AS, (process.memory_info().vms + MOST_BYTES, -1))
    resource.setrlimit(resource.RLIMIT_CPU, (int(process.cpu_times().user) + MOST_CPU_SECONDS, -1))
    answers = {
        name: [answer(by_name[name], make()) for _, make in cases]
        for name, cases in EXCESSES.items()
    }
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    main()
