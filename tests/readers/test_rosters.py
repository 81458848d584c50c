"""Rosters as they are really exported."""

from dataclasses import astuple

import pytest

from competitions.errors import Refused
from competitions.teams.imports.records import records_in
from competitions.teams.imports.services import read_roster
from tests.readers.packing import zipped
from tests.teams.course import workbook

ZOE = ("00123", "Zoë Müller", "zoe@example.org", "")
EXPORTS = {
    "moodle": '\ufeff"First name","Last name","ID number",Institution,"Email address",Groups\n'
    'Zoë,Müller,00123,,zoe@example.org,"No groups"\n',
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Müller, Zoë",9,00123,zoe@example.org,CS1,\n'
    '"Student, Test",10,,5f3c,CS1,\n',
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Email"\r\n'
        '"Müller"\t"Zoë"\t"zm1"\t"00123"\t"Zoe@Example.org"\r\n'
    ).encode("utf-16"),
    "brightspace": "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
    "#00123,#zm1,Müller,Zoë,zoe@example.org,#\n",
    "german": (
        "sep=;\r\nTeilnehmer, Stand 1.10.\r\n;;;\r\nMatrikel-Nr.;NAME;Vorname;E-Mail-Adresse\r\n"
        '\r\n="00123";Müller;Zoë;zoe@example.org\r\nSumme;1\r\n'
    ).encode("cp1252"),
    "french": "N° étudiant|Nom|Prénom|Courriel\r'00123| Müller |Zoë|mailto:zoe@example.org\r",
    "preferred name": "Student #,Name,Preferred name,E-mail (work)\n"
    "00123,Zoë Müller,Zoë,Z <zoe@example.org>",
    "no header": "00123,Zoë Müller,zoe@example.org\n",
    "unknown header": "Azonosító,Hallgató,Cím\n00123,Zoë Müller,zoe@example.org\n",
}


def records(data, **source):
    reading = read_roster(data if isinstance(data, bytes) else data.encode(), **source)
    return list(records_in(reading.layout))


def people(data, **source):
    return [record.problem or astuple(record.details) for record in records(data, **source)]


@pytest.mark.parametrize("system", EXPORTS)
def test_every_export_gives_the_same_person(system):
    assert people(EXPORTS[system]) == [ZOE]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José Muñoz", "Françoise Lefèvre", "Søren Åberg"]),
        ("cp1252", ["Zoë Smith"]),
        ("cp1252", ["João Conceição", "Seán O\u2019Brien"]),
        ("cp1250", ["Łukasz Wałęsa", "Małgorzata Dąbrowska", "Michał Wiśniewski"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова", "Алексей Кузнецов"]),
        ("utf-8", ["张伟", "Zoë"]),
    ],
)
def test_names_survive_their_encoding(encoding, names):
    text = "ID,Name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(names, 100))
    assert [record.details.name for record in records(text.encode(encoding))] == names


def test_a_guess_is_announced_and_an_organizer_can_name_the_encoding():
    data = "ID,Name\n1,Lefèvre".encode("cp1252")
    assert read_roster(data).table.encoding and not read_roster(b"ID,Name\n1,Ada").table.encoding
    assert people(data, encoding="cp1252") == [("1", "Lefèvre", "", "")]
    assert people(data, encoding="cp1250") == [("1", "Lefčvre", "", "")]


def test_an_id_loses_the_commas_that_a_spreadsheet_gave_it():
    assert people('ID,Name\n"20,270,001.00",Ada') == [("20270001", "Ada", "", "")]


def test_a_name_may_stand_before_its_address():
    assert people("Ada Byron <ada@example.org>") == [("", "Ada Byron", "ada@example.org", "")]


def test_an_empty_id_column_gives_way_to_the_next_best():
    assert people("ID number,Username,Name\n,zm1,Zoë\n") == [("zm1", "Zoë", "", "")]


def test_a_name_is_not_taken_for_a_total_or_an_empty_cell():
    text = "Surname,First name,ID\nTotal,Ada,1\nNull,Bea,2\nTotal students: 2,,\n"
    assert people(text) == [("1", "Ada Total", "", ""), ("2", "Bea Null", "", "")]


@pytest.mark.parametrize(
    "text",
    [
        "a@example.org, b@example.org, c@example.org",
        "Al <a@example.org>; Bo <b@example.org>",
        'Name,Email\nAl,"Al <a@example.org>, Bo <b@example.org>"',
    ],
)
def test_several_people_on_one_line_are_not_taken_for_one(text):
    [problem] = people(text)
    assert "several email addresses" in problem


def test_wrong_rows_have_the_lines_of_the_file():
    text = (
        'Class list\n\nID,Name,Email\n1,"Two\nlines",a@example.org\n\n,Bea,b@example.org\n'
        "3,Cy,cy(at)example.org\n1.23457E+11,Di,\n5,Young, Ed,e@example.org\n#N/A,Fay,\nPage 1\n"
    )
    found = [(record.line, record.problem[:22]) for record in records(text)]
    assert found == [
        (4, ""),
        (7, "The ID is missing."),
        (8, "“cy(at)example.org” is"),
        (9, "A spreadsheet has roun"),
        (10, "It has 4 values for 3 "),
        (11, "The column for “ID” ho"),
        (12, "It has neither a name "),
    ]


def test_a_workbook_gives_its_roster_sheet_with_ids_as_they_are_shown():
    def roster(book, sheet):
        sheet.write("B1", "Class list")
        sheet.write_row("B3", ["Student number", "Name", "Group"])
        sheet.write_row("B4", [20270001, "Ada"])
        sheet.write_row("B5", ["00124", "Bea"])
        sheet.write_row("C6", ["Cy", 2])
        sheet.write_number("B6", 125, book.add_format({"num_format": "00000"}))
        sheet.merge_range("D4:D5", "Red", book.add_format())

    data = workbook(Notes=[["Read me"]], Class=roster, Late=[["Email"], ["d@example.org"]])
    assert [(record.line, *astuple(record.details)) for record in records(data)] == [
        (4, "20270001", "Ada", "", "Red"),
        (5, "00124", "Bea", "", "Red"),
        (6, "00125", "Cy", "", "2"),
    ]
    assert people(data, sheet="Late") == [("", "", "d@example.org", "")]


REFUSED = {
    "is empty": b"\r\n ,,\r\n",
    "Line 2 has a stray quotation": b'ID,Name\n1,"Ada\n2,Bea\n',
    "Line 3 has a stray quotation": b'ID,Name\n0,Al\n1,"Ada\n2,Bea\n3,"Cy" Young\n',
    "not a table": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "of another kind": zipped({"word/document.xml": "<a/>"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refused, match=cause):
        read_roster(REFUSED[cause])
