"""Keeps what an upload's check has built, so that any worker can race it."""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from competitions.entries.models import Entry


class StoredBuild:
    def __init__(self, entry: Entry) -> None:
        self._entry = entry

    def is_filled(self) -> bool:
        return bool(self._entry.build)

    def get(self) -> bytes | None:
        if not self.is_filled():
            return None
        with default_storage.open(self._entry.build) as file:
            return file.read()

    def put(self, image: bytes) -> None:
        """The entry names the file only once it is whole, and the first build stands."""
        entry = self._entry
        name = f"builds/{entry.entrant.competition_id}/{entry.pk}.zip"
        name = default_storage.save(name, ContentFile(image))
        if not Entry.objects.filter(pk=entry.pk, build="").update(build=name):
            default_storage.delete(name)
