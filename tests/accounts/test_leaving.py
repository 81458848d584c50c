import io
import json
import zipfile
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from click.testing import CliRunner
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from competitions.contests.models import Entrant
from competitions.contests.progress import release
from competitions.entries.models import Entry
from competitions.matches.models import UNFINISHED, SeatResult
from competitions.standings.exports.archiving import archive_for
from competitions.standings.services import add_publication
from competitions.teams import placing
from racecraft.accounts import services
from racecraft.accounts.models import User
from racecraft.accounts.services import create_token
from racecraft.cli import verify
from racecraft.pipeline.limits import EXPORTS
from tests.accounts.rig import signed_in
from tests.factories import DRIVER, PASSWORD, make_competition, make_user, run_stages, upload, work

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


def marked(mark):
    return f"print({mark!r})\n{DRIVER}"


def delete(user, password=PASSWORD):
    return signed_in(user).post(reverse("account_delete"), {"password": password})


def export_of(user):
    @async_to_sync
    async def read(response):
        return b"".join([piece async for piece in response])

    response = signed_in(user).post(reverse("account_export"))
    content = read(response)
    assert len(content) == int(response["Content-Length"])
    export = zipfile.ZipFile(io.BytesIO(content))
    response.close()
    return export


def code_in(file):
    with zipfile.ZipFile(file) as entry:
        return entry.read("controller.py").decode()


def stored_code(settings):
    return "".join(map(code_in, Path(settings.MEDIA_ROOT).glob("entries/*/*.zip")))


def test_leaving_a_published_competition(settings, tmp_path):
    ada, competition = make_user("ada"), make_competition(slug="cup")
    token = services.create_token(user=ada, name="laptop")
    for user, mark in (ada, "draft"), (ada, "final"), (make_user("bob"), "rival"):
        upload(user, competition, marked(mark))
        work()
    run_stages(competition)

    export = export_of(ada)
    text = "".join(export.read(n).decode() for n in export.namelist() if n.endswith(".json"))
    results = json.loads(export.read("cup/results.json"))
    assert code_in(export.open("cup/v1.zip")) == marked("draft")
    assert {r["score"] is None for r in results if r["kind"] == "ranked"} == {True}
    assert {r["score"] is None for r in results if r["kind"] == "practice"} == {False}
    assert "laptop" in text
    for secret in token, ada.password, "bob", "rival", competition.venues.last().name:
        assert secret not in text

    release(competition, actor=None)
    competition.refresh_from_db()
    publication = add_publication(competition, published_by=None)
    before = b"".join(archive_for(AnonymousUser(), competition))
    assert "the code of version 2," in signed_in(ada).get(reverse("account_delete")).text
    assert "not your password" in delete(ada, "guess").text
    delete(ada)

    assert not User.objects.filter(username="ada").exists()
    assert services.use_token(token) is None
    kept = stored_code(settings) + "".join(SeatResult.objects.values_list("output", flat=True))
    assert [mark in kept for mark in ("draft", "final", "rival")] == [False, True, True]
    assert b"".join(archive_for(AnonymousUser(), competition)) == before
    (tmp_path / "cup.archive").write_bytes(before)
    assert CliRunner().invoke(verify.command, [str(tmp_path / "cup.archive")]).exit_code == 0
    chair = signed_in(competition.owner)
    for thing in publication, *Entry.objects.all(), *competition.matches.all():
        assert chair.get(thing.get_absolute_url()).status_code == 200


def test_a_team_with_no_ranked_result_loses_its_code_and_its_name(settings):
    ada, competition = make_user("ada"), make_competition()
    upload(ada, competition, marked("unchecked"))
    delete(ada)

    assert "unchecked" not in stored_code(settings)
    assert Entrant.objects.get().name.startswith("Former team")
    assert not competition.matches.filter(state__in=UNFINISHED).exists()


@pytest.mark.parametrize("has_account", [True, False])
def test_team_mates_keep_the_code(settings, has_account):
    ada, competition = make_user("ada"), make_competition()
    entry = upload(ada, competition, marked("shared"))
    mate = competition.participants.create(name="Bob", user=make_user() if has_account else None)
    placing.place(mate, entry.entrant)
    delete(ada)
    assert "shared" in stored_code(settings)


def test_an_owner_hands_over_first_and_the_last_organizer_stays():
    chair, ada = make_user("chair", organizer=True), make_user("ada")
    competition = make_competition(chair)
    address = reverse("account_hand_over", args=[competition.slug])
    form = {"heir": "ADA", "password": PASSWORD}
    assert "only organizer" in delete(chair).text
    assert "Name another organizer" in signed_in(chair).post(address, form).text

    services.make_organizer(ada)
    competition.co_organizers.add(ada)
    assert "needs an owner" in delete(chair).text
    assert signed_in(ada).post(address, form).status_code == 404
    signed_in(chair).post(address, form)
    delete(chair)

    assert list(User.objects.all()) == [ada]
    assert ada.competitions.get() == competition
    assert "Handed the competition over to ada" in map(str, competition.audit_events.all())


def test_exports_on_the_page_and_in_the_api_have_one_limit(monkeypatch):
    monkeypatch.setattr(EXPORTS, "calls", 1)
    monkeypatch.setattr(EXPORTS, "seconds", 10**9)  # so that no period ends meanwhile
    user = make_user()
    export_of(user)
    client, token = signed_in(user), create_token(user=user, name="laptop")
    page = client.post(reverse("account_export"))
    call = client.get("/api/v1/me/export", headers={"Authorization": f"Bearer {token}"})
    assert (page.status_code, call.status_code) == (429, 429)


def test_a_lost_file_does_not_hold_up_the_rest_of_an_export(settings):
    user, competition = make_user(), make_competition(slug="cup")
    lost, _ = (upload(user, competition, marked(mark)) for mark in ("lost", "kept"))
    Path(settings.MEDIA_ROOT, lost.archive).unlink()

    export = export_of(user)
    assert b"missing from the server's storage" in export.read("cup/v1-missing.txt")
    assert "kept" in code_in(export.open("cup/v2.zip"))
