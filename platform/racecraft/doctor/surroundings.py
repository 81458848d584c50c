"""Gets Django's settings to load, whatever is wrong with the data folder and the variables."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from racecraft.configuration.datafolder import DataFolder
from racecraft.doctor.findings import Finding, failure
from racecraft.startup.opening import point_django_at, use_folder
from simulation.errors import BadInput

CHECK_OF = {
    "DATABASE_URL": "database",
    "REDIS_URL": "broker",
    "RACECRAFT_FILES": "storage",
    "RACECRAFT_EMAIL_URL": "mail",
    "RACECRAFT_EMAIL_FROM": "mail",
}
DISK_MENDS = {
    "No space|quota|full": "Make room on its disk.",
    "Read-only file system": "Mount its disk for writing.",
    "Not a directory|File exists": "A file stands where a folder should. Move it away.",
}


@contextmanager
def data_folder(path: Path | None) -> Iterator[tuple[Finding, Callable[[str], str]]]:
    """Where there is no site, the checks run on a temporary folder, on the disk that it would
    have. The function puts the real folder's name into a text about that one."""
    folder = DataFolder.at(path)
    point_django_at(folder)
    with ExitStack() as stack:
        try:
            if folder.secret_key():
                TemporaryFile(dir=folder.path).close()
                used, finding = folder.path, Finding("ok", f"{folder.path} can be written to.")
            else:
                used = stack.enter_context(stand_in(folder.path))
                finding = Finding("ok", f"{folder.path} holds no site, and one can be made there.")
        except OSError as error:
            used = Path(stack.enter_context(TemporaryDirectory()))
            mend = "Run this as the site's user, give that user the folder, or name it with --data."
            finding = failure(f"Cannot use {folder.path}", error, DISK_MENDS | {"": mend})
        if used != folder.path:
            use_folder(used)
        yield finding, lambda text: text.replace(str(used), str(folder.path))


@contextmanager
def stand_in(folder: Path) -> Iterator[Path]:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    with TemporaryDirectory(prefix=".doctor-", dir=nearest) as name:
        yield Path(name)


def load_settings() -> dict[str, Finding]:
    """A variable that they refuse fails its own check, and is unset so that the others can run."""
    refusals: dict[str, list[str]] = defaultdict(list)
    while True:
        try:
            import_module("racecraft.settings")
            break
        except BadInput as refusal:
            named = re.search(r"[A-Z]+(_[A-Z]+)+", str(refusal))
            variable = named[0] if named else "RACECRAFT_PUBLIC_URL"
            # One that is missing is wanted by another of its family.
            family = variable if variable in os.environ else "_".join(variable.split("_")[:2])
            if not (given := [name for name in os.environ if name.startswith(family)]):
                raise
            for name in given:
                del os.environ[name]
            refusals[CHECK_OF.get(variable, "settings")].append(str(refusal))
    return {"settings": Finding("ok", "The site's other variables are well formed.")} | {
        check: Finding("failed", "A variable is refused.", " ".join(dict.fromkeys(messages)))
        for check, messages in refusals.items()
    }


def refused(refusal: BadInput | str) -> Finding:
    """The site's own refusals say in one sentence what is wrong, and then what to do."""
    detail, *mend = re.split(r"(?<=\.) ", str(refusal), maxsplit=1)
    return Finding("failed", detail, "".join(mend) or "Correct that, and try again.")
