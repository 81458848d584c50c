import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from unicodedata import normalize

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from competitions.errors import Refused
from racecraft.accounts import services
from racecraft.accounts.adapter import AccountAdapter
from racecraft.accounts.models import Invitation, User
from tests.factories import PASSWORD, make_user

pytestmark = pytest.mark.django_db
SIGNUP = "/accounts/signup/"


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def organizer(client):
    user = make_user("chair", organizer=True)
    client.force_login(user)
    return user


@pytest.fixture
def on_a_network(settings):
    settings.SIGNUP_OPEN_BY_DEFAULT = False


def sign_up(address, name, password=PASSWORD, **fields):
    form = {"username": name, "password1": password, "password2": password, **fields}
    return Client().post(address, form)


def names(**filters):
    return sorted(User.objects.filter(**filters).values_list("username", flat=True))


def new_secret(response):
    assert "no-store" in response["Cache-Control"]
    return re.search(r'id="new-secret">([^<]+)<', response.text)[1]


def database_dump():
    rows = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            rows += cursor.fetchall()
    return repr(rows)


def test_sign_up_and_sign_in_need_no_email(client, mailoutbox):
    sign_up(SIGNUP, "Ada")
    sign_up(SIGNUP, "bob", email="shared@example.org")
    sign_up(SIGNUP, "cy", email="shared@example.org", is_organizer="on")

    client.post(reverse("account_login"), {"login": "ada", "password": PASSWORD})

    assert client.get(reverse("tokens")).context["user"].username == "Ada"
    assert names(is_organizer=False) == ["Ada", "bob", "cy"]
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("name", "password"), [("ADA", PASSWORD), ("<b>", PASSWORD), ("bob", "password")]
)
def test_a_taken_or_odd_name_or_a_weak_password_is_refused(name, password):
    make_user("ada")
    assert sign_up(SIGNUP, name, password).context["form"].errors
    assert names() == ["ada"]


@pytest.mark.parametrize("name", ["Émile", "Jose\u0301", "अर्जुन", "น้ำ", "李雷", "Straße", "a@b.org"])
def test_a_name_in_any_script_has_one_account_however_it_is_typed(name):
    assert sign_up(SIGNUP, name).status_code == 302
    assert names() == [normalize("NFKC", name)]

    for spelling in name, name.upper(), name.lower(), normalize("NFD", name):
        assert "already exists" in sign_up(SIGNUP, spelling).text
        with pytest.raises(Refused, match="already exists"):
            services.add_user(name=spelling, is_organizer=False)
        form = {"login": spelling, "password": PASSWORD}
        assert Client().post(reverse("account_login"), form).status_code == 302


@pytest.mark.parametrize(
    "name",
    [
        "\uff41\uff44\uff41",  # "ada" in full width
        "\u3164",  # a letter that draws nothing
        "ada\ufe0f",
        "\u202eada",
        "..",
        "a b",
        "z" + "\u0301" * 30,
        "\ufb03" * 30,  # a ligature, and so 90 letters
    ],
)
def test_a_name_that_is_blank_or_a_disguise_is_refused(name):
    make_user("ada")
    assert sign_up(SIGNUP, name).context["form"].errors["username"]
    with pytest.raises(Refused):
        services.add_user(name=name, is_organizer=False)


def test_guessing_a_password_locks_that_name_for_a_while(client):
    make_user("ada")
    for guess in [*"abcde", PASSWORD]:
        response = client.post(reverse("account_login"), {"login": "ada", "password": guess})
    assert "Too many failed" in response.text


def test_a_forgotten_password_leads_to_advice_and_not_to_a_mail_form(client):
    address = reverse("account_reset_password")
    assert address in client.get(reverse("account_login")).text
    page = client.get(address).text
    assert "racecraft user reset" in page
    assert 'name="email"' not in page


def test_on_a_network_sign_up_waits_for_an_organizer_to_open_it(client, organizer, on_a_network):
    assert "by invitation" in sign_up(SIGNUP, "early").text
    client.post(reverse("signup_switch"), {"signup": "open"})
    sign_up(SIGNUP, "welcome")
    client.post(reverse("signup_switch"), {"signup": "invitation"})
    sign_up(SIGNUP, "late")

    assert names(is_organizer=False) == ["welcome"]


def test_an_invitation_admits_as_many_as_it_has_places(client, organizer, on_a_network):
    link = new_secret(client.post(reverse("people"), {"note": "<i>Class</i>", "places": 2}))
    secret = link.split("/")[-2]
    people = client.get(reverse("people")).text
    assert "&lt;i&gt;Class" in people
    assert secret not in people + database_dump()

    sign_up(link, "typo", "short")
    answers = [sign_up(link, name).status_code for name in ("ada", "bob", "cy")]

    assert answers == [302, 302, 404]
    assert names(is_organizer=False) == ["ada", "bob"]


