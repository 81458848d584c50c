"""An upload with several drivers, through the pages, the API and the command."""

import json

import pytest

from competitions.contests.creation import create_competition
from competitions.entries.closing import close_entries
from competitions.entries.models import Entry
from tests.api.rig import Calls, refusal
from tests.factories import make_user, upload, work
from tests.sandbox.test_gym_drivers import driver
from tests.terminal.rig import command

pytestmark = pytest.mark.small_only

DRIVERS = driver("Broken", "None") + driver("Creeper", "1, 0")
FILE = ("drivers.py", DRIVERS.encode())


@pytest.fixture
def cup(db):
    owner = make_user(organizer=True)
    return create_competition(
        actor=owner, discipline="f1tenth", template="blank", title="Cup", slug="cup"
    )


def test_the_page_offers_the_classes_and_the_choice_goes_with_the_download(client, cup, tmp_path):
    client.force_login(user := make_user())
    entry = upload(user, cup, DRIVERS, "drivers.py")
    work(1)
    assert 'name="class_name" value="Creeper"' in client.get(entry.get_absolute_url()).text

    page = client.post(f"/entries/{entry.pk}/class/", {"class_name": "Creeper"}, follow=True)
    assert "Checking drivers.py:Creeper" in page.text
    work(1)
    assert list(Entry.objects.values_list("version", "status")) == [(1, "ready")]

    (download := tmp_path / "v1.zip").write_bytes(client.get(f"/entries/{entry.pk}/code/").content)
    played = command("run", "f1tenth", "generated:1", download, "--ticks", 5, "--json")
    assert json.loads(played.stdout)["results"][0]["status"] == "ok"


def test_the_api_lists_the_classes_and_a_late_choice_is_too_late(cup):
    call = Calls(make_user())
    named = call("POST entries", file=FILE, class_name="Broken")["id"]
    unnamed = call("POST entries", file=FILE)["id"]
    work(2)
    assert "process_lidar returned None" in call(f"GET /entries/{named}")["detail"]
    asked = call(f"GET /entries/{unnamed}")
    assert (asked["status"], asked["class_choices"]) == ("rejected", ["Broken", "Creeper"])
    assert "Broken, Creeper" in asked["detail"]

    choose = f"PUT /entries/{unnamed}/class"
    assert refusal(call.attempt(choose, class_name="X"))[1] == "Choose from: Broken, Creeper."
    close_entries(actor=cup.owner, competition=cup)
    assert "closed" in refusal(call.attempt(choose, class_name="Creeper"))[1]


def test_an_organizer_chooses_for_a_baseline(cup):
    call = Calls(cup.owner)
    entry = call("POST baselines", file=FILE, name="Ours")["id"]
    work(1)
    assert call(f"PUT /entries/{entry}/class", class_name="Creeper")["class_name"] == "Creeper"
    work(1)
    assert call(f"GET /entries/{entry}")["status"] == "ready"


def test_the_command_lists_the_classes_or_takes_one(tmp_path):
    (path := tmp_path / "drivers.py").write_text(DRIVERS)
    run = ("run", "f1tenth", "generated:1", "--ticks", 5, "--json")
    refused = command(*run, path)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert f"Choose from: Broken, Creeper. Name one, as in {path}:Broken" in refused.stderr
    results = json.loads(command(*run, f"{path}:Creeper", f"{path}:Broken").stdout)["results"]
    assert [(each["name"], each["status"]) for each in results] == [
        ("Creeper", "ok"),
        ("Broken", "invalid_action"),
    ]
