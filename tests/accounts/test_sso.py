import httpx
import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from django.urls import reverse

from racecraft.accounts import resets, services
from racecraft.accounts.addresses import has_confirmed_address
from racecraft.accounts.models import User
from racecraft.accounts.views import common
from racecraft.configuration.integrations import mail_settings, sso_settings
from simulation.errors import BadInput
from tests.accounts.provider import running_provider
from tests.accounts.rig import is_signed_in, sign_up, signed_in
from tests.factories import PASSWORD, make_user

pytestmark = pytest.mark.django_db
CONNECTION = "/accounts/sso/connection/"
ADDRESS = "ada@campus.example"


@pytest.fixture
def use(settings, monkeypatch):
    def use(provider, **more):
        for name, value in (provider.environment | more).items():
            monkeypatch.setenv(name, value)
        for name, value in sso_settings().items():
            setattr(settings, name, value)
        provider.person = {"sub": "7", "preferred_username": "ada", "email": ADDRESS}
        return provider

    return use


@pytest.fixture
def provider(use):
    with running_provider() as provider:
        yield use(provider)


def through_provider(client, start="/accounts/sso/", answer="ok", **form):
    url = client.post(start, form).context["url"]
    callback = httpx.post(url, data={answer: "1"}, trust_env=False).headers["Location"]
    return client.get(callback, follow=True)


def sign_up_by_sso(name="ada", email=ADDRESS, client=None):
    client = client or Client()
    through_provider(client)
    client.post(reverse("socialaccount_signup"), {"username": name, "email": email})
    return client


@pytest.mark.parametrize("name", ["TAKEN", "<b>a b</b>", ""])
def test_a_name_that_is_taken_or_invalid_is_asked_for_again(client, provider, name):
    make_user("taken")
    provider.person["preferred_username"] = name
    assert "<b>a b" not in through_provider(client).text
    refused = client.post(reverse("socialaccount_signup"), {"username": name})
    assert refused.context["form"].errors["username"]
    client.post(reverse("socialaccount_signup"), {"username": "ada"})
    assert through_provider(Client()).context["user"].username == "ada"


@pytest.mark.parametrize("is_verified", [True, False])
def test_an_address_never_leads_into_an_existing_account(provider, is_verified):
    sign_up("owner", ADDRESS)
    provider.person["email_verified"] = is_verified
    sign_up_by_sso()
    user = SocialAccount.objects.get().user
    assert (user.username, has_confirmed_address(user)) == ("ada", is_verified)


def test_the_provider_vouches_only_for_its_own_address(provider):
    provider.person["email_verified"] = True
    sign_up_by_sso(email="other@example.org")
    user = User.objects.get()
    assert (user.email, has_confirmed_address(user)) == ("other@example.org", False)


def test_closed_sign_up_takes_an_invitation_or_the_operators_word(provider, use, settings):
    settings.SIGNUP_OPEN_BY_DEFAULT = False
    chair, invited, late = make_user("chair", organizer=True), Client(), Client()
    assert "by invitation" in through_provider(Client()).text

    link = services.invite(actor=chair, note="Ada", places=1)
    invited.get(link)
    late.get(link)
    sign_up_by_sso(client=invited)
    ada = User.objects.get(username="ada", created_by=chair)
    assert resets.why_not_reset(chair, ada) == "This account signs in with Campus."
    provider.person = {"sub": "8"}
    assert not is_signed_in(sign_up_by_sso("bob", client=late))

    use(provider, RACECRAFT_OIDC_ADMITS_EVERYONE="true").person = {"sub": "8"}
    assert is_signed_in(sign_up_by_sso("bob"))


def test_connecting_takes_the_password_and_an_identity_of_ones_own(provider):
    ada = make_user("ada")
    client = signed_in(ada)
    assert "not your password" in client.post(CONNECTION, {"password": "guess"}).text
    assert "was connected" in through_provider(client, CONNECTION, password=PASSWORD).text
    stranger = through_provider(signed_in(make_user()), CONNECTION, password=PASSWORD)
    assert "already belongs to another account" in stranger.text
    assert through_provider(Client()).context["user"] == ada

    client.post(CONNECTION, {"password": PASSWORD})
    assert "Choose a username" in through_provider(Client()).text


def test_the_only_way_in_cannot_be_disconnected(provider):
    assert "Set a password first" in sign_up_by_sso().post(CONNECTION, {"go": ""}).text


def test_the_operators_reset_disconnects_an_intruders_identity(provider):
    sign_up_by_sso()
    resets.reset_by_operator(User.objects.get())
    assert "Choose a username" in through_provider(Client()).text


def test_an_account_with_no_password_signs_in_again_to_prove_itself(provider, monkeypatch):
    client = sign_up_by_sso()
    with monkeypatch.context() as later:
        later.setattr(common, "RECENT_S", 0)
        for route in "account_delete", "account_email", "account_set_password":
            assert "Confirm that it is you" in client.post(reverse(route), {"go": ""}).text
    assert "cannot be undone" in through_provider(client, next=reverse("account_delete")).text
    client.post(reverse("account_delete"), {"go": ""})
    assert not User.objects.exists()


@pytest.mark.parametrize("forged", [{"aud": "other"}, {"iss": "other"}, {"exp": 1}])
def test_a_token_that_is_not_for_us_signs_nobody_in(client, provider, forged):
    sign_up_by_sso()
    provider.forged = forged
    assert "did not work" in through_provider(client).text
    assert not is_signed_in(client)


def test_a_refusal_or_a_provider_that_is_down_gets_a_page(client, provider):
    assert "was cancelled" in through_provider(client, answer="deny").text
    url = client.post(reverse("sso_sign_in")).context["url"]
    callback = httpx.post(url, data={"ok": "1"}, trust_env=False).headers["Location"]
    provider.shutdown()
    provider.server_close()
    assert "did not work" in client.get(callback).text
    assert "did not work" in client.post(reverse("sso_sign_in")).text


def test_another_issuers_subject_is_another_person(provider, use):
    sign_up_by_sso()
    with running_provider() as other:
        use(other)
        assert "Choose a username" in through_provider(Client()).text


def test_without_settings_there_is_no_single_sign_on(client):
    assert "Continue with" not in client.get(reverse("account_login")).text
    assert client.post(reverse("sso_sign_in")).status_code == 404
    assert client.get("/accounts/sso/callback/").status_code == 404


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("OIDC_ISSUER", "http://id.example.org", "https://"),
        ("OIDC_ISSUER", "id.example.org", "https://"),
        ("OIDC_ISSUER", "https://[id", "https://"),
        ("OIDC_ISSUER", "https://id.example.org", "CLIENT_ID"),
        ("EMAIL_URL", "mail.example.org", "must look like"),
        ("EMAIL_URL", "smtp://me:hunter/2@mail.example.org:25", "percent-encoded"),
        ("EMAIL_URL", "smtp://mail.example.org", "EMAIL_FROM"),
    ],
)
def test_settings_that_cannot_work_are_refused_by_name(monkeypatch, name, value, complaint):
    monkeypatch.setenv(f"RACECRAFT_{name}", value)
    with pytest.raises(BadInput, match=complaint) as refusal:
        mail_settings() | sso_settings()
    assert "hunter" not in str(refusal.value)