def test_links_use_the_public_url(client, organizer, settings):
    settings.PUBLIC_URL = "https://race.example.org"
    link = new_secret(client.post(reverse("people"), {"note": "Ada", "places": 1}))
    assert link.startswith("https://race.example.org/accounts/invitation/")


def test_a_revoked_or_expired_invitation_admits_nobody(client, organizer):
    links = [services.invite(actor=organizer, note=note, places=1) for note in ("revoked", "old")]
    client.post(reverse("invitation_revoke", args=[Invitation.objects.get(note="revoked").pk]))
    Invitation.objects.filter(note="old").update(expires_at=timezone.now() - timedelta(seconds=1))

    assert [sign_up(link, "ada").status_code for link in links] == [404, 404]


def test_only_organizers_manage_people(client, on_a_network):
    services.invite(actor=make_user(organizer=True), note="kept", places=1)
    revoke = reverse("invitation_revoke", args=[Invitation.objects.get().pk])
    client.force_login(make_user())

    for address in reverse("people"), reverse("signup_switch"), revoke:
        form = {"note": "me", "places": 1, "signup": "open"}
        assert client.post(address, form).status_code == 403
        assert Client().post(address, form).url.startswith(reverse("account_login"))
    assert Invitation.objects.get().note == "kept"


def test_the_setup_link_is_stored_hashed_and_works_once(on_a_network):
    link = services.invite_first_organizer()
    assert link.split("/")[-2] not in database_dump()
    assert Client().get(link).status_code == 200

    answers = [sign_up(link, name).status_code for name in ("first", "second")]

    assert answers == [302, 404]
    assert names() == names(is_organizer=True) == ["first"]
    assert services.invite_first_organizer() is None


def test_a_setup_link_ends_with_a_restart_or_with_any_organizer(client):
    old, new = services.invite_first_organizer(), services.invite_first_organizer()
    assert [client.get(link).status_code for link in (old, new)] == [404, 200]
    services.add_user(name="chair", is_organizer=True)
    assert client.get(new).status_code == 404


def test_an_invitation_is_no_setup_link(organizer):
    link = services.invite(actor=organizer, note="Ada", places=1)
    User.objects.update(is_organizer=False)
    assert sign_up(link.replace("invitation", "setup"), "ada").status_code == 404


def test_someone_who_signed_up_first_can_become_the_organizer(client):
    client.force_login(make_user("ada"))
    link = services.invite_first_organizer()
    assert "Make me the organizer" in client.get(link).text
    assert names(is_organizer=True) == []
    client.post(link)
    assert names(is_organizer=True) == ["ada"]


@pytest.fixture
def race(transactional_db, monkeypatch):
    """Posts two forms, and holds each until both have been found valid."""
    both_valid = Barrier(2, timeout=20)
    monkeypatch.setattr(AccountAdapter, "clean_password", lambda *_, **__: both_valid.wait())

    def post(link, name):
        try:
            return sign_up(link, name).status_code
        finally:
            connection.close()

    def run(link, *racers):
        with ThreadPoolExecutor(2) as pool:
            return sorted(pool.map(post, [link] * 2, racers))

    return run


def test_two_racing_posts_make_one_organizer(race):
    assert race(services.invite_first_organizer(), "ada", "bob") == [302, 404]
    assert len(names()) == len(names(is_organizer=True)) == 1


def test_two_racing_for_a_name_make_one_account_and_use_one_place(race):
    link = services.invite(actor=make_user(organizer=True), note="Class", places=5)
    assert race(link, "émile", "Émile") == [200, 302]
    assert Invitation.objects.get().places_left == 4


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(client):
    ada, stranger = make_user(), Client()
    client.force_login(ada)
    stranger.force_login(make_user())
    token = new_secret(client.post(reverse("tokens"), {"name": "laptop"}))
    assert token not in client.get(reverse("tokens")).text + database_dump()
    revoke = reverse("token_revoke", args=[ada.tokens.get().pk])

    stranger.post(revoke)
    assert services.use_token(token) == ada
    assert "last used" in client.get(reverse("tokens")).text
    client.post(revoke)
    assert services.use_token(token) is None


def test_tokens_are_limited_in_number(client, organizer):
    for _ in range(services.MAX_TOKENS):
        services.create_token(user=organizer, name="one of many")
    assert "Revoke one first" in client.post(reverse("tokens"), {"name": "more"}).text
    assert organizer.tokens.count() == services.MAX_TOKENS
