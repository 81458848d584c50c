"""The report of entries with the same code."""

import re
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.urls import reverse

from competitions.entries.closing import close_entries
from competitions.entries.fingerprints import fingerprint
from competitions.entries.overlaps import CROWD
from competitions.entries.services import upload_entry
from competitions.entries.similarity import (
    COMPARED_AT_ONCE,
    MAX_SOURCE_BYTES,
    THREAD,
    Place,
    similarity_report,
)
from simulation.entry.archive import to_zip
from simulation.entry.model import Entry
from simulation.registry import get_discipline
from tests.competitions.scripted import finish_all
from tests.factories import DRIVER, make_competition, make_user, upload
from tests.pages.scene import client_of, text_at

STARTERS = get_discipline("circuit").starters()
EXAMPLES = Path(__file__).parents[2] / "examples" / "neural"
PYTHON = """
def pace(rays, speed):
    best, reach = 0, -1.0
    for index, ray in enumerate(rays):
        if ray > reach and abs(index - 9) < 7:
            best, reach = index, ray
    wanted = min(280.0, (2 * 9.81 * 1.3 * reach) ** 0.5 * 3.6)
    while wanted > speed + 40 and best != 9:
        wanted -= 2.5 * abs(best - 9)
    return {"wanted": wanted, "bearing": (9 - best) / 18}
"""
BRACES = """
class Pace {
  double pace(double rays[], double speed) {
    int best = 0; double reach = -1.0;
    for (int index = 0; index < 19; index++) {
      if (rays[index] > reach && index != 7) { best = index; reach = rays[index]; }
    }
    double wanted = reach > 150 ? 280.0 : 2 * 9.81 * reach / 3.6;
    while (wanted > speed + 40 && best != 9) wanted -= 2.5 * (best - 9);
    return wanted;
  }
};
"""


@pytest.fixture
def cup(db):
    return make_competition(baselines=("simple", "fast"))


def enter(cup, name, entry):
    upload_entry(actor=make_user(name), competition=cup, filename="a.zip", data=to_zip(entry))


def extended(language, code):
    starter = STARTERS[language]
    edited = starter.entry.files[starter.file_to_edit] + code.encode()
    return replace(starter.entry, files={**starter.entry.files, starter.file_to_edit: edited})


def disguised(code, comment):
    """With other names, numbers, quotes, comments and line ends."""
    code = re.sub(r"\b(rays|speed|best|reach|pace)\b", r"my_\1", code).replace("9.81", "9.8")
    return code.replace('"', "'").replace("\n", f"  {comment} mine\r\n\r\n")


def report_of(cup):
    finish_all()
    return similarity_report(cup.owner, cup)


def names(entries):
    return [entry.entrant.name for entry in entries]


@pytest.mark.parametrize(
    ("language", "code", "comment"),
    [("python", PYTHON, "#"), ("cpp", BRACES, "//"), ("java", BRACES, "//")],
    ids=["python", "cpp", "java"],
)
def test_a_disguised_copy_is_found_and_the_starter_is_not(cup, language, code, comment):
    enter(cup, "ada", extended(language, code))
    enter(cup, "bea", extended(language, disguised(code, comment)))
    for name in ("cy", "dan"):
        enter(cup, name, STARTERS[language].entry)
    enter(cup, "eve", extended(language, "\nx = 1;\n"))

    report = report_of(cup)
    assert (report.compared, report.identical) == (5, [])
    [(first, second)] = report.similar
    assert names([*first.entries, *second.entries]) == ["ada", "bea"]
    assert first.percent == second.percent == 100
    assert [place.path for place in first.places] == [STARTERS[language].file_to_edit]


