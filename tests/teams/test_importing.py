"""What an import does to the roster and its teams."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from competitions.teams import invitations
from competitions.teams.imports.services import apply_import, read_roster
from competitions.teams.models import RosterDraft
from tests.factories import make_user, upload
from tests.pages.scene import Page, client_of, text_at
from tests.teams.course import CLASS, configure, enrol, link_for, preview, row, student


def state(course):
    return list(course.participants.values_list("external_id", "name", "entrant__external_id"))


def remarks(plan):
    return [step.remark for step in plan.steps]


def test_a_preview_writes_nothing_and_a_second_import_changes_nothing(course):
    assert preview(course, CLASS).summary == "3 new" and state(course) == []
    enrol(course)
    assert enrol(course).summary == "3 unchanged"
    assert state(course) == [
        ("00123", "Ada Lovelace", "T1"),
        ("00124", "Bea Müller", "T1"),
        ("00125", "Cy Young", None),
    ]
    assert course.audit_events.filter(action__startswith="Imported").count() == 1


def test_people_are_updated_by_id_even_without_their_zeros(course):
    enrol(course)
    old_link = link_for(course, "00123")
    plan = enrol(course, "ID,Name,Email,Team\n123,Ada Lovelace,new@example.org,\n125,Cy Young,,t1")
    assert remarks(plan) == ["The email address was ada@example.org.", "The team ID was empty."]
    assert plan.absent == 1 and state(course)[2] == ("00125", "Cy Young", "T1")
    assert row(course, "00125").email == "cy@example.org"
    assert invitations.personal_link(old_link.secret) is None


def test_an_id_with_its_thousands_grouped_is_the_same_person(course):
    enrol(course, "ID,Name\n20271,Ada\n20272,Bea")
    assert enrol(course, "ID;Name\n20.271;Ada\n20\xa0272;Bea").summary == "2 unchanged"


def test_ids_that_differ_only_in_zeros_can_be_two_people(course):
    text = "ID,Name\n007,Ada\n7,Bea\n"
    assert (enrol(course, text).summary, enrol(course, text).summary) == ("2 new", "2 unchanged")
    assert preview(course, "ID,Name\n007,Ada\n07,Cy").summary == "1 unchanged, 1 wrong"


def test_a_list_of_addresses_gains_ids_later(course):
    enrol(course, "ada@example.org\nbea@example.org\n")
    assert enrol(course).summary == "1 new, 2 changed" and len(state(course)) == 3


def test_rows_that_clash_are_left_out(course):
    enrol(course)
    text = "ID,Name,Email\n1,Di,d@x.org\n1,Di,d@x.org\n1,Ed,\n2,Fay,D@x.org\n3,Gus,ada@example.org"
    assert remarks(enrol(course, text)) == [
        "",
        "It repeats line 2.",
        "Line 2 has the same ID.",
        "Line 2 has the same email address.",
        "On the roster, 00123 has that email address.",
    ]
    assert len(state(course)) == 4


def test_teams_are_held_to_their_size_as_they_will_be(course):
    configure(course, max_team_size=2)
    enrol(course)
    assert "would have 3 people" in remarks(enrol(course, "ID,Team\n00125,T1"))[0]
    ada = student(course, "00123")
    assert enrol(course, "ID,Team\n00125,T1\n00123,T2").summary == "2 changed"
    assert ada.entrants.get().external_id == "T2"
    assert enrol(course, "ID,Team\n00123,T1\n00124,T2\n00125,T2").summary == "3 changed"
    assert [team for *_, team in state(course)] == ["T1", "T2", "T2"]


def test_an_import_never_parts_a_team_from_its_uploads(course):
    enrol(course)
    cy = student(course, "00125")
    entry = upload(cy, course)
    assert "would be left with nobody" in remarks(enrol(course, "ID,Team\n00125,T1"))[0]
    enrol(course, "ID,Team\n00125,T9\n00124,T9")
    assert row(course, "00124").entrant == cy.entrants.get() == entry.entrant


def test_another_organizer_cannot_import(course):
    with pytest.raises(PermissionDenied):
        reading = read_roster(CLASS.encode())
        apply_import(actor=make_user(organizer=True), competition=course, reading=reading)


def test_the_page_imports_with_the_columns_that_the_organizer_chose(course):
    configure(course, max_team_size=1)
    client, address = client_of(course.owner), reverse("control_import", args=["course"])
    refused = client.post(address, {"file": SimpleUploadedFile("a.pdf", b"%PDF-1.7")})
    assert refused.status_code == 422 and "not a table" in Page(refused).text
    shown = client.post(address, {"file": SimpleUploadedFile("a.csv", CLASS.encode())}).url
    assert "1 new, 2 wrong" in text_at(client, shown)
    assert "Say which one" in text_at(client, f"{shown}?id=&name=1")
    assert "one thing only" in text_at(client, f"{shown}?id=0&name=0")
    done = client.post(f"{shown}?id=0&name=1&email=2&team=", follow=True)
    assert "Imported: 3 new." in Page(done).text
    assert not course.entrants.exists() and not RosterDraft.objects.exists()
