"""Where the token goes, and what the command makes of a site that misbehaves."""

import json
import os
import pty
import subprocess
import sys

import pytest

from racecraft.cli.client.logins import save_login
from racecraft.cli.client.site import is_in_the_clear, site_address
from simulation.errors import BadInput
from tests.factories import DRIVER
from tests.site_process import RACECRAFT
from tests.terminal.rig import command, stand_in

ADA = (200, {"username": "ada"})
CHECKING = {
    "id": 1,
    "version": 1,
    "status": "checking",
    "detail": "",
    "is_practice_only": False,
    "page": "/entries/1/",
    "waiting": {"place": 3, "workers": 0, "note": ""},
    "quota": {
        "left_today": None,
        "left_in_total": None,
        "extra": 0,
        "resets_at": "2027-01-01T00:00Z",
    },
}


@pytest.fixture
def submit(tmp_path):
    (tmp_path / "driver.py").write_text(DRIVER)
    return lambda *more: command("submit", tmp_path / "driver.py", "--competition", "cup", *more)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["--token", "abc"], {}),
        ([], {"env": {"RACECRAFT_TOKEN": "abc"}}),
        ([], {"input": "\ufeffabc\r\n"}),
    ],
)
def test_a_checked_token_is_kept_for_its_owner_alone(config, arguments, options):
    with stand_in(ADA) as site:
        done = command("login", f"{site.url}/competitions/cup/", "--json", *arguments, **options)
    assert json.loads(done.stdout) == {"site": site.url, "username": "ada"}
    assert site.heard == ["Bearer abc"]
    assert json.loads(config.read_text())["tokens"] == {site.url: "abc"}
    assert config.stat().st_mode & 0o777 == 0o600


def test_a_typed_token_is_not_echoed():
    ours, theirs = pty.openpty()
    with stand_in(ADA) as site, os.fdopen(ours, "r+b", buffering=0) as terminal:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with subprocess.Popen([RACECRAFT, "login", site.url], start_new_session=True, **streams):
            os.close(theirs)
            shown = b""
            while b"shown):" not in shown:
                shown += terminal.read(1000)
            terminal.write(b"my-secret\n")
            while b"kept in" not in shown:
                shown += terminal.read(1000)
    assert site.heard == ["Bearer my-secret"]
    assert b"my-secret" not in shown


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        ((401, {"detail": ""}), 2, "does not accept the token"),
        ((200, b"<html>"), 2, "Check the address"),
        ((502, b"<html>"), 3, "502"),
        ((429, {"detail": "Wait\x1b[2J"}), 2, "Wait?[2J"),
    ],
)
def test_a_token_that_was_not_accepted_is_not_kept(config, answer, code, words):
    with stand_in(answer) as site:
        done = command("login", site.url, "--token", "abc")
    assert (done.exit_code, words in done.stderr, config.exists()) == (code, True, False)


def test_no_token_reaches_another_site(submit, monkeypatch):
    with stand_in(ADA) as other, stand_in((307, b"", ("Location", other.url))) as site:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        assert "redirects to" in command("login", site.url, "--token", "abc").stderr
        save_login(site.url, "abc")
        assert "redirects to" in submit().stderr
        assert "not logged in" in submit("--site", other.url).stderr
    assert (site.heard, other.heard) == (["Bearer abc"] * 2, [])


def test_there_is_no_default_site_and_a_damaged_file_is_named(submit, config):
    assert "racecraft login URL" in submit().stderr
    config.parent.mkdir(parents=True)
    config.write_text('{"tokens": "my-secret"}')
    done = submit()
    assert (done.exit_code, "damaged" in done.stderr, "secret" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    "typed",
    ["", "a.test", "ftp://a.test", "http://", "http://a:99999", "http://a..b", "http://u:p@a"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInput):
        site_address(typed)


def test_addresses_are_told_apart_by_scheme_host_and_port():
    assert site_address(" HTTPS://Race.test:443/a?b ") == "https://race.test"
    addresses = ["http://race.test", "https://race.test", "http://localhost:1", "http://[::1]"]
    assert [is_in_the_clear(address) for address in addresses] == [True, False, False, False]


def test_it_waits_through_a_restart(submit):
    with stand_in((201, CHECKING), (502, b""), (200, CHECKING | {"status": "rejected"})) as site:
        save_login(site.url, "abc")
        done = submit()
    assert (done.exit_code, done.stdout) == (1, "Version 1 is rejected.\n")


def test_an_upload_with_no_answer_is_sent_again_under_the_same_key(submit, monkeypatch):
    monkeypatch.setattr("racecraft.cli.submit.RESEND_AFTER_S", (0,))
    with stand_in((503, b""), (201, CHECKING), (503, b"")) as site:
        save_login(site.url, "abc")
        assert [submit("--no-wait").exit_code for _ in range(2)] == [0, 3]
    first, again, second, second_again = site.keys
    assert first == again != second == second_again


def test_it_stops_waiting_and_says_that_the_upload_stands(submit):
    with stand_in((200, CHECKING)) as site:
        save_login(site.url, "abc")
        assert (submit("--no-wait").exit_code, len(site.heard)) == (0, 1)
        done = submit("--timeout", 1, "--json")
    assert (done.exit_code, "The upload stands" in done.stderr) == (3, True)
    assert "Checking. Place 3 in the queue. No worker is alive" in done.stderr
    assert json.loads(done.stdout)["url"] == f"{site.url}/entries/1/"


def test_no_django_is_loaded():
    modules = "racecraft.cli.login, racecraft.cli.submit, racecraft.cli.new"
    code = f"import sys, {modules}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
