"""The commands against a real site."""

import json

import httpx
import pytest

from tests.factories import CRASHER, DRIVER
from tests.site_process import SiteProcess
from tests.terminal.rig import command

SET_UP = """
from tests.factories import make_competition
make_competition(slug="other")
cup = make_competition(slug="cup", practice_runs=2)
from competitions.contests.venues import upload_venue
from tests.tracks.files import egg, table, torcs
for index, (name, data) in enumerate([("Egg.csv", table(egg()).encode()), ("oval.xml", torcs())]):
    upload_venue(
        actor=cup.owner, competition=cup, is_hidden=False, index=index, filename=name, data=data
    )
"""


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, pytestconfig):
    with SiteProcess(tmp_path_factory.mktemp("site") / "data", "--no-demo") as site:
        root = f"import sys; sys.path.append({str(pytestconfig.rootpath)!r})"
        site.manage("shell", "-c", root + SET_UP)
        site.token = site.add_user("ada")["token"]
        yield site
    site._log.close()  # or a later test that forbids warnings is blamed for the open file


@pytest.fixture
def site(running_site):
    assert "as ada" in command("login", running_site.url, "--token", running_site.token).stdout
    return running_site


def test_a_folder_gets_its_verdict_and_practice_results(site, tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "controller.py").write_text("from driving import Controller\n")
    (folder / "driving.py").write_text(DRIVER)
    done = command("submit", folder, "--competition", "cup")
    assert (done.exit_code, "Uploading 2 files" in done.stderr) == (0, True)
    verdict, _, *runs = done.stdout.splitlines()
    assert verdict.endswith("is ready.")
    assert [run.split()[-3] for run in runs] == ["ok"] * 6
    assert httpx.get(runs[0].split()[-1]).status_code == 200


def test_a_rejection_exits_1_with_its_cause(site, tmp_path):
    (tmp_path / "crash.py").write_text(CRASHER)
    done = command("submit", tmp_path / "crash.py", "--competition", "cup", "--json")
    entry = json.loads(done.stdout)
    assert (done.exit_code, entry["status"], entry["practice"]) == (1, "rejected", [])
    assert "ZeroDivisionError" in entry["detail"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["driver.py"], "  other  ("),
        (["driver.py", "--competition", "nope"], "no competition 'nope'"),
        (["driver.py", "--competition", "../me"], "not a competition's slug"),
        (["missing.py", "--competition", "cup"], "no file or folder"),
    ],
)
def test_a_refusal_exits_2_with_its_cause(site, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "driver.py").write_text(DRIVER)
    done = command("submit", *arguments)
    assert (done.exit_code, done.stdout, words in done.stderr) == (2, "", True)


def test_a_kit_gives_the_sites_own_practice_results(site, tmp_path):
    folder = tmp_path / "mine"
    assert "racecraft practice" in command("new", folder, "--competition", "cup").stdout
    (folder / "controller.py").write_text(DRIVER)
    assert command("new", folder, "--competition", "cup", "--kit-only").exit_code == 0
    assert (folder / "controller.py").read_text() == DRIVER

    submitted = command("submit", folder, "--json")
    assert "Uploading 1 file to" in submitted.stderr
    there, here, trusted = (
        [(run["venue"], run["score"], run["digest"]) for run in json.loads(done.stdout)["practice"]]
        for done in (
            submitted,
            command("practice", folder, "--json"),
            command("practice", folder / "controller.py", "--json", "--trusted"),
        )
    )
    assert here == trusted == there
    assert (here[0][0], len(set(here))) == ("Egg", 6)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"ticks"', '"trusted"', "no such key"),
        ("venue-1.json", "../venue-1.json", "cannot be read as a kit"),
        ('"engine_version": ', '"engine_version": 9', "engine version 9"),
    ],
)
def test_a_kit_that_cannot_be_followed_is_refused(site, tmp_path, old, new, words):
    command("new", tmp_path, "--competition", "cup")
    plan = tmp_path / ".racecraft/kit.json"
    plan.write_text(plan.read_text().replace(old, new))
    done = command("practice", tmp_path)
    assert (done.exit_code, words in done.stderr) == (2, True)
