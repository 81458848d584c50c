"""Each of the run's checks finds the damage that it is there for."""

import psutil
import pytest
from django.core.files.storage import default_storage
from django.db.models import F

from competitions.entries.models import Entry
from competitions.matches.models import Match, MatchSeat, Result, SeatResult
from tests.chaos import checks
from tests.chaos.director import deal
from tests.chaos.faults import KINDS
from tests.chaos.load import Upload, create_cup
from tests.factories import DRIVER, make_user, upload, work


def test_each_check_can_fail(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    cup = create_cup(make_user(organizer=True), checks.UNDISTURBED, tries=5)
    entry = upload(make_user("ada"), cup)
    work()
    sent = [Upload(entry.pk, "ada", cup.slug, DRIVER)]

    def found():
        return " ".join(checks.stored_damage(sent))

    assert found() == ""
    damages = {
        "is queued": lambda: Match.objects.filter(kind="check").update(state="queued"),
        "not one result": lambda: Match.objects.update(attempt=F("attempt") + 1),
        "blames its entrant": lambda: SeatResult.objects.update(status="error"),
        "second chance": lambda: MatchSeat.objects.update(had_second_chance=True),
        "is charged": lambda: sent.append(sent[0]),
        "is rejected": lambda: Entry.objects.update(status="rejected"),
        "has 1 matches": lambda: Match.objects.filter(kind="practice").delete(),
        "lost or damaged": lambda: (tmp_path / Result.objects.get().replay).write_bytes(b"PK"),
        "lost or changed": lambda: default_storage.delete(entry.archive),
    }
    for words, damage in damages.items():
        assert words not in found()
        damage()
        assert words in found()

    table = [[(1, "ada", 10.0)]]
    # The other cup has the same table, but not the same matches.
    assert len([*checks.changed_standings({cup.slug: table, "other": table})]) == 1
    (tmp_path / "racecraft-cell-1").mkdir()
    assert len([*checks.left_folders(tmp_path), *checks.left_processes([psutil.Process()])]) == 2


@pytest.mark.parametrize("size", ["small", "large"])
def test_a_seed_fixes_the_deal_and_every_kind_is_in_it(size):
    deck = deal(size, 7, 200)
    assert deck == deal(size, 7, 200) != deal(size, 8, 200)
    assert (len(deck), set(deck)) == (200, {name for name in KINDS if size in KINDS[name].sizes})
