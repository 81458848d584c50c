"""The commands against a real site."""

import json

import httpx
import pytest

from tests.factories import CRASHER, DRIVER
from tests.site_process import SiteProcess
from tests.terminal.rig import command

SET_UP = """
from tests.factories import make_competition
make_competition(slug="third")
other = make_competition(slug="other")
cup = make_competition(slug="cup", practice_runs=2)
from competitions.contests.venues import upload_venue
from tests.tracks.files import egg, table, torcs
for index, (name, data) in enumerate([("Egg.csv", table(egg()).encode()), ("oval.xml", torcs())]):
    upload_venue(
        actor=cup.owner, competition=cup, is_hidden=False, index=index, filename=name, data=data
    )

from competitions.contests.configuration import change_settings
from competitions.contests.stages import edit_stage
from competitions.entries.closing import close_entries
from competitions.teams.invitations import make_join_link
close_entries(actor=other.owner, competition=other)
course = make_competition(slug="course")
organizing = {"actor": course.owner, "competition": course}
change_settings(**organizing, visibility="invitation", uploads_per_day=1, time_zone="Asia/Tokyo")
edit_stage(
    actor=course.owner,
    stage=course.stages.first(),
    venues=[course.venues.filter(is_hidden=False).last().pk],
    limits={"memory_bytes": 128 * 2**20},
)
print(make_join_link(**organizing))
"""
HOARDER = DRIVER + "    hoard = bytearray(300 * 2**20)\n"


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, pytestconfig):
    with SiteProcess(tmp_path_factory.mktemp("site") / "data", "--no-demo") as site:
        root = f"import sys; sys.path.append({str(pytestconfig.rootpath)!r})"
        site.join_secret = site.manage("shell", "-c", root + SET_UP).split()[-1]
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
        (["driver.py"], "  third  ("),
        (["driver.py", "--competition", "other"], "have closed. The organizer closed them on"),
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


def test_a_course_by_invitation_has_its_own_venue_limits_and_quota(running_site, tmp_path):
    site, folder = running_site, tmp_path / "mine"
    new = ("new", folder, "--competition", "course", "--site", site.url)
    assert f"racecraft login {site.url}" in command(*new).stderr
    command("login", site.url, "--token", site.token)
    assert "no competition 'course' that you may see" in command(*new).stderr
    signed = {"Authorization": f"Bearer {site.token}"}
    httpx.post(f"{site.url}/api/v1/join/{site.join_secret}", headers=signed).raise_for_status()
    assert command(*new).exit_code == 0

    (folder / "controller.py").write_text(HOARDER)
    rejected = command("submit", folder)
    assert (rejected.exit_code, "Uploads left: 1 today" in rejected.stdout) == (1, True)
    [run] = json.loads(command("practice", folder, "--json").stdout)["practice"]
    assert run["status"] == "memory"

    plan = folder / ".racecraft/kit.json"
    older = {key: value for key, value in json.loads(plan.read_text()).items() if key != "limits"}
    plan.write_text(json.dumps(older))
    assert json.loads(command("practice", folder, "--json").stdout)["practice"][0]["status"] == "ok"

    (folder / "controller.py").write_text(DRIVER)
    there, here = (
        json.loads(command(each, folder, "--json").stdout) for each in ("submit", "practice")
    )
    assert [run["digest"] for run in there["practice"]] == [here["practice"][0]["digest"]]
    assert there["quota"]["left"] == 0
    refused = command("submit", folder)
    assert refused.exit_code == 2
    assert "quota of 1 upload a day" in refused.stderr and "00:00 Asia/Tokyo" in refused.stderr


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
