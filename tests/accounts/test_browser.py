"""Mail and single sign-on on the real site, set up by its environment alone."""

import json
import zipfile

from playwright.sync_api import expect

from tests.accounts.provider import running_provider
from tests.accounts.rig import NEW_PASSWORD, link_in
from tests.browser import chromium
from tests.mail_server import mail_server
from tests.site_process import SiteProcess, racecraft, wait_for


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign_in_by_sso(page, url):
    page.goto(f"{url}/accounts/login/?next=/accounts/")
    press(page, "Continue with Campus")
    press(page, "Allow")


def test_an_account_from_single_sign_on_to_deletion(tmp_path, monkeypatch):
    with running_provider() as provider, mail_server() as mailbox, chromium() as browser:
        for name, value in provider.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("RACECRAFT_EMAIL_URL", f"smtp://127.0.0.1:{mailbox.port}")
        monkeypatch.setenv("RACECRAFT_EMAIL_FROM", "Races <races@example.org>")
        provider.person = {
            "sub": "7",
            "preferred_username": "ada@campus.example",
            "email": "Ada@campus.example",
            "email_verified": True,
        }
        with SiteProcess(tmp_path / "data", "--no-demo") as site:
            page = browser.new_page()
            sign_in_by_sso(page, site.url)
            expect(page.get_by_label("Username")).to_have_value("ada")
            press(page, "Create account")
            expect(page.get_by_text("Connected to Campus")).to_be_visible()

            visitor = browser.new_page()
            visitor.goto(f"{site.url}/accounts/password/reset/")
            visitor.get_by_label("Email").fill("ada@campus.example")
            press(visitor, "Send reset link")
            [message] = wait_for(mailbox.delivered)
            assert message["From"] == "Races <races@example.org>"
            assert link_in(message).startswith(f"{site.url}/")
            visitor.goto(link_in(message))
            for field in visitor.get_by_label("New Password").all():
                field.fill(NEW_PASSWORD)
            press(visitor, "Set password")
            expect(visitor.get_by_role("heading", name="Sign in")).to_be_visible()

            sign_in_by_sso(page, site.url)
            expect(page.get_by_text("The password was reset by email")).to_be_visible()
            with page.expect_download() as download:
                press(page, "Download my data")
            with zipfile.ZipFile(download.value.path()) as export:
                assert json.loads(export.read("account.json"))["email"] == "ada@campus.example"

            page.get_by_role("link", name="Delete my account").click()
            page.get_by_label("Your password").fill(NEW_PASSWORD)
            press(page, "Delete my account")
            expect(page.get_by_text("Your account is deleted.")).to_be_visible()
            gone = racecraft("user", "reset", "ada", "--data", site.data)
            assert (gone.returncode, "no account 'ada'" in gone.stderr) == (2, True)
        assert browser.errors == []
