"""Invitations, the roster's pages and grades."""

import csv
import io
import re

import pytest
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from python_calamine import CalamineWorkbook

from competitions.contests.disqualification import disqualify
from competitions.contests.permissions import can_see_competition, can_see_entry
from competitions.contests.services import run_stage
from competitions.entries.closing import close_entries
from competitions.errors import Refused
from competitions.standings.services import publish
from competitions.teams import invitations, roster, selectors, services
from competitions.teams.details import Details
from competitions.teams.models import PersonalLink
from racecraft.accounts.models import SignupChoice
from tests.competitions.scripted import finish_all
from tests.factories import PASSWORD, make_user, upload
from tests.mail_server import mail_server
from tests.pages.scene import Page, client_of, text_at
from tests.teams.course import CLASS, configure, enrol, link_for, make_course, row, student

INVITE = "/competitions/course/control/roster/invitations/"


def table(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def at(name, *arguments):
    return reverse(name, args=["course", *arguments])


def sign_up(client, link, username, email=""):
    [address] = {each for each in Page(client.get(link)).links if "signup" in each and "?" in each}
    fields = {"username": username, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(address, fields).url in link
    return get_user_model().objects.get(username=username)


def test_a_link_from_the_sheet_makes_one_account_while_sign_up_is_closed(course):
    enrol(course)
    organizer, visitor = client_of(course.owner), client_of(None)
    SignupChoice.objects.create(pk=1, is_open=False)
    first, second = (table(organizer.post(INVITE, {"action": "csv", "to": "all"})) for _ in "12")
    link = first[0]["Link"]
    assert first[0]["ID"] == "00123" and link.split("/")[-2] not in str(
        PersonalLink.objects.values()
    )

    ada = sign_up(visitor, link, "ada")
    assert ada.email == "" and not can_see_competition(ada, course)
    assert "Your team is" in Page(visitor.post(link, follow=True)).text
    assert ada.entrants.get().external_id == "T1"
    for spent in (link, second[0]["Link"]):
        assert client_of(make_user()).post(spent).status_code == 404


def test_an_account_is_attached_by_its_own_confirmation_and_never_by_its_address(course):
    bea = make_user("bea")
    get_user_model().objects.filter(pk=bea.pk).update(email="bea@example.org")
    enrol(course)
    link, client = link_for(course, "00124").path, client_of(bea)
    assert "for Bea Müller" in text_at(client, link) and row(course, "00124").user is None
    client.post(link)
    bea.refresh_from_db()
    assert row(course, "00124").user == bea and bea.created_by is None

    other = link_for(course, "00125")
    assert "already on this roster" in Page(client.post(other.path)).text
    assert invitations.personal_link(other.secret)


def test_links_expire_and_can_be_withdrawn(course):
    enrol(course)
    expired, withdrawn, kept = (link_for(course, f"0012{n}") for n in "345")
    expired.person.links.update(expires_at=timezone.now())
    invitations.revoke_links(actor=course.owner, competition=course, person=withdrawn.person)
    statuses = [client_of(None).get(link.path).status_code for link in (expired, withdrawn, kept)]
    assert statuses == [404, 404, 200]


def test_mail_reaches_each_person_once_and_a_failure_shows(transactional_db, settings):
    course = make_course()
    enrol(course, "ID,Name,Email\n1,Ada,ada@example.org\n2,Bea,bea@refused.example\n3,Cy,\n")
    organizer = client_of(course.owner)
    with mail_server(settings) as mailbox:
        organizer.post(INVITE, {"action": "mail"})
        [message] = mailbox.delivered()
        organizer.post(INVITE, {"action": "mail", "to": "all"})
        assert mailbox.delivered() == []
    link = re.search(r"/join/person/\w+/", message.get_content())[0]
    assert message["To"] == "ada@example.org" and "for Ada" in text_at(client_of(None), link)
    assert "550 No such person" in text_at(organizer, at("control_roster"))
    assert [each["ID"] for each in table(organizer.post(INVITE, {"action": "csv"}))] == ["2", "3"]


def test_the_join_link_admits_many_until_it_is_withdrawn(course):
    organizer, visitor = client_of(course.owner), client_of(None)
    link = re.search(r"/join/\w+/", organizer.post(INVITE, {"action": "join_link"}).text)[0]
    users = [sign_up(visitor, link, "ada"), make_user(), make_user()]
    visitor.post(link)
    client_of(users[1]).post(link)
    organizer.post(INVITE, {"action": "revoke_join_link"})
    client_of(users[2]).post(link)
    assert [can_see_competition(user, course) for user in users] == [True, True, False]


def test_somebody_who_uploaded_before_accepting_keeps_their_uploads(course):
    configure(course, visibility="public")
    ada = make_user()
    entry = upload(ada, course)
    enrol(course)
    invitations.accept_personal_link(actor=ada, secret=link_for(course, "00123").secret)
    assert row(course, "00123").entrant == ada.entrants.get() == entry.entrant
    assert course.participants.count() == 3 and ada.entrants.get().name != ada.username


@pytest.mark.parametrize("action", ["detach", "remove"])
def test_whoever_is_taken_off_loses_the_competition_but_the_entries_stay(course, action):
    enrol(course)
    cy = student(course, "00125")
    entry = upload(cy, course)
    client_of(course.owner).post(at("control_person", row(course, "00125").pk), {"action": action})
    entry.refresh_from_db()
    assert not can_see_competition(cy, course) and not can_see_entry(cy, entry)
    assert entry.entrant.participants.count() == (action == "detach")


def test_people_are_added_edited_and_moved_by_hand(course):
    configure(course, max_team_size=2)
    enrol(course)
    client, page = client_of(course.owner), at("control_person", row(course, "00125").pk)
    twice = client.post(at("control_roster_add"), {"external_id": "00123", "name": "Di"})
    assert "Ada Lovelace already has that ID" in twice.text and 'value="Di"' in twice.text
    with pytest.raises(Refused, match="is full"):
        details = Details("9", team_id="t1")
        roster.add_person(actor=course.owner, competition=course, details=details)
    client.post(at("control_roster_add"), {"external_id": "9", "team_id": "T2"})
    assert "is full" in client.post(page, {"action": "move", "team": "T1"}).text
    client.post(page, {"action": "move", "team": "t2"})
    client.post(page, {"action": "save", "external_id": "00125", "name": "Cy Old"})
    assert "Cy Old" in text_at(client, at("control_team", row(course, "9").entrant_id))
    with pytest.raises(PermissionDenied):
        roster.remove_person(actor=make_user(organizer=True), person=row(course, "9"))


def test_a_team_of_one_keeps_its_uploads_when_it_is_given_an_id(course):
    enrol(course)
    entry, person = upload(student(course, "00125"), course), row(course, "00125")
    roster.edit_person(actor=course.owner, person=person, details=Details("00125", team_id="T7"))
    team = roster.give_own_team(actor=course.owner, person=person)
    assert (team, team.external_id) == (entry.entrant, "T7")


def test_the_roster_shows_who_is_behind_with_a_fixed_number_of_queries(course):
    enrol(course)
    upload(student(course, "00123"), course)
    finish_all()

    def ids(**query):
        return [person.external_id for person in selectors.roster_of(course.owner, course, **query)]

    assert ids(showing="not_accepted") == ["00124", "00125"]
    assert ids(showing="no_entry") == ["00125"]
    assert ids(search="lovelace t1") == ["00123"]

    def queries():
        client = client_of(course.owner)
        with CaptureQueriesContext(connection) as made:
            for address in (at("control_roster"), at("grades_file", "csv"), at("entrants")):
                assert client.get(address).status_code == 200
        return len(made)

    few = queries()
    enrol(course, "ID,Team\n" + "".join(f"s{n},G{n}\n" for n in range(60)))
    assert queries() == few


def test_a_deleted_account_leaves_only_its_id(course):
    enrol(course)
    ada = student(course, "00123")
    assert selectors.records_of(ada)[0]["name"] == "Ada Lovelace"
    services.forget(ada)
    ada.delete()
    assert Details.of(row(course, "00123")) == Details("00123", team_id="T1")


def test_grades_have_everybody_in_the_order_of_the_standings_and_stay_private(course):
    configure(course, visibility="public")
    enrol(course, f"{CLASS}00126,=1+1,,\n00127,Ed,,\n00128,Fay,,\n")
    ada, cy, fay = (student(course, each) for each in ("00123", "00125", "00128"))
    student(course, "00127")
    for user in (ada, cy, fay):
        upload(user, course)
    finish_all()
    client = client_of(course.owner)
    assert table(client.get(at("grades_file", "csv")))[0]["Status"] == "No stage has finished yet"
    close_entries(actor=course.owner, competition=course)
    run_stage(actor=course.owner, stage=course.stages.get(key="stage-1"), broadcast=False)
    finish_all()
    disqualify(actor=course.owner, entrant=fay.entrants.get(), reason="Copied")

    grades = table(client.get(at("grades_file", "csv")))
    absent = "Never accepted the invitation"
    assert [(g["ID"], g["Rank"], g["Mean rank"], g["Status"], g["Note"]) for g in grades] == [
        ("00125", "1", "1.0", "Ranked", ""),
        ("00123", "2", "2.0", "Ranked", ""),
        ("00124", "2", "2.0", "Ranked", absent),
        ("00126", "", "", "Never submitted", absent),
        ("00127", "", "", "Never submitted", ""),
        ("00128", "", "", "Disqualified", ""),
    ]
    book = CalamineWorkbook.from_filelike(io.BytesIO(client.get(at("grades_file", "xlsx")).content))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[4][:2] == [
        "00126",
        "=1+1",
    ]
    assert grades[3]["Name"] == "'=1+1"
    assert table(client.get(at("review_file", "csv")))[1]["Team ID"] == "T1"

    publish(actor=course.owner, competition=course)
    public = [at("competition"), at("entrants"), at("matches"), at("publication_file", 1, "csv")]
    for address in [*public, at("publication", 1), at("my_team")]:
        assert not re.search("Lovelace|00123|example.org", client_of(cy).get(address).text)
    assert client_of(cy).get(at("grades_file", "csv")).status_code == 403
