"""Telemetry and ghost races on the site and in the API. tests/access has who gets through."""

import csv
import html
import io
import re

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from competitions.contests.permissions import can_watch
from competitions.entries.erasure import erase_code
from competitions.matches import ghosts
from competitions.matches.models import TickOutput
from racecraft.accounts.services import create_token
from simulation.replay import Replay
from tests.access.asking import text_of
from tests.factories import DRIVER, finished_competition, make_competition, make_user, upload, work
from tests.telemetry.scene import Scene


@pytest.fixture
def scene(db, client):
    scene = Scene()
    client.force_login(scene.ada)
    return scene


def bearer(user):
    return {"Authorization": f"Bearer {create_token(user=user, name='telemetry')}"}


def rows_of(response):
    return list(csv.DictReader(io.StringIO(text_of(response).removeprefix("\ufeff"))))


def test_a_team_gets_its_own_seat_alone_on_the_page_and_from_the_api(scene, client):
    race = scene.play(scene.fast, scene.entry, ticks=1200)
    page, api, token = f"/matches/{race.pk}/", f"/api/v1/matches/{race.pk}/seats", bearer(scene.ada)
    rows = rows_of(client.get(f"{page}telemetry/1/csv"))
    assert rows == rows_of(client.get(f"{api}/1/telemetry", headers=token))
    assert len(rows) == 1201 and rows[1111]["printed"] == ""
    speed = float(rows[1110]["obs.speedX (km/h)"])
    assert rows[1110]["printed"] == f"<b>tick 1110</b> at {speed:.0f} km/h"
    output = client.get(f"{api}/1/output?offset=111&limit=1", headers=token).json()
    assert output == {"count": 120, "items": [{"tick": 1110, "text": f"{rows[1110]['printed']}\n"}]}

    assert client.get(f"{page}telemetry/0/about").status_code == 403
    assert client.get(f"{api}/0/output", headers=token).status_code == 403
    for nothing in ("2/about", "1/ticks/5", "1/other"):
        assert client.get(f"{page}telemetry/{nothing}").status_code == 404
    assert f"{page}telemetry/0/" not in client.get(page).text


def test_a_hidden_venues_telemetry_opens_to_its_team_at_the_release(scene, client):
    run = scene.play(scene.entry, hidden=True, ticks=20)
    address = f"/matches/{run.pk}/telemetry/0/ticks/0"
    assert client.get(address).status_code == 403
    scene.cup.closed_at = scene.cup.released_at = timezone.now()
    scene.cup.save()
    assert client.get(address).json()["printed"][1][0] == 10


def test_output_without_ticks_still_shows_and_erased_output_does_not(scene, client):
    old, new = (scene.play(scene.entry, ticks=20) for _ in range(2))
    TickOutput.objects.filter(seat_result__result__match=old).delete()

    def printed(run):
        return client.get(f"/matches/{run.pk}/telemetry/0/ticks/0").json()["printed"]

    ((tick, text),) = printed(old)
    assert tick == -1 and "without ticks" in text and "tick 10" in text
    assert "tick 10" in client.get(old.get_absolute_url()).text
    erase_code(scene.entry.entrant)
    assert printed(old) == printed(new) == []


def test_a_lost_or_damaged_replay_gets_a_message(scene, client):
    run = scene.play(scene.entry, ticks=20)
    name = run.results.get().replay
    with default_storage.open(name, "wb") as file:
        file.write(b"junk")
    assert "damaged" in client.get(f"/matches/{run.pk}/telemetry/0/csv").json()["detail"]
    default_storage.delete(name)
    assert "missing" in client.get(f"/matches/{run.pk}/telemetry/0/about").json()["detail"]
    answer = client.get(f"/api/v1/competitions/{scene.cup.slug}/ghosts?run={run.pk}")
    assert "missing" in answer.json()["detail"]


