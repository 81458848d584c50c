import re

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from competitions.errors import Refused
from racecraft.accounts import resets, roles, services
from racecraft.accounts.addresses import has_confirmed_address
from racecraft.accounts.admission import admit
from racecraft.accounts.models import ResetLink
from tests.accounts.rig import (
    NEW_PASSWORD,
    can_sign_in,
    invited_by,
    is_signed_in,
    link_in,
    set_password,
    sign_up,
    signed_in,
)
from tests.factories import PASSWORD, make_competition, make_user, upload

pytestmark = pytest.mark.django_db
ADDRESS = "ada@example.org"


@pytest.fixture
def chair():
    return make_user("chair", organizer=True)


@pytest.fixture
def ada(mailbox):
    """With a confirmed address."""
    user = sign_up("ada", ADDRESS)
    [message] = mailbox.delivered()
    signed_in(user).get(link_in(message))
    return user


@pytest.fixture
def admitted(rf, settings):
    """A visitor to a page that has accepted their invitation."""
    settings.SIGNUP_OPEN_BY_DEFAULT = False

    def visitor(**invitation):
        request, client = rf.get("/"), Client()
        request.session = SessionStore(client.session.session_key)
        admit(request, **invitation)
        request.session.save()
        return client

    return visitor


def ask_for_reset(email, **headers):
    return Client().post(reverse("account_reset_password"), {"email": email}, **headers)


def test_a_mailed_link_works_once_and_ends_sessions_and_tokens(ada, mailbox, settings):
    settings.SITE_URL = "http://testserver"
    session, token = signed_in(ada), services.create_token(user=ada, name="laptop")
    ask_for_reset(ADDRESS.upper(), HTTP_HOST="localhost:6666")
    [message] = mailbox.delivered()

    assert "localhost" not in message.get_content()
    assert [set_password(link_in(message)) for _ in range(2)] == [True, False]
    assert (is_signed_in(session), services.use_token(token)) == (False, None)
    assert can_sign_in("ada", NEW_PASSWORD)


def test_the_form_does_not_tell_who_has_an_account(ada, mailbox):
    known, unknown = ask_for_reset(ADDRESS), ask_for_reset("nobody@example.org")
    assert (known.status_code, known.url) == (unknown.status_code, unknown.url)
    assert [message["To"] for message in mailbox.delivered()] == [ADDRESS]


def test_one_address_cannot_be_flooded(ada):
    assert [ask_for_reset(ADDRESS).status_code for _ in range(4)] == [302, 302, 302, 429]


def test_whoever_gets_a_mistyped_address_cannot_take_the_account(mailbox):
    user = sign_up("ada", "typo@example.org")
    [confirmation] = mailbox.delivered()
    for stranger in Client(), signed_in(make_user()):
        stranger.get(link_in(confirmation))
    ask_for_reset("typo@example.org")

    [message] = mailbox.delivered()
    assert not has_confirmed_address(user)
    assert "/reset/" not in message.get_content()


def test_a_copied_address_gets_no_reset_for_the_copier(ada, mailbox):
    sign_up("mallory", ADDRESS)
    mailbox.delivered()
    ask_for_reset(ADDRESS)
    [message] = mailbox.delivered()
    assert '"ada"' in message.get_content()


def test_a_new_address_takes_the_password_and_voids_links_to_the_old(ada, mailbox):
    client, form = signed_in(ada), {"email": "New@example.org"}
    ask_for_reset(ADDRESS)
    [old_reset] = mailbox.delivered()
    refused = client.post(reverse("account_email"), form | {"password": "guess"})
    assert "not your password" in refused.text
    assert "New@example.org" in refused.text

    client.post(reverse("account_email"), form | {"password": PASSWORD})
    messages = {message["To"]: message for message in mailbox.delivered()}
    assert "has changed" in messages[ADDRESS]["Subject"]
    assert not set_password(link_in(old_reset))
    assert not has_confirmed_address(ada)
    client.get(link_in(messages["new@example.org"]))
    assert has_confirmed_address(ada)


def test_an_invitation_admits_no_more_than_its_places(admitted, chair):
    first, second = (admitted(secret="s", organizer=chair) for _ in range(2))
    assert sign_up("ada", client=first).created_by == chair
    assert sign_up("bob", client=second) is None
    assert sign_up("bob", client=admitted(secret="s")) is None


def test_an_invitation_by_mail_confirms_its_own_address_alone(admitted, chair, mailbox):
    ada, bob = (
        sign_up(name, email, client=admitted(secret=name, organizer=chair, mailed_to=ADDRESS))
        for name, email in [("ada", ADDRESS), ("bob", "bob@example.org")]
    )
    assert [message["To"] for message in mailbox.delivered()] == ["bob@example.org"]
    assert "by email" in resets.why_not_reset(chair, ada)
    assert resets.why_not_reset(chair, bob) == ""


def test_an_organizers_link_works_once_and_leaves_a_record(chair):
    ada, competition = invited_by(chair, "ada"), make_competition(chair)
    upload(ada, competition)
    session, token = signed_in(ada), services.create_token(user=ada, name="laptop")
    replaced = resets.hand_out_link(actor=chair, user=ada)
    page = signed_in(chair).post(reverse("person_reset", args=[ada.pk]))
    link = re.search(r'id="new-secret">([^<]+)<', page.text)[1]

    assert "chair made a link" in session.get(reverse("account")).text
    assert competition.audit_events.first().action == "Made a password reset link for ada"
    assert [set_password(each) for each in (replaced, link, link)] == [False, True, False]
    assert (is_signed_in(session), services.use_token(token)) == (False, None)
    assert can_sign_in("ada", NEW_PASSWORD)


def test_an_organizers_link_expires(chair):
    link = resets.hand_out_link(actor=chair, user=invited_by(chair, "ada"))
    ResetLink.objects.update(expires_at=timezone.now())
    assert not set_password(link)


@pytest.mark.parametrize(
    "outgrow",
    [
        lambda chair, ada: upload(ada, make_competition()),
        lambda chair, ada: make_competition().participants.create(user=ada),
        lambda chair, ada: make_competition(chair).co_organizers.add(ada),
        lambda chair, ada: roles.promote(actor=chair, user=ada),
    ],
)
def test_an_account_that_has_gained_something_is_out_of_reach_even_of_an_old_link(chair, outgrow):
    ada = invited_by(chair, "ada")
    link = resets.hand_out_link(actor=chair, user=ada)
    outgrow(chair, ada)
    ada.refresh_from_db()

    assert not set_password(link)
    with pytest.raises(Refused):
        resets.hand_out_link(actor=chair, user=ada)


def test_an_organizer_cannot_reset_an_account_that_they_did_not_create(chair):
    own_way, of_another = sign_up("ada"), invited_by(make_user(organizer=True), "bob")
    signed_in(own_way).post(services.invite(actor=chair, note="Ada", places=1))
    competition = make_competition(chair)
    for user in own_way, of_another:
        upload(user, competition)
        page = signed_in(chair).post(reverse("person_reset", args=[user.pk]), follow=True)
        assert "did not create this account" in page.text
    assert not ResetLink.objects.exists()


def test_the_operator_resets_anyone(ada):
    session, token = signed_in(ada), services.create_token(user=ada, name="laptop")
    assert can_sign_in("ada", resets.reset_by_operator(ada))
    assert (is_signed_in(session), services.use_token(token)) == (False, None)
    assert not has_confirmed_address(ada)
