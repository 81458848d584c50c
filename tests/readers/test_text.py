"""Each reader gives the clean file's value, however the file was saved, typed or named."""

import re
import unicodedata
import zipfile

import pytest

from competitions.errors import Refused
from simulation.errors import BadInput
from tests.readers.packing import zipped
from tests.readers.samples import PLAN, SAMPLES
from tests.teams.course import workbook

TABLES = ["roster", "centreline", "small centreline"]
TOML = ["plan", "floor plan", "pitch", "arena", "entry.toml"]
SETTINGS = [*TOML, "map YAML"]
# Two names do not show which older encoding they are in. test_rosters.py has the guess.
BUT_THE_ROSTER = [name for name in SAMPLES if name != "roster"]


def encoded(encoding, line_end="\n"):
    return lambda text: text.replace("\n", line_end).encode(encoding)


def replacing(pattern, new):
    return lambda text: re.sub(pattern, new, text, flags=re.MULTILINE)


def by_cell(separator=",", cell=str, end=""):
    def change(text):
        rows = (line.split(",") for line in text.splitlines())
        return "".join(
            separator.join(cell(each.strip()) for each in row) + f"{end}\n" for row in rows
        )

    return change


def in_german(cell):
    if not re.fullmatch(r"-?\d+\.\d+", cell):
        return cell
    return f"{float(cell):,}".translate(str.maketrans(".,", ",."))


def in_french(cell):
    return in_german(cell).replace(".", "\xa0") if in_german(cell) != cell else cell


def open_document(text):
    def tag(name, content, attributes=""):
        return f"<{name}{attributes}>{content}</{name}>"

    def cell(value):
        return tag("table:table-cell", tag("text:p", value), ' office:value-type="string"')

    rows = (
        tag("table:table-row", "".join(map(cell, line.split(",")))) for line in text.split("\n")
    )
    sheet = tag("office:spreadsheet", tag("table:table", "".join(rows), ' table:name="A"'))
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": tag("manifest:manifest", ""),
        "content.xml": tag("office:document-content", tag("office:body", sheet)),
    }
    return zipped(parts, zipfile.ZIP_STORED)


def with_header_twice(text):
    *_, header = re.findall(r"(?m)^.*(?:ID|right).*\n", text)
    *lines, last = text.splitlines(keepends=True)
    return "".join([*lines, header, last])


