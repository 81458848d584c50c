"""Backups of the test run's own site, on whichever database that has."""

import os
import threading
import time
from io import StringIO

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection

from competitions.contests.deletion import delete_competition
from competitions.files.expiry import tidy_files
from competitions.files.models import DiscardedFile
from competitions.matches.models import Result
from racecraft.accounts.models import Installation
from racecraft.configuration.datafolder import DataFolder
from racecraft.keeping.backup import back_up
from racecraft.keeping.snapshots import AS_IN_SQLITE
from simulation.errors import BadInput
from tests.competitions.scripted import finish_all
from tests.factories import make_competition, make_user, upload
from tests.keeping.rig import members_of, named_files, quietly, tables_in


@pytest.fixture
def cup(transactional_db, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "files"
    monkeypatch.setenv("RACECRAFT_FILES", str(settings.MEDIA_ROOT))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    cup = make_competition()
    upload(make_user(), cup)
    finish_all()
    return cup


def backed_up(path, progress=quietly, allow_missing=False):
    return back_up(DataFolder.from_environment(), path, progress, allow_missing=allow_missing)


def stored(tmp_path):
    files = tmp_path / "files"
    return {str(path.relative_to(files)) for path in files.rglob("*") if path.is_file()}


def test_what_is_deleted_during_a_backup_is_in_it_and_goes_afterwards(cup, tmp_path):
    names, results = stored(tmp_path), Result.objects.count()

    def delete():
        delete_competition(actor=cup.owner, competition=cup, confirmation=cup.slug)
        tidy_files()
        connection.close()

    deleting = threading.Thread(target=delete)

    def after_the_first_rows(*_):
        if not deleting.ident:
            deleting.start()
            deleting.join()

    backed_up(tmp_path / "backup", after_the_first_rows)

    tables = tables_in(tmp_path / "backup")
    assert not Result.objects.exists() and len(tables["matches_result"]) == results
    files = {name[6:] for name, _ in members_of(tmp_path / "backup") if name.startswith("files/")}
    assert files == named_files(tables) == names == stored(tmp_path)
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600
    tidy_files()
    assert not stored(tmp_path) and not DiscardedFile.objects.exists()


def test_a_lost_file_stops_a_backup_unless_that_is_allowed(cup, tmp_path):
    backed_up(tmp_path / "backup")
    earlier, lost = (tmp_path / "backup").read_bytes(), Result.objects.first().replay
    default_storage.delete(lost)

    with pytest.raises(BadInput, match=f"such as {lost}.*--allow-missing"):
        backed_up(tmp_path / "backup")
    assert (tmp_path / "backup").read_bytes() == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup", "files"]

    assert backed_up(tmp_path / "backup", allow_missing=True).missing == [lost]


def test_a_backup_replaces_nothing_but_a_backup(cup, tmp_path):
    (tmp_path / "notes").write_text("mine")
    for path, message in (("notes", "not a backup"), ("files", "not a backup"), ("no/x", "cannot")):
        with pytest.raises(BadInput, match=message):
            backed_up(tmp_path / path)
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_file_that_cannot_be_deleted_is_tried_again(cup, tmp_path, monkeypatch):
    def fail(name):
        raise ConnectionError("The bucket is away.")

    with monkeypatch.context() as away:
        away.setattr(default_storage, "delete", fail)
        delete_competition(actor=cup.owner, competition=cup, confirmation=cup.slug)
    assert stored(tmp_path)

    tidy_files()
    assert not stored(tmp_path)


def test_stray_files_go_only_when_asked_and_only_beside_their_own_database(cup, tmp_path):
    def strays(*arguments):
        call_command("stray_files", *arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    named = stored(tmp_path)
    Installation.objects.update_or_create(pk=1, defaults={"mark": "1"})
    others = {default_storage.save(name, ContentFile(b"x")) for name in ("marks/1", "notes.txt")}
    stray = default_storage.save("replays/1/9-1.zip", ContentFile(b"x"))
    for name in stored(tmp_path):
        os.utime(default_storage.path(name), (0, time.time() - 25 * 3600))
    others.add(default_storage.save("entries/1/arriving.zip", ContentFile(b"x")))

    assert strays().splitlines()[:-1] == [stray] and default_storage.exists(stray)
    neighbours = default_storage.save("marks/2", ContentFile(b""))
    with pytest.raises(CommandError, match="Another site has left marks/2"):
        strays("--delete")
    default_storage.delete(neighbours)
    assert default_storage.exists(stray)
    strays("--delete")
    assert stored(tmp_path) == named | others

    Result.objects.update(replay="replays/of/another/site.zip")
    with pytest.raises(CommandError, match="may not be the same site's"):
        strays("--delete")
    assert stored(tmp_path) == named | others


def test_every_field_has_a_type_that_a_backup_carries_between_the_databases():
    carried = {
        *("AutoField", "BigAutoField", "ForeignKey", "OneToOneField", "BooleanField"),
        *("CharField", "SlugField", "TextField", "JSONField", "BinaryField"),
        *("FloatField", "DateTimeField"),
    }
    fields = (field for model in apps.get_models() for field in model._meta.concrete_fields)
    kinds = {field.get_internal_type() for field in fields}
    new = {kind for kind in kinds - carried if not kind.endswith("IntegerField")}
    assert not new, f"Add them here and to AS_IN_SQLITE, which has {sorted(AS_IN_SQLITE)}."
