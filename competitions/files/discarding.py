"""The one way to delete a file that a row has named."""

import logging
from collections.abc import Iterable

from django.core.files.storage import default_storage
from django.db import transaction

from competitions.files.holds import files_are_held
from competitions.files.models import DiscardedFile

logger = logging.getLogger(__name__)

BATCH = 50  # an S3 bucket takes about a second over so many, and the sweep waits for it


def discard(names: Iterable[str]) -> None:
    """Call in the transaction that stops naming them. They go once that is committed, or with a
    later sweep if a backup is under way or this process dies."""
    rows = DiscardedFile.objects.bulk_create(DiscardedFile(name=name) for name in names if name)

    def delete_them() -> None:
        for _ in range(0, len(rows), BATCH):
            if not delete_discarded():
                break

    transaction.on_commit(delete_them, robust=True)


def delete_discarded() -> bool:
    """One batch. False if there was none, or it has to wait."""
    ids = list(DiscardedFile.objects.order_by("pk").values_list("pk", flat=True)[:BATCH])
    if not ids or files_are_held():
        return False
    # The rows go first: one that outlived its file could take a later upload of the same name.
    with transaction.atomic():
        rows = DiscardedFile.objects.filter(pk__in=ids)
        names = list(rows.select_for_update().values_list("name", flat=True))
        rows.delete()
    for done, name in enumerate(names):
        try:
            default_storage.delete(name)
        except Exception as error:  # each storage has its own
            logger.warning("%s could not be deleted, and will be tried again: %s", name, error)
            DiscardedFile.objects.bulk_create(
                DiscardedFile(name=left) for left in [*names[done + 1 :], name]
            )
            return False
    return True
