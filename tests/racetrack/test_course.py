"""The course template, from upload to a verified archive."""

import csv
import io

from django.urls import reverse

from competitions.contests.creation import create_competition
from competitions.contests.services import release_venues
from competitions.standings.exports.verification import verify_archive
from competitions.standings.services import publish
from tests.exports.test_archive import download
from tests.factories import make_user, run_stages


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
