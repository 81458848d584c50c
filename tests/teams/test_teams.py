"""Forming teams, and what joining and leaving must never give."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from competitions.contests.disqualification import disqualify
from competitions.contests.permissions import can_see_entry
from competitions.errors import Refused
from competitions.teams import roster, services
from competitions.teams.selectors import team_invitation_at
from tests.factories import make_competition, make_user, upload
from tests.pages.scene import Page, client_of, text_at
from tests.teams.course import configure, enrol, student


@pytest.fixture
def cup(db):
    return make_competition(slug="cup")


def invite(cup, host, guest):
    return services.invite_to_team(actor=host, competition=cup, username=guest.username.upper())


def join(cup, host, guest):
    return services.accept_team_invitation(actor=guest, invitation=invite(cup, host, guest))


def pair(cup):
    ada, bea = make_user("ada"), make_user("bea")
    services.create_team(actor=ada, competition=cup, name="Apex")
    return ada, bea, join(cup, ada, bea)


def test_the_default_alias_is_the_username_only_without_a_roster(cup, course):
    assert upload(make_user("dan"), cup).entrant.name == "dan"
    assert "baseline" not in upload(make_user("baseline"), cup).entrant.name
    enrol(course)
    alias = upload(student(course, "00125", "cyoung"), course).entrant.name
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+( \d+)?", alias)


def test_an_alias_cannot_pass_for_another_or_for_a_baseline(cup):
    services.create_team(actor=make_user(), competition=cup, name="Pole Lion")
    ada = make_user()
    team = services.create_team(actor=ada, competition=cup, name="Sample Size")
    alike = [
        "POLE LION",
        "P0le  L1on",
        "\u0420\u043ele-Lion",
        "Pole\u200b Li\u00f3n",
        "\uff30oleLion",
    ]
    posing = ["sample:simple", "S\u0430mple : fast", "Simple (baseline)"]
    for name in [*alike, *posing, "", "\u3164", "x" * 61, "a" + "\u0301" * 9]:
        with pytest.raises(Refused):
            services.rename_team(actor=ada, entrant=team, name=name)
    for name in ["SAMPLE SIZE", "Baseline Beaters", "赛车队", "<b>&</b>"]:
        services.rename_team(actor=ada, entrant=team, name=name)
        assert name in text_at(client_of(None), reverse("entrants", args=["cup"]))
    with pytest.raises(PermissionDenied):
        services.rename_team(actor=make_user(organizer=True), entrant=team, name="Mine")


def test_the_last_place_goes_to_one_of_those_who_accept_at_once(transactional_db):
    cup, ada = make_competition(), make_user()
    configure(cup, max_team_size=2)
    team = services.create_team(actor=ada, competition=cup)
    offers = [invite(cup, ada, make_user()) for _ in range(4)]
    together = Barrier(len(offers))

    def accept(offer):
        together.wait()
        try:
            return services.accept_team_invitation(actor=offer.user, invitation=offer).name
        except Refused as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(offers)) as pool:
        assert sum("is full" in answer for answer in pool.map(accept, offers)) == 3
    assert team.members.count() == 2


def test_leaving_gives_no_fresh_quota_and_no_way_back_to_the_code(cup):
    configure(cup, uploads_in_total=1)
    ada, bea, team = pair(cup)
    entry, cy = upload(bea, cup), make_user()
    secret = services.make_team_link(actor=bea, competition=cup)
    services.create_team(actor=cy, competition=cup)
    services.leave_team(actor=bea, competition=cup)

    assert not can_see_entry(bea, entry) and team_invitation_at(bea, secret) is None
    for attempt in (
        lambda: upload(bea, cup),
        lambda: services.create_team(actor=bea, competition=cup),
        lambda: join(cup, cy, bea),
    ):
        with pytest.raises(Refused, match="You left Apex"):
            attempt()
    assert join(cup, ada, bea) == team


def test_changing_teams_in_one_step_gives_no_fresh_quota_either(cup):
    configure(cup, uploads_per_day=1)
    _, bea, team = pair(cup)
    upload(bea, cup)
    cy = make_user()
    services.create_team(actor=cy, competition=cup)
    with pytest.raises(Refused, match="You left Apex"):
        join(cup, cy, bea)
    assert bea.entrants.get() == team


def test_only_a_team_without_uploads_can_lose_its_last_member(cup):
    ada, _, team = pair(cup)
    cy, dan = make_user("cy"), make_user("dan")
    upload(cy, cup)
    services.create_team(actor=dan, competition=cup)
    with pytest.raises(Refused, match="left with nobody"):
        join(cup, ada, cy)
    assert join(cup, ada, dan) == team
    assert [entrant.name for entrant in cup.entrants.all()] == ["Apex", "cy"]


def test_an_invitation_is_for_its_guest_alone(cup):
    ada, _, _ = pair(cup)
    offer = invite(cup, ada, make_user())
    for service in ("accept", "decline", "revoke"):
        with pytest.raises(PermissionDenied):
            getattr(services, f"{service}_team_invitation")(actor=make_user(), invitation=offer)


def test_teams_lock_at_the_deadline_but_not_for_organizers(cup):
    ada, bea, team = pair(cup)
    offer = invite(cup, ada, make_user())
    configure(cup, closes_at=timezone.now())
    for attempt in (
        lambda: services.accept_team_invitation(actor=offer.user, invitation=offer),
        lambda: services.leave_team(actor=bea, competition=cup),
        lambda: services.rename_team(actor=ada, entrant=team, name="Late"),
        lambda: services.create_team(actor=make_user(), competition=cup),
    ):
        with pytest.raises(Refused, match="Entries have closed"):
            attempt()
    services.rename_team(actor=cup.owner, entrant=team, name="Polite")
    roster.move_person(actor=cup.owner, person=bea.participations.get(), entrant=None)
    assert [event.action for event in cup.audit_events.all()[:2]] == [
        "Moved bea out of Polite",
        "Renamed the team Apex to Polite",
    ]


def test_nobody_walks_out_of_a_disqualified_team_or_one_from_the_roster(cup, course):
    _, bea, team = pair(cup)
    disqualify(actor=cup.owner, entrant=team, reason="Copied")
    enrol(course)
    for user, competition in ((bea, cup), (student(course, "00123"), course)):
        with pytest.raises(Refused, match="can change who is in it"):
            services.leave_team(actor=user, competition=competition)


def test_a_team_cannot_let_an_outsider_into_a_course(course):
    enrol(course)
    cy, outsider = student(course, "00125"), make_user()
    services.create_team(actor=cy, competition=course)
    with pytest.raises(Refused, match="Nobody with that username"):
        invite(course, cy, outsider)
    link = reverse("team_link", args=[services.make_team_link(actor=cy, competition=course)])
    assert client_of(outsider).post(link).status_code == 404
    assert not outsider.participations.exists()


def test_a_team_forms_through_its_page(cup):
    ada, bea, cy, dan = (client_of(make_user(name)) for name in ("ada", "bea", "cy", "dan"))
    page = reverse("my_team", args=["cup"])

    def post(client, action, **fields):
        return client.post(page, {"action": action, **fields}, follow=True)

    post(ada, "name", name="Apex")
    refused = post(bea, "name", name="apex")
    assert refused.status_code == 422 and 'value="apex"' in refused.text
    post(ada, "invite", username="bea")
    offer = cup.entrants.get().invitations.get().pk
    assert "ada invites you to Apex" in text_at(bea, page)
    assert "used or withdrawn" in Page(post(cy, "accept", invitation=offer)).text
    post(bea, "accept", invitation=offer)
    link = re.search(r"/join/team/\w+/", post(bea, "link").text)[0]
    assert "bea offers you a place" in text_at(cy, link)
    assert (cy.post(link).status_code, dan.post(link).status_code) == (302, 404)
    post(bea, "leave")
    assert "Members ada you cy Members see" in text_at(ada, page)
