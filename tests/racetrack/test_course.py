"""The course template, from upload to a verified archive."""

import csv
import io

import pytest
from django.urls import reverse
from pydantic_core import to_json

import racecraft
from competitions.contests.creation import create_competition
from competitions.contests.services import release_venues
from competitions.contests.stages import add_stage, edit_stage
from competitions.contests.venues import choose_built_in_venue, upload_venue
from competitions.errors import Refused
from competitions.matches.worker import drain
from competitions.standings.exports.verification import verify_archive
from competitions.standings.services import publish
from simulation.racetrack import optimum
from tests.exports.test_archive import download
from tests.factories import make_user, run_stages, upload, work

pytestmark = pytest.mark.small_only


def test_the_gap_is_on_the_page_in_the_api_and_in_the_exports(db, client, tmp_path):
    owner = make_user(organizer=True)
    cup = create_competition(
        actor=owner,
        discipline="racetrack",
        template="racetrack-course",
        title="Course",
        slug="cup",
        baselines=("idle", "cautious", "simple"),
        numbers={"venues": 1, "runs": 2, "episodes": 3, "ticks": 200, "practice_runs": 1},
    )
    run_stages(cup, "assessment")
    release_venues(actor=owner, competition=cup)
    publish(actor=owner, competition=cup)

    rows = client.get("/api/v1/competitions/cup/standings").json()["rows"]
    assert [row["entrant"] for row in rows] == ["sample:simple", "sample:cautious", "sample:idle"]
    simple, _, idle = ({f["label"]: f["value"] for f in row["figures"]} for row in rows)
    assert 0 < rows[0]["score"] < simple["Optimum"] == idle["Optimum"]
    assert (idle["Mean moves"], idle["Unfinished episodes"]) == (200, 6)

    page = client.get(reverse("leaderboard", args=["cup"])).text
    assert all(label in page for label in ("Gap to optimum", *simple))
    exported = client.get("/api/v1/competitions/cup/publications/1/export").content.decode(
        "utf-8-sig"
    )
    first = next(csv.DictReader(io.StringIO(exported)))
    assert float(first["Gap to optimum"]) == rows[0]["score"]
    assert float(first["Optimum"]) == simple["Optimum"]

    (tmp_path / "cup.zip").write_bytes(download(cup))
    assert verify_archive(tmp_path / "cup.zip").board.overall.rows[0].score == rows[0]["score"]


def test_a_trained_table_is_warned_that_the_assessed_tracks_are_hidden(db, tmp_path):
    cup = create_competition(
        actor=make_user(organizer=True),
        discipline="racetrack",
        template="racetrack-course",
        title="Course",
        slug="cup",
        numbers={"venues": 1, "episodes": 1, "practice_runs": 1},
    )
    racecraft.train("racetrack", "hairpin", method="value-iteration", out=tmp_path / "mine.py")
    table = upload(make_user("ada"), cup, (tmp_path / "mine.py").read_text())
    general = upload(make_user("bea"), cup, "class Controller:\n def act(self, obs): return {}")
    assert drain(only_checks=True) == 2
    for entry in table, general:
        entry.refresh_from_db()
    assert (table.status, general.status) == ("ready", "ready")
    assert "hidden" not in general.detail
    assert "hidden tracks" in table.detail and "not trained for this track" in table.detail


def known_tracks():
    return create_competition(
        actor=make_user(organizer=True),
        discipline="racetrack",
        template="racetrack-known-tracks-restart",
        title="Course",
        slug="cup",
        numbers={"venues": 1, "runs": 2, "episodes": 3, "practice_runs": 1},
    )


def put_track(cup, index, text):
    place = {"competition": cup, "is_hidden": False, "index": index}
    return upload_venue(actor=cup.owner, **place, filename=f"T{index}.txt", data=text.encode())


def test_a_policy_that_was_trained_on_the_lecturers_tracks_is_assessed_on_them(
    db, client, tmp_path
):
    cup, paths = known_tracks(), [tmp_path / "venue-1.json", tmp_path / "venue-2.json"]
    for index, text in enumerate(("2,5\nS...#\n###.F", "1,7\nS.....F")):
        paths[index].write_bytes(to_json(put_track(cup, index, text).load()))  # as in a kit
    out = tmp_path / "mine.py"
    racecraft.train("racetrack", *paths, method="value-iteration", out=out, crash="restart")
    entry = upload(make_user("ada"), cup, out.read_text())
    work()
    entry.refresh_from_db()
    assert not entry.detail
    command = "racecraft run racetrack .racecraft/venue-1.json controller.py"
    assert command in client.get(reverse("enter", args=["cup"])).text
    assert [venue.name for venue in cup.stages.get(key="assessment").venues()] == ["T0", "T1"]
    run_stages(cup, "assessment")
    publish(actor=cup.owner, competition=cup)
    (row,) = client.get("/api/v1/competitions/cup/standings").json()["rows"]
    assert (row["entrant"], row["score"]) == ("ada", 0)
    assert reverse("archive", args=["cup"]) in client.get(reverse("leaderboard", args=["cup"])).text
    client.force_login(cup.owner)
    assert "restart" in client.get(reverse("control_venues", args=["cup"])).text.partition("T1")[2]


def test_what_has_no_optimum_is_refused_when_it_is_saved(db, monkeypatch):
    cup = known_tracks()
    stage, hard = cup.stages.get(key="assessment"), {"failure": 0.97}
    monkeypatch.setattr(optimum, "MAX_UPDATES", 1)
    optimum.optimum.cache_clear()
    place = {"competition": cup, "is_hidden": False, "index": 0}
    for save in (
        lambda: edit_stage(actor=cup.owner, stage=stage, rules=hard),
        lambda: add_stage(actor=cup.owner, competition=cup, rules=hard),
        lambda: put_track(cup, 0, "1,4\nS..F"),
        lambda: choose_built_in_venue(actor=cup.owner, **place, name="corner"),
    ):
        with pytest.raises(Refused, match="cannot be found in reasonable time"):
            save()
    assert [each.spec.rules for each in cup.stages.all()] == [stage.spec.rules] * 2
    assert [venue.name for venue in cup.venues.all()] == ["hairpin"]
