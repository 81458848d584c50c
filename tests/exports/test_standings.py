"""Standings as CSV, xlsx and LaTeX."""

import csv
import io
import zipfile
from xml.etree import ElementTree

import pytest
from django.urls import reverse

from competitions.contests.disqualification import disqualify
from competitions.contests.models import Entrant
from competitions.contests.services import release_venues, run_stage
from competitions.entries.closing import close_entries
from competitions.standings.exports.formats import as_csv, as_latex, as_xlsx
from competitions.standings.exports.sheets import NO_ENTRY, Column, Sheet
from competitions.standings.services import publish
from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import rule
from tests.factories import make_competition, make_user, upload
from tests.pages.scene import client_of


def records(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def cells(workbook, tab=1):
    """By address. A formula would show as a cell with an `f` element."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        strings = ElementTree.fromstring(parts.read("xl/sharedStrings.xml"))
        sheet = ElementTree.fromstring(parts.read(f"xl/worksheets/sheet{tab}.xml"))
    assert not sheet.findall(".//{*}f") and not sheet.findall(".//{*}hyperlink")
    return {
        cell.get("r"): "".join(strings[int(cell[0].text)].itertext())
        if cell.get("t") == "s"
        else float(cell[0].text)
        for cell in sheet.findall(".//{*}c")
    }


def named(*names):
    return Sheet("", "Overall", [Column("Entrant", names), Column("Score", [-1.5] * len(names))])


@pytest.fixture
def cup(db):
    """Three entrants, of whom the last two reach the final, and one with nothing that works."""
    cup = make_competition(slug="cup", finalists=2)
    for name in ("ada", "bea", "cy"):
        upload(make_user(name), cup)
    finish_all()
    Entrant.objects.create(competition=cup, name="Latecomers").members.add(
        make_user("eve"), make_user("dan"), through_defaults={"competition": cup}
    )
    close_entries(actor=cup.owner, competition=cup)
    for key in ("stage-1", "stage-2"):
        run_stage(actor=cup.owner, stage=cup.stages.get(key=key), broadcast=False)
        finish_all()
    publish(actor=cup.owner, competition=cup)
    return cup


def published(suffix, number=1, **query):
    return client_of(None).get(reverse("publication_file", args=["cup", number, suffix]), query)


def current(cup, suffix, **query):
    return client_of(cup.owner).get(reverse("review_file", args=["cup", suffix]), query)


def test_every_format_has_the_order_and_scores_of_the_publication(cup):
    rows = records(published("csv").content)
    earlier = "Stage 1: time trial (mean rank)"
    assert [(r["Rank"], r["Entrant"], r["Points"], r[earlier]) for r in rows] == [
        ("1", "cy", "10.0", "1.0"),
        ("2", "bea", "8.0", "2.0"),
        ("3", "ada", "", "3.0"),
    ]
    assert "Usernames" not in rows[0]
    book = cells(published("xlsx").content)
    assert [book[place] for place in ("B2", "C2", "B3", "C3", "B4")] == ["cy", 10, "bea", 8, "ada"]
    assert published("tex").text.splitlines()[5:8] == [
        r"1 & cy & 10.00 & 10.00 &  \\",
        r"2 & bea & 8.00 & 8.00 &  \\",
        r"3 & ada & -- & -- & Out after Stage 1: time trial \\",
    ]


def test_a_stage_has_its_own_file_and_tab(cup):
    response = published("csv", stage="stage-1")
    assert "cup-publication-1-stage-1.csv" in response["Content-Disposition"]
    assert [row["Mean rank"] for row in records(response.content)] == ["1.0", "2.0", "3.0"]
    assert cells(published("xlsx").content, tab=2)["C1"] == "Mean rank"
    missing = published("csv", stage="practice"), published("pdf"), published("csv", number=2)
    assert [response.status_code for response in missing] == [404] * 3


@pytest.mark.parametrize("stage", ["", "stage-2"])
def test_organizers_get_usernames_and_everybody(cup, stage):
    rows = records(current(cup, "csv", stage=stage).content)
    assert [(row["Entrant"], row["Usernames"], row["Note"]) for row in rows] == [
        ("cy", "cy", ""),
        ("bea", "bea", ""),
        ("ada", "ada", "Out after Stage 1: time trial"),
        ("Latecomers", "dan eve", NO_ENTRY),
    ]
    assert rows[-1]["Rank"] == rows[-1]["Points"] == ""


def test_the_disqualified_come_last_with_no_rank_or_reason(cup):
    rule(disqualify, cup, "cy", "Private reason")
    publish(actor=cup.owner, competition=cup)
    for response in (published("csv", number=2), current(cup, "csv")):
        assert [(r["Rank"], r["Entrant"], r["Note"]) for r in records(response.content)[:3:2]] == [
            ("1", "bea", ""),
            ("", "cy", "Disqualified"),
        ]
        assert "Private reason" not in response.text


def test_there_is_no_file_before_a_stage_has_finished(db):
    assert current(make_competition(slug="cup"), "csv").status_code == 404


def test_hidden_tracks_are_named_only_after_their_release(cup):
    def texts(get):
        return [get("csv").text, get("tex").text, str(cells(get("xlsx").content))]

    cup.venues.filter(is_hidden=True).update(name="Secret Ring")
    before = texts(lambda suffix: current(cup, suffix))
    release_venues(actor=cup.owner, competition=cup)
    for text in before + texts(published):
        assert "Hidden track 1" in text and "Secret Ring" not in text
    assert all("Secret Ring" in text for text in texts(lambda suffix: current(cup, suffix)))


def test_names_stay_text_in_csv():
    data = as_csv(named("=1+1", "\t@a", "-x", "+1", "a;=1", 'Zoë, "Z"\r\n', "a-b"))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [(row["Entrant"], row["Score"]) for row in records(data)] == [
        (name, "-1.5") for name in ("'=1+1", "'@a", "'-x", "'+1", "a;'=1", 'Zoë, "Z"', "a-b")
    ]


def test_names_stay_text_in_xlsx():
    names = ["=1+1", "{=A1}", "007", "1e5", "https://example.org", "<b>李</b>", "<r>&</r>"]
    awkward = Sheet("heat", "Heats: [A/B]? " * 5, named("x").columns)
    book = cells(as_xlsx([named(*names), awkward, awkward]))
    assert [book[f"A{row}"] for row in range(2, len(names) + 2)] == names
    assert book["B2"] == -1.5


def test_names_stay_text_in_latex():
    lines = as_latex(named(r"\input{x}", "a_b & 5% #1 $", "~^<|>", "a--b\n\nc")).decode()
    assert lines.splitlines()[5:9] == [
        r"\textbackslash{}input\{x\} & $-$1.50 \\",
        r"a\_b \& 5\% \#1 \$ & $-$1.50 \\",
        r"\textasciitilde{}\textasciicircum{}\textless{}\textbar{}\textgreater{} & $-$1.50 \\",
        r"a-{}-{}b c & $-$1.50 \\",
    ]
