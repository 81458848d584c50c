"""`check --deploy`, and the way to HTTPS."""

import os

import pytest
from django.core import checks

from racecraft.configuration.address import Address
from racecraft.configuration.deploy_checks import silenced_checks
from tests.site_process import racecraft

PUBLIC_URL = "https://race.example.org"


def test_a_site_behind_https_passes_the_deployment_checks(tmp_path):
    strictly = ["check", "--deploy", "--fail-level", "DEBUG", "--data", tmp_path]

    done = racecraft("manage", *strictly, env=os.environ | {"RACECRAFT_PUBLIC_URL": PUBLIC_URL})

    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues (3 silenced)" in done.stdout


@pytest.mark.parametrize(
    ("host", "public_url", "warnings"),
    [
        ("", "", []),
        ("0.0.0.0", "", ["racecraft.W001"]),
        ("", "http://race.example.org", ["racecraft.W001"]),
    ],
)
def test_plain_http_is_one_warning_unless_it_stays_on_this_machine(
    settings, monkeypatch, host, public_url, warnings
):
    monkeypatch.setenv("RACECRAFT_HOST", host)
    monkeypatch.setenv("RACECRAFT_PUBLIC_URL", public_url)
    settings.SILENCED_SYSTEM_CHECKS = silenced_checks(Address.from_environment())

    found = checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True)

    assert [each.id for each in found if not each.is_silenced()] == warnings


@pytest.mark.django_db
def test_only_a_visitor_who_came_to_the_proxy_in_the_clear_is_sent_to_https(client, settings):
    def answer(path, scheme=None):
        response = client.get(path, headers={"X-Forwarded-Proto": scheme} if scheme else {})
        return response.status_code, response.get("Location")

    assert answer("/", "http") == (200, None)
    settings.PUBLIC_URL = PUBLIC_URL
    assert answer("/accounts/?a=1", "http") == (308, f"{PUBLIC_URL}/accounts/?a=1")
    assert answer("/") == answer("/", "https") == answer("/healthz", "http") == (200, None)
