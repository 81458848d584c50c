"""What training and the papers' experiments share: a job from what was given, and its files."""

import hashlib
import json
import os
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from racecraft.cores import usable_cores
from racecraft.local.matches import PathLike, whole_file
from simulation.discipline import Discipline
from simulation.errors import BadInput
from simulation.names import one_line
from simulation.schooling.rules import refuse_learning
from simulation.training.journal import Journal
from simulation.training.method import Experiment, Job, Method, Progress, settings_and_rules

MAX_WORKERS = 1024


@dataclass(frozen=True)
class Watcher:
    progress: Progress = lambda share: None
    tell: Callable[[str], None] = lambda status: None


UNWATCHED = Watcher()


def new_job(
    discipline: Discipline,
    method: Method | Experiment,
    venues: Sequence[PathLike],
    seed: int,
    workers: int | None,
    given: Mapping[str, Any],
    words: Sequence[str],
    watcher: Watcher,
) -> Job:
    """`words` are its command's, up to the options that are given here."""
    settings, rules = settings_and_rules(discipline, method, given)
    refuse_learning(rules)
    if not venues:
        raise BadInput(f"Give at least one {discipline.venue_noun} to train on.")
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise BadInput(f"There must be at least 1 worker and at most {MAX_WORKERS}, not {workers}.")
    options = [word for name in given for word in ("--set", f"{name}={_as_typed(given[name])}")]
    command = shlex.join(["racecraft", *words, *(["--seed", str(seed)] if seed else []), *options])
    return Job(
        venues=tuple(discipline.load_venue(os.fspath(venue)) for venue in venues),
        rules=rules,
        settings=settings,
        seed=seed,
        workers=workers or usable_cores(),
        progress=watcher.progress,
        tell=watcher.tell,
        command=one_line(command),
    )


def _as_typed(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_as_typed, value)) or "none"
    if isinstance(value, str | os.PathLike):
        return ",".join(map(without_folders, os.fspath(value).split(",")))
    return str(value).lower() if isinstance(value, bool | int | float) else "..."


def without_folders(name: PathLike) -> str:
    """An entry is shared, and must not tell where its author keeps things."""
    return Path(name).name


@contextmanager
def resumable(job: Job, method: str, stem: Path) -> Iterator[Job]:
    """With its own journal beside `stem`, which stays unless the block ends well."""
    settings = job.settings.model_dump(mode="json", fallback=repr)
    documents = [venue.document for venue in job.venues]
    subject = json.dumps([version("racecraft"), method, documents, job.rules, settings, job.seed])
    journal = Journal(Path(f"{stem}.{hashlib.sha256(subject.encode()).hexdigest()[:8]}.resume"))
    if journal.files():
        job.tell("Resuming")
    yield replace(job, journal=journal, folder=stem.parent)
    journal.discard()


def write_all(files: Mapping[Path, bytes]) -> None:
    """None takes its name until all are complete, and an empty one never does."""
    try:
        with ExitStack() as stack:
            for path, data in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                file = stack.enter_context(whole_file(path, "output"))
                file.write(data)
                file.flush()
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error
