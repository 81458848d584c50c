import os
import shutil
import time
from contextlib import ExitStack
from itertools import chain, zip_longest
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir

from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage, default_storage

from racecraft.configuration import backends
from racecraft.doctor.findings import Finding, failure
from racecraft.doctor.surroundings import DISK_MENDS, stand_in
from racecraft.keeping.snapshots import FILE_COLUMNS
from racecraft.startup.marks import files_place
from simulation.names import counted

LITTLE_SPACE, NO_SPACE = 1e9, 100e6
LOOKING_S = 5.0

_FOLDER_MENDS = DISK_MENDS | {"": "Give the site's user the right to write there."}
_BUCKET_MENDS = {
    "NoSuchBucket|bucket does not exist": "Create the bucket, or correct RACECRAFT_FILES.",
    "connect|timeout": "Start the server, or correct AWS_ENDPOINT_URL.",
    "": "Correct AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. The key must be allowed to list the "
    "bucket, and to put, get and delete its objects.",
}


def check_storage() -> Finding:
    mends = _BUCKET_MENDS if backends.bucket_url() else _FOLDER_MENDS
    content = os.urandom(4096)
    try:
        with ExitStack() as stack:
            storage: Storage = default_storage
            if not backends.bucket_url() and not Path(settings.MEDIA_ROOT).exists():
                storage = FileSystemStorage(stack.enter_context(stand_in(settings.MEDIA_ROOT)))
            name = storage.save(f"doctor-{token_hex(8)}", ContentFile(content))
            stack.callback(storage.delete, name)
            with storage.open(name) as stored:
                is_same = stored.read() == content
        is_gone = not storage.exists(name)
    except Exception as error:  # each storage has its own
        return failure(f"Cannot keep a file in {files_place()}", error, mends)
    if not (is_same and is_gone):
        what = "stayed after it was deleted" if is_same else "came back changed"
        return Finding(
            "failed", f"A file in {files_place()} {what}.", "Use storage with no stale cache."
        )
    return Finding("ok", f"A file was written to {files_place()}, read and deleted.")


def check_space() -> Finding:
    """Sandboxes and large uploads use the temporary folder."""
    places = [Path(each) for each in (settings.DATA_DIR, settings.MEDIA_ROOT, gettempdir())]
    free = {place: shutil.disk_usage(place).free for place in places if place.exists()}
    fullest = min(free, key=free.__getitem__)
    detail = f"The fullest disk, that of {fullest}, has {free[fullest] / 1e9:,.2f} GB free."
    if free[fullest] >= LITTLE_SPACE:
        return Finding("ok", detail)
    mend = "Make room there. RACECRAFT_PRACTICE_REPLAY_DAYS sets how long practice replays stay."
    return Finding("failed" if free[fullest] < NO_SPACE else "warning", detail, mend)


def check_files() -> Finding:
    """As many as there is time for: each kind in turn, and from both ends of its history."""
    columns = [
        model._base_manager.exclude(**{column: ""}).order_by("pk").values_list(column, flat=True)
        for model in apps.get_models()
        for column in FILE_COLUMNS.get(model._meta.db_table, ())
    ]
    kinds = list(map(list, columns))
    in_turn = chain.from_iterable(zip_longest(*map(reversed, kinds), *kinds))
    names = list(dict.fromkeys(filter(None, in_turn)))
    deadline, looked_for, missing = time.monotonic() + LOOKING_S, 0, []
    while looked_for < len(names) and time.monotonic() < deadline:
        if not default_storage.exists(names[looked_for]):
            missing.append(names[looked_for])
        looked_for += 1
    if missing:  # the site may have deleted them meanwhile
        still_named = set(chain.from_iterable(column.all() for column in columns))
        missing = [name for name in missing if name in still_named]
    extent = f"Looked for {looked_for:,} of the {counted(len(names), 'file')} in the database"
    if not missing:
        return Finding("ok", f"{extent}, and none is missing.")
    return Finding(
        "failed",
        f"{extent}, and {files_place()} lacks {len(missing):,}, such as {missing[0]}.",
        "Mount the site's files, or set RACECRAFT_FILES to where they are. If they are lost, "
        "take them from a backup.",
    )