# How it was saved, and which readers may meet that.
VARIANTS = {
    "BOM and CRLF": (encoded("utf-8-sig", "\r\n"), SAMPLES),
    "CR": (encoded("utf-8", "\r"), SAMPLES),
    "CR CR LF": (encoded("utf-8", "\r\r\n"), SAMPLES),
    "UTF-16 of PowerShell": (encoded("utf-16", "\r\n"), SAMPLES),
    "UTF-16, big-endian": (lambda text: f"\ufeff{text}".encode("utf-16-be"), SAMPLES),
    "cp1252": (encoded("cp1252", "\r\n"), BUT_THE_ROSTER),
    "MacRoman": (encoded("mac-roman", "\r"), BUT_THE_ROSTER),
    "no last line end": (str.rstrip, SAMPLES),
    "blank lines": (lambda text: "\n \n" + text.replace("\n", "\n\n"), SAMPLES),
    "trailing spaces": (replacing("$", " \t"), SAMPLES),
    "NFD": (lambda text: unicodedata.normalize("NFD", text), ["roster", "centreline", "TORCS"]),
    "no-break spaces": (replacing(r"(?<=[=:,]) |^ |$", "\xa0"), [*TABLES, *SETTINGS, "grid"]),
    "Unicode minus": (replacing(r"-(?=\d)", "\u2212"), [*TABLES, *SETTINGS]),
    "smart quotes": (replacing(r'"(.*?)"', "\u201c\\1\u201d"), SETTINGS),
    "German quotes": (replacing(r'"(.*?)"', "\u201e\\1\u201c"), SETTINGS),
    "one smart quote": (replacing(r'"$', "\u201d"), SETTINGS),
    "a command from a web page": (replacing("make -", "make\xa0\u2013"), ["entry.toml"]),
    "full-width signs": (
        replacing(r"[=5]", lambda sign: chr(ord(sign[0]) + 0xFEE0)),
        [*TOML, *TABLES[1:]],
    ),
    "units below the header": (replacing(r"(left|left_m)$", r"\1\n[m],m,-"), TABLES[1:]),
    "a column with other decimals": (replacing(r"^(\d+)\.(\d+)", r'"\1,\2"'), ["centreline"]),
    "ellipsis": (replacing(r"\.\.\.", "\u2026"), ["grid"]),
    "keys in capitals": (
        replacing(r"\w+(?= =|: )|(?<=^\[)\w+", lambda key: key[0].upper()),
        SETTINGS,
    ),
    "tabs after keys": (replacing(r"(?<=[=:]) ", "\t"), SETTINGS),
    "decimal commas in settings": (replacing(r"([=:] -?\d+)\.(?=\d)", r"\1,"), SETTINGS),
    "header in capitals": (replacing(r"^.*(ID|right).*", lambda line: line[0].upper()), TABLES),
    "semicolons": (by_cell(";", in_german), [*TABLES, "grid"]),
    "sep=": (lambda text: "sep=;\n" + by_cell(";", in_german)(text), [*TABLES, "grid"]),
    "French, in cp1252": (lambda text: by_cell(";", in_french)(text).encode("cp1252"), TABLES[1:]),
    "Unicode text of Excel": (lambda text: by_cell("\t")(text).encode("utf-16"), [*TABLES, "grid"]),
    "spaces and decimal commas": (by_cell("  ", in_german), ["centreline"]),
    "Swiss thousands": (replacing(r"\b1(?=\d{3}\.)", "1\u2019"), ["centreline"]),
    "quoted cells": (by_cell(",", lambda cell: f'"{in_german(cell)}" '), [*TABLES, "grid"]),
    "whole lines quoted": (replacing(r"^.+$", r'"\g<0>"'), [*TABLES, "grid"]),
    "trailing separators": (by_cell(end=",,"), [*TABLES, "grid"]),
    "a cell for each symbol": (replacing(r"(?<=[#.SF])(?=.)", ";"), ["grid"]),
    "titles": (
        lambda text: f'"Autumn" term,,\nExported by the office\n,,\n{text}',
        [*TABLES, "grid"],
    ),
    "a wrapped heading": (replacing(r"(Email|left)\b", '"\\1\n(m)"'), ["roster", "centreline"]),
    "German headings": (replacing("right,left", "Breite rechts,Breite links"), ["centreline"]),
    "header twice": (with_header_twice, TABLES),
    "total row": (lambda text: f"{text}\nTotal,2\n", TABLES),
    "footer": (lambda text: f"{text}\nExported by the office\n", TABLES[1:]),
    "empty rows to the end": (lambda text: text + ",,,\n" * 250_000, ["roster"]),
    "columns reversed": (
        replacing(r"^.+$", lambda line: ",".join(line[0].split(",")[::-1])),
        ["roster", "centreline"],
    ),
    "a workbook": (
        lambda text: workbook(
            Notes=[["Read me"]], Track=[line.split(",") for line in text.splitlines()]
        ),
        ["centreline"],
    ),
    "an OpenDocument workbook": (open_document, ["roster", "centreline"]),
    "pasted with spaces": (by_cell("", "{:20}".format), ["roster", "centreline"]),
    "pasted from Markdown": (by_cell(" | ", end=" |\n---|---"), ["roster"]),
    "a workbook of one column": (
        lambda text: workbook(Class=[[line] for line in text.splitlines()]),
        ["roster"],
    ),
}


