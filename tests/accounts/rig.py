import re

from django.test import Client
from django.urls import reverse

from racecraft.accounts import services
from racecraft.accounts.models import User
from tests.factories import PASSWORD

NEW_PASSWORD = "another horse, another battery"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def is_signed_in(client):
    return client.get(reverse("account")).status_code == 200


def can_sign_in(name, password):
    client = Client()
    client.post(reverse("account_login"), {"login": name, "password": password})
    return is_signed_in(client)


def sign_up(name, email="", *, at="/accounts/signup/", client=None):
    form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    (client or Client()).post(at, form)
    return User.objects.filter(username=name).first()


def invited_by(organizer, name, email=""):
    return sign_up(name, email, at=services.invite(actor=organizer, note=name, places=1))


def link_in(message):
    return re.search(r"^http\S+", message.get_content(), re.MULTILINE)[0]


def set_password(link):
    """Whether the link took the new password."""
    client = Client()
    page = client.get(link, follow=True)
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post(page.request["PATH_INFO"], form).status_code == 302
