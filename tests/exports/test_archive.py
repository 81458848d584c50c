"""A competition's archive, and `racecraft verify` on it."""

import hashlib
import io
import json
import subprocess
import sys
import zipfile
from copy import deepcopy

import pytest
from asgiref.sync import async_to_sync
from click.testing import CliRunner
from django.core.files.storage import default_storage
from django.db import transaction
from django.urls import reverse
from pydantic_core import to_json

from competitions.contests.disqualification import disqualify
from competitions.contests.rejudging import apply_rejudge, start_rejudge
from competitions.contests.services import release_venues, run_stage
from competitions.standings.exports.archiving import archive_for
from competitions.standings.services import publish
from competitions.teams.placing import rename
from competitions.teams.services import rename_team
from racecraft.cli import racecraft
from tests.competitions.stewarding import rule
from tests.factories import make_competition, make_user, run_stages, upload, work
from tests.pages.scene import HIDDEN_SECRET, PUBLIC_SECRET, TALKER, client_of

FIRST, FINAL = "results/stage-1.json", "results/stage-2.json"


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    """Three entrants, of whom two reach the final, where `ada` crashes."""
    with django_db_blocker.unblock(), transaction.atomic():
        cup = make_competition(baselines=("simple", "idle"), slug="cup", finalists=2, runs=2)
        upload(make_user("ada"), cup, TALKER)
        run_stages(cup)
        yield cup
        transaction.set_rollback(True)


@pytest.fixture
def cup(played, db):
    return deepcopy(played)


@pytest.fixture
def members(cup):
    return unpacked(download(cup))


@pytest.fixture
def verify(tmp_path):
    def run(archive, *options):
        path = tmp_path / "cup.archive"
        path.write_bytes(packed(archive) if isinstance(archive, dict) else archive)
        return CliRunner().invoke(
            racecraft, ["verify", str(path), *options], catch_exceptions=False
        )

    return run


def request_archive(user):
    return client_of(user).get(reverse("archive", args=["cup"]))


@async_to_sync
async def body_of(response):
    return b"".join([piece async for piece in response.streaming_content])


def download(cup):
    return body_of(request_archive(cup.owner))


