import pytest

from competitions.entries import services
from competitions.entries.selectors import entry_archive
from competitions.errors import FileRefused
from competitions.matches.models import Match, SeatResult
from simulation.entry.archive import from_zip, to_zip
from simulation.sandbox import availability
from tests.factories import make_competition, make_user, upload, work
from tests.programs.rig import program

pytestmark = pytest.mark.small_only

STAMPED = program("cat stamp; python3 -S client.py", "date +%N > stamp")


@pytest.fixture
def ada(db):
    return make_user("ada")


def send(user, files):
    return services.upload_entry(
        actor=user, competition=make_competition(), filename="mine.zip", data=to_zip(files)
    )


def test_an_upload_is_built_once_and_its_download_is_its_source(ada):
    entry = send(ada, STAMPED)
    work()
    outputs = list(SeatResult.objects.filter(seat__entry=entry).values_list("output", flat=True))
    assert len(outputs) > 1
    assert set(outputs) == {f"{int(outputs[0]):09}\n"}
    with entry_archive(ada, entry) as download:
        assert from_zip(download.read()).files == STAMPED.files


def test_a_failed_build_rejects_the_upload_with_the_compilers_words(ada):
    entry = send(ada, program("./a.out", "gcc a.c", files={"a.c": b"int main() { oops }"}))
    work()
    entry.refresh_from_db()
    assert entry.status == "rejected"
    assert entry.detail.startswith("Failed to build: the build exited with code 1")
    assert "int main() { oops }" in SeatResult.objects.get(seat__entry=entry).output


def test_a_missing_toolchain_refuses_the_upload_at_once(ada):
    with pytest.raises(FileRefused, match="needs 'cobolc'"):
        send(ada, program("./a", "cobolc a.cob"))
    assert not Match.objects.exists()


def test_a_worker_that_cannot_confine_programs_rejects_them_and_plays_python(ada, monkeypatch):
    entry = send(ada, STAMPED)
    python = upload(ada, entry.entrant.competition)
    monkeypatch.setattr(availability, "missing_for_trees", lambda: "The kernel is too old.")
    work()
    entry.refresh_from_db()
    python.refresh_from_db()
    assert (entry.status, python.status) == ("rejected", "ready")
    assert "The kernel is too old." in entry.detail
    with pytest.raises(FileRefused, match="The kernel is too old"):
        send(ada, STAMPED)