@pytest.mark.parametrize("reader", SAMPLES)
def test_the_clean_file(reader):
    sample = SAMPLES[reader]
    assert sample.essence(sample.clean()) == sample.expected


@pytest.mark.parametrize(
    ("reader", "variant"),
    [(reader, variant) for variant, (_, readers) in VARIANTS.items() for reader in readers],
)
def test_a_variant_gives_the_same(reader, variant):
    sample = SAMPLES[reader]
    data = VARIANTS[variant][0](sample.text)
    data = data.encode() if isinstance(data, str) else data
    assert sample.read(sample.filename, data) == sample.clean()


@pytest.mark.parametrize("reader", [name for name in SAMPLES if name != "grid"])
@pytest.mark.parametrize("name", ["C:\\Users\\Zoë\\My files\\{}.{}", "{}.{}.txt", "{}.{!u}"])
def test_the_name_may_be_spelt_otherwise(reader, name):
    sample = SAMPLES[reader]
    stem, suffix = sample.filename.split(".")
    filename = name.replace("!u", "").format(stem, suffix.upper() if "!u" in name else suffix)
    if reader == "entry.toml":
        filename = filename.removeprefix("C:\\")
    assert sample.read(filename, sample.text.encode()) == sample.clean()


def test_a_centreline_in_inches_is_converted():
    sample = SAMPLES["small centreline"]
    rows = [map(float, line.split(",")) for line in sample.text.splitlines()[1:]]
    text = "x (in),y [in],right_in,left in inches\n"
    text += "\n".join(",".join(f"{value / 0.0254:.4f}" for value in row) for row in rows)
    assert sample.essence(sample.read("ring.csv", text.encode())) == sample.expected


WHOLE_METRES = "x;y;width\n" + "".join(f"{x};{x // 2};12\n" for x in range(900, 1100, 10))
AMBIGUOUS = [
    ("centreline", WHOLE_METRES.replace("\n10", "\n1.0"), "Line 12: x is '1.000', which could"),
    ("centreline", WHOLE_METRES.replace("\n10", "\n1,0"), "Line 12: x is '1,000', which could"),
    ("centreline", WHOLE_METRES + "#DIV/0!;#DIV/0!", "Line 22: x must be a number"),
    ("centreline", 'x,y,w\n1,2,3\n4,"5,6\n7,8,9\n', "Line 3 has a stray quotation mark"),
    ("plan", PLAN.replace("x = 500", "x = 1,500"), r"line 5.* Write numbers as 1200 or 1\.2"),
    ("plan", f"Width = 9\n{PLAN}", "sets 'width' twice"),
    ("pitch", 'name = "Süd"'.encode("cp1252"), "unknown encoding. Save the file as UTF-8"),
    ("pitch", "name = South", "line 1.* Text goes in quotes"),
    ("pitch", b"PK\3\4\0\0", "not a text file"),
    ("arena", "width = 2027-01-04", "width: input should be a valid number"),
    ("map YAML", "resolution: 0.1\norigin: [0, 0, 0]\nResolution: 0.2", "sets resolution twice"),
    ("map YAML", "resolution: 0,1\norigin: [-7,5, 1,5, 0]", "origin: .* with decimal points"),
    ("entry.toml", r'run = ".\driver"', r"line 1.* Write / in place of \\"),
    ("entry.toml", r'run = "bin\racer"', "has a backslash in a path"),
    ("entry.toml", r"run = '.\driver'", "has a backslash in a path"),
    ("grid", b"PK\3\4\0\0", "not a text file"),
]


@pytest.mark.parametrize(("reader", "data", "cause"), AMBIGUOUS, ids=[c for *_, c in AMBIGUOUS])
def test_what_could_mean_two_things_is_refused_with_the_cause(reader, data, cause):
    sample = SAMPLES[reader]
    with pytest.raises((BadInput, Refused), match=cause):
        sample.read(sample.filename, data.encode() if isinstance(data, str) else data)
