"""An organizer's own tracks, through the site's pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from competitions.contests.models import Competition
from competitions.contests.services import release_venues
from competitions.entries.closing import close_entries
from competitions.matches import leases
from competitions.standings.selectors import practice_standings
from competitions.standings.services import publish
from competitions.standings.snapshots import refresh_tables
from tests.competitions.scripted import finish_all
from tests.factories import make_competition, make_user, run_stages, upload, work
from tests.pages.scene import Page, client_of, text_at
from tests.tracks.files import egg, table, torcs, venue_from

EGG = table(egg()).encode()
ADDRESS = "/competitions/cup/control/venues/"


@pytest.fixture
def cup(db):
    return make_competition(slug="cup")


def send(cup, kind, index, data=EGG, name="Secret Egg.csv"):
    form = {"is_hidden": kind, "index": index, "file": SimpleUploadedFile(name, data)}
    return client_of(cup.owner).post(ADDRESS, form, follow=True)


def names(cup, *, is_hidden):
    return list(cup.venues.filter(is_hidden=is_hidden).values_list("name", flat=True))


def test_hidden_uploads_are_raced_and_stay_hidden_until_release(cup):
    ada = make_user()
    upload(ada, cup)
    assert "Secret Egg is now hidden track 1" in Page(send(cup, "hidden", 0)).text
    assert "Length714.2 m" in Page(send(cup, "hidden", 1, torcs(), "secret-oval.xml")).text
    assert cup.venues.filter(is_hidden=True).count() == 2
    added, replaced = (event.action for event in cup.audit_events.all()[:2])
    assert added.startswith("Added hidden track 2") and replaced.endswith("with Secret Egg")
    run_stages(cup)
    publish(actor=cup.owner, competition=cup)

    for stage in ("stage-1", "stage-2"):
        raced = cup.matches.filter(stage__key=stage, state="finished")
        assert [match.venue.load() for match in raced] == [
            venue_from(EGG, "Secret Egg.csv"),
            venue_from(torcs()),
        ]
    pages = [reverse(name, args=["cup"]) for name in ("competition", "matches")]
    pages += [cup.publications.get().get_absolute_url(), raced[1].get_absolute_url()]
    shown = " ".join(client_of(ada).get(page).text for page in pages)
    assert "Hidden track 2" in shown
    assert not any(secret in shown for secret in ("Secret Egg", "Paperclip", "secret-oval"))
    picture = reverse("venue_picture", args=["cup", raced[0].venue_id])
    assert client_of(ada).get(picture).status_code == 403

    assert "A ranked stage has started" in Page(send(cup, "hidden", 0, torcs())).text
    assert names(cup, is_hidden=True) == ["Secret Egg", "Paperclip"]
    release_venues(actor=cup.owner, competition=cup)
    assert "Secret Egg" in text_at(client_of(ada), pages[0])
    assert client_of(ada).get(picture).status_code == 200


@pytest.mark.parametrize(("index", "count"), [(0, 3), (3, 4)], ids=["replaced", "added"])
def test_a_new_practice_track_starts_practice_again(cup, index, count):
    ada = make_user()
    for _ in range(2):
        latest = upload(ada, cup)
        work(limit=2)
        finish_all()
    earlier = cup.matches.filter(kind="practice").first()

    assert send(cup, "public", index).status_code == 200
    refresh_tables()
    assert practice_standings(cup).rows == ()
    assert work() == count
    standings = practice_standings(cup)
    assert (standings.venues[index], len(standings.venues)) == ("Secret Egg", count)
    assert [row.entry_id for row in standings.rows] == [latest.pk]
    assert "on Parkland" in text_at(client_of(ada), earlier.get_absolute_url())
    assert client_of(ada).get(reverse("match_download", args=[earlier.pk])).status_code == 200
    for page in (latest.get_absolute_url(), reverse("matches", args=["cup"])):
        assert "Secret Egg" in text_at(client_of(ada), page)


def test_a_run_under_way_on_a_replaced_track_does_not_reach_the_table(db):
    cup = make_competition(slug="cup", baselines=["idle"])
    lease = leases.claim()
    send(cup, "public", 0)
    assert lease.held.get().stage is None
    assert cup.matches.filter(state="queued").count() == 3


def test_sending_a_file_twice_is_the_same_as_once(db):
    cup = make_competition(slug="cup", baselines=["idle"])
    send(cup, "public", 3)
    queued = list(cup.matches.all())
    send(cup, "public", 3)
    assert len(names(cup, is_hidden=False)) == 4 and list(cup.matches.all()) == queued


@pytest.mark.parametrize(
    ("index", "data", "message"),
    [
        (0, table(egg()[:150]).encode(), "<b>.csv: Line 151, at"),
        (0, b"", "It is empty"),
        (5, EGG, "There is no such track to replace"),
        ("x", EGG, "Enter a whole number"),
    ],
    ids=["open", "empty", "no such index", "not an index"],
)
def test_a_refusal_is_explained_and_changes_nothing(cup, index, data, message):
    before = list(cup.venues.all())
    response = send(cup, "hidden", index, data, "<b>.csv")
    assert response.status_code == 422 and message in Page(response).text
    assert list(cup.venues.all()) == before


def test_tracks_are_fixed_when_there_are_ten_when_play_is_over_and_in_the_demo(db):
    cup = make_competition(slug="cup", baselines=["idle"], venues=10)
    assert "There can be 10 tracks" in Page(send(cup, "hidden", 10)).text
    close_entries(actor=cup.owner, competition=cup)
    assert "changed. Practice has ended" in Page(send(cup, "public", 0)).text
    release_venues(actor=cup.owner, competition=cup)
    assert "changed. These tracks have been released" in Page(send(cup, "hidden", 0)).text
    Competition.objects.update(is_demo=True, practice_stays_open=True)
    assert "changed. The demo keeps" in Page(send(cup, "public", 0)).text
    assert not cup.venues.filter(name="Secret Egg").exists()