def test_identical_entries_are_one_group_and_a_padded_copy_is_placed(cup):
    source = DRIVER + PYTHON
    upload(make_user("ada"), cup, source)
    upload(make_user("bea"), cup, "\ufeff# Mine\r\n" + source.replace("\n", "\r\n"), "mine.py")
    files = {"controller.py": DRIVER, "<b>.py": "\n" * 10 + PYTHON}
    files["more.py"] = (EXAMPLES / "train.py").read_text()
    enter(cup, "cy", Entry({path: text.encode() for path, text in files.items()}))

    report = report_of(cup)
    assert [names(group) for group in report.identical] == [["ada", "bea"]]
    [(originals, padded)] = report.similar
    assert originals.percent > 80 and padded.percent < 30
    assert Place("<b>.py", 12, 20) in padded.places
    text = text_at(client_of(cup.owner), reverse("similarity", args=[cup.slug]))
    assert f"{originals.percent}% of ada v1, bea v1" in text and "<b>.py, lines 12 to 20" in text


def test_an_entry_whose_files_are_lost_does_not_stop_the_comparison(cup):
    for name in ("ann", "bob", "cy"):
        enter(cup, name, extended("python", PYTHON))
    finish_all()
    default_storage.delete(cup.entrants.get(name="bob").entries.get().archive)

    report = report_of(cup)

    assert report.compared == 2
    assert [names(group) for group in report.identical] == [["ann", "cy"]]


def test_unrelated_programs_are_not_reported(cup):
    for path in EXAMPLES.glob("*.py"):
        enter(cup, path.stem, Entry({"controller.py": DRIVER.encode(), "a.py": path.read_bytes()}))
    report = report_of(cup)
    assert report.compared >= 5
    assert report.identical == report.similar == []


def test_code_that_most_of_a_class_has_is_left_out(cup):
    for number in range(CROWD - 1):
        upload(make_user(), cup, f"{DRIVER}{PYTHON}x = {number}")
    assert len(report_of(cup).similar) == (CROWD - 1) * (CROWD - 2) // 2
    upload(make_user(), cup, f"{DRIVER}{PYTHON}x = {CROWD}")
    assert report_of(cup).similar == []


def test_a_large_field_is_compared_in_the_background(transactional_db):
    cup = make_competition()
    upload(make_user("ada"), cup, DRIVER + PYTHON)
    upload(make_user("bea"), cup, disguised(PYTHON, "#") + DRIVER)
    for number in range(COMPARED_AT_ONCE - 1):
        upload(make_user(), cup, f"{DRIVER}x = {number}")
    finish_all()
    assert "Comparing" in text_at(client_of(cup.owner), reverse("similarity", args=[cup.slug]))
    for thread in threading.enumerate():
        if thread.name == THREAD:
            thread.join()
    report = report_of(cup)
    [(first, second)] = report.similar
    assert not report.is_pending and names([*first.entries, *second.entries]) == ["ada", "bea"]


def test_the_version_that_counts_is_compared(db):
    cup, bea = make_competition(practice_stays_open=True), make_user("bea")
    upload(make_user("ada"), cup, DRIVER + PYTHON)
    upload(bea, cup, DRIVER + PYTHON)
    upload(bea, cup, DRIVER)
    assert report_of(cup).identical == []
    close_entries(actor=cup.owner, competition=cup)
    upload(bea, cup, DRIVER + PYTHON)
    assert report_of(cup).identical == []
    with pytest.raises(PermissionDenied):
        similarity_report(bea, cup)


def test_an_entry_that_is_read_only_in_part_is_named_and_not_called_identical(cup):
    padding = f"# {'x' * 98}\n" * (MAX_SOURCE_BYTES // 100)
    for name in ("ada", "bea"):
        upload(make_user(name), cup, f"{DRIVER}{PYTHON}{padding}{name} = 1\n")
    report = report_of(cup)
    assert (names(report.cut_short), report.identical) == (["ada", "bea"], [])
    assert len(report.similar) == 1


@pytest.mark.parametrize("path", ["a.py", "a.CPP", "A.java"])
def test_a_file_that_is_not_code_is_read_all_the_same(path):
    assert fingerprint(path, bytes(range(256)) * 4).passages
