"""Training on this machine, into an entry and its learning curve."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from racecraft.local.jobs import UNWATCHED, Watcher, new_job, resumable, without_folders, write_all
from racecraft.local.matches import PathLike
from simulation.discipline import Discipline, Json
from simulation.entry.archive import to_zip
from simulation.entry.members import MAX_UPLOAD_BYTES
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.names import megabytes
from simulation.registry import get_discipline
from simulation.training.curves import curves_as_csv, curves_as_png
from simulation.training.method import Method, Trained


@dataclass(frozen=True, kw_only=True, repr=False)
class Written(Trained):
    rules: Json  # of the matches that it was trained in
    resumed: bool
    wall_seconds: float
    out: Path
    curve_csv: Path
    curve_png: Path

    def as_json(self) -> Json:
        figures = ["ticks", "evaluations", "wall_seconds", "best_fitness"]
        figures += ["venues", "warnings", "rules", "resumed"]
        paths = {name: str(getattr(self, name)) for name in ("out", "curve_csv", "curve_png")}
        return {name: getattr(self, name) for name in figures} | paths

    def __repr__(self) -> str:
        return f"Written({self.as_json()})"


def train(
    discipline: str,
    *venues: PathLike,
    method: str,
    out: PathLike,
    seed: int = 0,
    workers: int | None = None,
    **settings: Any,
) -> Written:
    """Train an entry and write it to `out`: a .py file, a .zip or a folder. Other keywords are
    the method's settings, or rules."""
    return train_and_write(discipline, venues, method, out, seed, workers, settings)


def train_and_write(
    discipline: str,
    venues: Sequence[PathLike],
    method_name: str,
    out: PathLike,
    seed: int,
    workers: int | None,
    given: Mapping[str, Any],
    watcher: Watcher = UNWATCHED,
) -> Written:
    chosen = get_discipline(discipline)
    method = _method(chosen, method_name)
    path = Path(out).resolve()
    stem = path.parent / (path.stem if _is_file(path) else path.name)
    csv, png = (Path(f"{stem}.curve.{kind}") for kind in ("csv", "png"))
    words = ["train", chosen.name, *map(without_folders, venues), "--method", method_name]
    job = new_job(chosen, method, venues, seed, workers, given, words, watcher)
    job = replace(job, is_for_one_file=_is_module(path))
    _refuse_unless_writable(path, csv, png)

    with resumable(job, f"{chosen.name} {method_name}", stem) as job:
        started = time.perf_counter()
        trained = method.train(job)
        wall_seconds = time.perf_counter() - started
        curves = {
            csv: curves_as_csv(trained.curves),
            png: curves_as_png(trained.curves, f"{chosen.title}: {method_name}"),
        }
        write_all(entry_files(trained.entry, path) | curves)
    return Written(
        **vars(trained),
        rules=job.rules,
        resumed=job.journal.replayed > 0,
        wall_seconds=wall_seconds,
        out=path,
        curve_csv=csv,
        curve_png=png,
    )


def _method(discipline: Discipline, name: str) -> Method:
    methods = discipline.methods()
    if name not in methods:
        raise BadInput(f"There is no method {name!r}. Choose from: {', '.join(methods)}.")
    return methods[name]


def _is_module(out: Path) -> bool:
    return out.suffix.lower() == ".py"


def _is_file(out: Path) -> bool:
    return out.suffix.lower() in {".py", ".zip"}


def _refuse_unless_writable(out: Path, *beside: Path) -> None:
    """Before the training, whose result would otherwise be lost."""
    if out.is_file() and not _is_file(out):
        raise BadInput(f"{out} is a file. Give a folder, or a name that ends in .py or .zip.")
    entry = [out] if _is_file(out) else [out / "controller.py"] if out.exists() else []
    write_all(dict.fromkeys([*entry, *beside], b""))


def entry_files(entry: Entry, out: Path) -> dict[Path, bytes]:
    if not _is_file(out):
        return {out / name: data for name, data in entry.files.items()}
    if out.suffix.lower() == ".zip":
        return {out: to_zip(entry)}
    if len(entry.files) > 1:
        raise BadInput("The entry has several files. Write it as a .zip or a folder.")
    (source,) = entry.files.values()
    if len(source) > MAX_UPLOAD_BYTES:
        raise BadInput(f"The entry is over {megabytes(MAX_UPLOAD_BYTES)}. Write it as a .zip.")
    return {out: source}