def unpacked(data):
    """By name, with the documents parsed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    return {n: json.loads(c) if n.endswith(".json") else c for n, c in contents.items()}


def packed(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else to_json(content))
    return file.getvalue()


def replay_name(members, results=FIRST, index=0):
    return f"replays/match-{members[results]['matches'][index]['number']}.replay"


def test_it_verifies_without_django_or_a_site(cup, tmp_path):
    (tmp_path / "cup.archive").write_bytes(download(cup))
    program = "import sys; sys.modules['django'] = None; from racecraft.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "verify", "cup.archive"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [" ".join(line.split()) for line in done.stdout.splitlines()] == [
        f"Verified: the 7 replays of {cup.title} give these final standings.",
        "Rank Entrant Points",
        "1 sample:simple 10",
        "2 ada 0",
        "3 sample:idle Out after Stage 1: time trial",
    ]


def test_it_holds_no_code_output_or_secret(cup, members):
    replays = [unpacked(content) for content in members.values() if isinstance(content, bytes)]
    everything = repr([members, replays])
    assert cup.venues.get(is_hidden=True).name in everything
    secrets = [cup.secret, int(cup.secret, 16), cup.seed_for("venue", 0)]
    secrets += [HIDDEN_SECRET, PUBLIC_SECRET, "class Controller", "Traceback"]
    assert [secret for secret in secrets if str(secret) in everything] == []


def test_replays_are_read_a_piece_at_a_time(cup, monkeypatch):
    monkeypatch.setattr("competitions.standings.exports.archive.PIECE_BYTES", 1000)
    opened, real_open = [], default_storage.open
    monkeypatch.setattr(default_storage, "open", lambda n: opened.append(n) or real_open(n))
    assert [len(opened) for _ in archive_for(cup.owner, cup)] == [0] * 6 + [1, 2, 3, 4, 5, 6, 7, 7]
    assert request_archive(cup.owner).is_async


def test_it_is_public_once_released_and_published(cup, verify):
    publish(actor=cup.owner, competition=cup)
    assert request_archive(None).status_code == 403
    release_venues(actor=cup.owner, competition=cup)
    public = body_of(request_archive(None))
    assert public == download(cup)
    assert json.loads(verify(public, "--json").stdout)["board"]["is_final"]


def test_it_gives_no_unpublished_standings_away(cup):
    release_venues(actor=cup.owner, competition=cup)
    assert request_archive(None).status_code == 302
    publish(actor=cup.owner, competition=cup)
    rule(disqualify, cup, "ada", "Private reason")
    refusal = client_of(None).get(reverse("archive", args=["cup"]), follow=True)
    assert "when the organizers publish the current standings" in refusal.text


def test_a_stage_that_is_still_to_finish_is_left_out(db, verify):
    cup = make_competition(baselines=("simple", "idle"), slug="early")
    address = reverse("archive", args=["early"])
    assert "nothing to archive" in client_of(cup.owner).get(address, follow=True).text
    run_stages(cup, "stage-1")
    final = cup.stages.get(key="stage-2")
    run_stage(actor=cup.owner, stage=final, broadcast=False)
    data = b"".join(archive_for(cup.owner, cup))
    assert str(final.seed) not in repr(unpacked(data))
    assert "2 replays" in verify(data).stdout and "provisional" in verify(data).stdout


def test_a_disqualification_verifies_and_is_named_without_its_reason(cup, verify):
    rule(disqualify, cup, "sample:simple", "Private reason")
    result = verify(download(cup), "--json")
    verified = json.loads(result.stdout)
    assert [row["entrant"] for row in verified["board"]["overall"]["rows"]] == [
        "ada",
        "sample:idle",
    ]
    assert "is not the top of Stage 1" in verified["remarks"][0]
    assert verified["remarks"][1] == "sample:simple was disqualified."
    assert "Private reason" not in repr(unpacked(download(cup)))


def test_a_rejudge_is_archived_only_once_it_is_applied(cup, members, verify):
    rejudge = start_rejudge(actor=cup.owner, stage=cup.stages.get(key="stage-2"))
    work()
    assert unpacked(download(cup)) == members
    apply_rejudge(actor=cup.owner, rejudge=rejudge, reason="A slow worker")
    after = unpacked(download(cup))
    assert replay_name(members, FINAL) not in after
    assert "7 replays" in verify(after).stdout


ADA = ("standings.json", "stages", 0, "rows", 1)


@pytest.mark.parametrize(
    ("path", "value", "code", "message"),
    [
        ((*ADA, "rank"), 1, 1, "time trial: row 2 of standings.json has the rank 1, and"),
        ((*ADA, "entrant"), "eve", 1, "has the entrant 'eve', and the matches give 'ada'"),
        ((*ADA, "cells", 0, "score"), 1e4, 1, "row 2 of standings.json has the cells"),
        (("standings.json", "overall", "rows", 2, "rank"), 1, 1, "overall standings: row 3"),
        (("standings.json", "overall", "rows"), [], 1, "has 0 rows, not 3"),
        (("standings.json", "stages", 0, "venues"), ["Spa"], 1, "wrong about its venues"),
        (("standings.json", "is_final"), False, 1, "which stages have finished"),
        (("competition.json", "stages", 0, "rules", "ticks"), 300, 1, "gives other rules than"),
        (("competition.json", "stages", 0, "repeats"), 1, 1, "plan does not call for match"),
        (("competition.json", "stages", 1, "points"), [25], 1, "has the score 10.0"),
        (("competition.json", "stages", 1, "field_size"), 3, 1, "not the cut of Stage 1"),
        (("competition.json", "stages", 0, "kind"), "duel", 2, "cannot play a stage"),
        (
            ("venues/0.json", "document"),
            {},
            1,
            ".replay: it differs from the planned match in its v",
        ),
        ((FIRST, "seed"), 1, 1, "planned match in its seed"),
        ((FIRST, "field"), [], 1, "its field lacks an entry"),
        ((FINAL, "field", 0), 0, 1, "cannot have reached it"),
        ((FINAL, "field"), [], 1, "not the cut of Stage 1"),
        ((FINAL, "matches"), [], 1, "results/stage-2.json lacks match 1 of"),
        ((FIRST, "matches", 0, "runs", 0, "score"), 1e4, 1, ".replay: its scores are not those"),
        ((FIRST, "matches", 0, "digest"), "0", 1, ".replay: its digest is not"),
        ((FIRST, "matches", 0, "runs"), 7, 2, "damaged at results/stage-1.json matches 0 runs"),
        (("archive.json", "racecraft_archive"), 3, 2, "has format 3, and this release"),
        (("competition.json", "title"), "World Cup", 1, "competition.json does not have the check"),
        (("notes.txt",), b"", 1, "notes.txt belongs to no stage"),
    ],
)
def test_a_changed_document_fails_with_its_place(members, verify, path, value, code, message):
    holder = members
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    result = verify(members)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_an_archive_of_format_1_still_verifies(members, verify):
    for name in (FIRST, FINAL):
        members[name] = {key: members[name][key] for key in ("seed", "field", "matches")}
        for match in members[name]["matches"]:
            for run in match["runs"]:
                del run["round"], run["match"], run["time"]
    for spec in members["competition.json"]["stages"]:
        del spec["grid_size"], spec["match_points"], spec["baselines"], spec["limits"]
        del spec["uploaded_baselines"]
    documents = [name for name in members if name.endswith(".json") and name != "archive.json"]
    checksums = {name: hashlib.sha256(to_json(members[name])).hexdigest() for name in documents}
    members["archive.json"] = {"racecraft_archive": 1, "sha256": checksums}
    assert "7 replays" in verify(members).stdout


def test_a_team_may_change_its_alias_after_it_has_played(cup, verify):
    ada = cup.entrants.get(name="ada")
    rename_team(actor=cup.owner, entrant=ada, name="Lovelace")
    assert verify(download(cup)).stdout.count("Note: Lovelace played as ada.") == 1
    rename(cup.entrants.get(name="sample:idle"), "ada")
    result = verify(download(cup))
    assert result.exit_code == 0 and "Note: ada played as sample:idle." in result.stdout


def test_a_name_that_the_archive_does_not_give_a_team_is_a_mismatch(cup, verify):
    cup.entrants.filter(name="ada").update(name="Lovelace")
    assert "differs from the planned match in its names" in verify(download(cup)).stderr


def test_a_finishers_time_is_its_replays(members, verify):
    winner = next(run for run in members[FINAL]["matches"][0]["runs"] if run["finished"])
    winner["time"] -= 1
    assert "its scores are not those" in verify(members).stderr


def test_every_member_is_needed(members, verify):
    for name in members:
        result = verify({other: content for other, content in members.items() if other != name})
        assert result.exit_code == 1 and f"{name} is missing" in result.stderr


def test_another_entrants_replay_is_not_the_planned_match(members, verify):
    members[replay_name(members)] = members[replay_name(members, index=1)]
    detail = json.loads(verify(members, "--json").stdout)["detail"]
    assert f"{replay_name(members)}: it differs from the planned match in its names" in detail


@pytest.mark.parametrize("cores", [1, 2])
def test_a_replay_whose_records_all_agree_is_still_simulated(members, verify, cores, monkeypatch):
    monkeypatch.setattr("racecraft.cores.usable_cores", lambda: cores)
    monkeypatch.setattr("competitions.standings.exports.verification.WORTH_A_POOL", 0)
    assert verify(members).exit_code == 0
    name = replay_name(members)
    replay = unpacked(members[name])
    replay["actions/0"] = unpacked(members[replay_name(members, index=1)])["actions/0"]
    members[name] = packed(replay)
    result = verify(members)
    assert result.exit_code == 1
    assert f"{name}: its frames do not follow from its actions at tick" in result.stderr


def test_a_damaged_download_fails_with_its_place(cup, members, verify):
    data, name = download(cup), replay_name(members, FINAL)
    flipped = bytearray(data)
    flipped[data.index(members[name]) + 500] ^= 1
    for damaged, place in (
        (bytes(flipped), name),
        (data[: len(data) // 2], "its list of contents"),
    ):
        result = verify(damaged)
        assert result.exit_code == 2 and f"damaged at {place}" in result.stderr
