import pytest
from django.urls import reverse

from competitions.contests.permissions import can_manage
from racecraft.accounts import services
from racecraft.accounts.models import Invitation, User
from tests.accounts.rig import invited_by, signed_in
from tests.factories import make_competition, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def chair():
    return make_user("chair", organizer=True)


def found_by(user, search):
    page = signed_in(user).get(reverse("people"), {"q": search})
    return [account.username for account in page.context["accounts"]]


def role_after(actor, route, user):
    signed_in(actor).post(reverse(route, args=[user.pk]))
    user.refresh_from_db()
    return user.is_organizer


def test_an_organizer_neither_sees_nor_finds_the_addresses_of_anothers_students(chair):
    invited_by(chair, "Émile", "mine@example.org")
    theirs = invited_by(make_user(organizer=True), "bob", "theirs@example.org")
    client = signed_in(chair)
    pages = (
        client.get(reverse("people")).text + client.get(reverse("person", args=[theirs.pk])).text
    )

    assert ("mine@" in pages, "theirs@" in pages) == (True, False)
    assert found_by(chair, "@EXAMPLE.org") == found_by(chair, " ÉMI\0") == ["Émile"]
    assert found_by(chair, "%") == []


def test_many_accounts_come_in_pages(chair, django_assert_max_num_queries):
    User.objects.bulk_create(User(username=f"s{n}", folded_name=f"s{n}") for n in range(500))
    client = signed_in(chair)
    with django_assert_max_num_queries(10):
        page = client.get(reverse("people"), {"q": "s", "page": 2})
    assert len(page.context["accounts"]) == 50
    assert "?q=s&amp;page=3" in page.text


def test_an_organizer_cannot_see_or_revoke_anothers_invitation(chair):
    services.invite(actor=make_user(organizer=True), note="Their class", places=1)
    revoke = reverse("invitation_revoke", args=[Invitation.objects.get().pk])
    assert "Their class" not in signed_in(chair).post(revoke, follow=True).text
    assert Invitation.objects.exists()


def test_a_new_organizer_gains_no_power_over_the_old(chair):
    ada, competition = make_user(), make_competition(chair)
    assert not role_after(ada, "person_promote", ada)
    assert role_after(chair, "person_promote", ada)
    assert not can_manage(ada, competition)
    role_after(ada, "person_promote", chair)
    assert role_after(ada, "person_demote", chair)


def test_a_promotion_can_be_undone_until_it_is_used(chair):
    ada = make_user()
    role_after(chair, "person_promote", ada)
    services.invite(actor=ada, note="Friends", places=9)
    assert not role_after(chair, "person_demote", ada)
    assert not Invitation.objects.exists()

    role_after(chair, "person_promote", ada)
    make_competition(ada)
    assert role_after(chair, "person_demote", ada)