def test_verdicts_link_to_their_ticks_wherever_they_are_shown(scene, client):
    run = scene.play(scene.fast, scene.entry, ticks=3300)
    assert (
        f'href="/matches/{run.pk}/?tick=3200&amp;seat=1"' in client.get(run.get_absolute_url()).text
    )
    assert "?tick=3200&amp;seat=1" in client.get(scene.entry.get_absolute_url()).text

    idle = upload(scene.ada, scene.cup, "class Controller:\n def act(self, obs): return {}")
    work(1)
    scene.cup.matches.filter(state="queued").delete()
    stalled = scene.play(idle, laps=1)
    last = stalled.results.get().ticks - 1
    link = f'?tick={last}&amp;seat=0" title="Watch tick {last}">Made no progress'
    assert link in client.get(f"/competitions/{scene.cup.slug}/matches/").text

    broken = upload(scene.ada, scene.cup, "class Controller:\n def act(self, obs): 1 / 0")
    work(1)
    assert "?tick=0&amp;seat=0" in client.get(broken.get_absolute_url()).text


def test_runs_that_cannot_race_are_refused_by_name_and_stay_ticked(scene, client):
    own, other = scene.play(scene.entry, ticks=30), scene.play(scene.fast, ticks=30)
    pair = scene.play(scene.fast, scene.entry, ticks=5)
    hidden = scene.play(scene.entry, hidden=True, ticks=5)
    check = scene.cup.matches.get(kind="check", seats__entry=scene.entry)
    address = f"/competitions/{scene.cup.slug}/ghosts"
    for ids, reason in [
        ([pair.pk], "is not a solo run"),
        ([hidden.pk], "no replay here that you may watch"),
        ([10**17], "no replay here that you may watch"),
        ([check.pk], "not on the same track"),
        (range(1000, 1020), "Up to 20 runs"),
    ]:
        page = client.get(f"{address}/", {"run": [own.pk, *ids]})
        assert page.status_code == 400 and reason in page.text
        assert f'id="run-{own.pk}" checked' in page.text and "data-viewer" not in page.text
    assert client.get(f"{address}/?run=x").status_code == 404

    again = scene.play(scene.entry, ticks=10)
    names = [
        Replay(io.BytesIO(client.get(f"/api/v1{address}", {"run": ids}).content)).presentation.names
        for ids in ([other.pk, own.pk, own.pk], [own.pk, again.pk])
    ]
    ada = scene.entry.entrant.name
    assert names == [("sample:fast", ada), (f"{ada} v1 #{own.pk}", f"{ada} v1 #{again.pk}")]


def test_a_time_trial_is_a_race_once_its_tracks_are_released(db, client, monkeypatch):
    cup = finished_competition(baselines=("idle", "simple", "fast"))
    stage, visitor = cup.stages.get(key="stage-1"), make_user()
    venue, address = stage.venues()[0], f"/competitions/{cup.slug}/ghosts/stage-1/"
    assert "on hidden tracks" in client.get(address).text
    assert ghosts.stage_field(visitor, stage, venue.pk) == []

    cup.released_at = timezone.now()
    cup.save()
    assert address in client.get(f"/competitions/{cup.slug}/matches/?stage=stage-1").text
    field = client.get(f"/api/v1/competitions/{cup.slug}/stages/stage-1/ghosts?venue={venue.pk}")
    runs = [cup.matches.get(pk=pk) for pk in field.json()["items"]]
    scores = [run.results.get().seats.get().score for run in runs]
    assert len(runs) == 3 and scores == sorted(scores, reverse=True)
    assert len({run.seed for run in runs}) == 1 and all(can_watch(visitor, run) for run in runs)
    assert {run.pk for run in client.get(address).context["runs"]} == {run.pk for run in runs}
    monkeypatch.setattr(ghosts, "most_runs", lambda competition: 2)
    assert f"/ws/ghosts/{runs[2].pk}/{cup.slug}/" in client.get(f"{address}?page=2").text


def test_a_comparison_of_two_versions_leads_to_their_ghosts(db, client):
    cup, ada = make_competition(), make_user()
    for _ in range(2):
        entry = upload(ada, cup, f"{DRIVER}\n# {cup.matches.count()}")
        work()
    client.force_login(ada)
    page = client.get(reverse("entry_compare", args=[entry.pk])).text
    address = html.unescape(re.search(r'href="([^"]+)">Watch both', page)[1])
    assert [run.seats[0].version for run in client.get(address).context["runs"]] == [2, 1]
