"""Training on this machine, into an entry and its learning curve."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from racecraft.cores import usable_cores
from racecraft.local import PathLike, whole_file
from simulation.discipline import Discipline, Json
from simulation.entry.archive import to_zip
from simulation.entry.members import MAX_UPLOAD_BYTES, megabytes
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.training.curves import curves_as_csv, curves_as_png
from simulation.training.method import Job, Method, Progress, Trained
from simulation.validation import validated


@dataclass(frozen=True, kw_only=True, repr=False)
class Written(Trained):
    wall_seconds: float
    out: Path
    curve_csv: Path
    curve_png: Path

    def as_json(self) -> Json:
        figures = ("ticks", "evaluations", "wall_seconds", "best_fitness", "venues", "warnings")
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
    progress: Progress = lambda share: None,
) -> Written:
    chosen = get_discipline(discipline)
    method = _method(chosen, method_name)
    settings, rules = _settings_and_rules(chosen, method, given)
    if not venues:
        raise BadInput(f"Give at least one {chosen.venue_noun} to train on.")
    if workers is not None and workers < 1:
        raise BadInput(f"There must be at least 1 worker, not {workers}.")
    loaded = tuple(chosen.load_venue(os.fspath(venue)) for venue in venues)
    job = Job(loaded, rules, settings, seed, workers or usable_cores(), progress)

    path = Path(out).resolve()
    stem = path.stem if _is_file(path) else path.name
    csv, png = (path.parent / f"{stem}.curve.{kind}" for kind in ("csv", "png"))
    _refuse_unless_writable(path, csv, png)

    started = time.perf_counter()
    trained = method.train(job)
    wall_seconds = time.perf_counter() - started
    curves = {
        csv: curves_as_csv(trained.curves),
        png: curves_as_png(trained.curves, f"{chosen.title}: {method_name}"),
    }
    _write(_files(trained.entry, path) | curves)
    return Written(
        **vars(trained), wall_seconds=wall_seconds, out=path, curve_csv=csv, curve_png=png
    )


def _method(discipline: Discipline, name: str) -> Method:
    methods = discipline.methods()
    if not methods:
        raise BadInput(f"There is no training method for {discipline.name}.")
    if name not in methods:
        raise BadInput(f"There is no method {name!r}. Choose from: {', '.join(methods)}.")
    return methods[name]


def _settings_and_rules(
    discipline: Discipline, method: Method, given: Mapping[str, Any]
) -> tuple[Any, Json]:
    """A name that is both is the setting."""
    own = method.settings_model.model_fields
    rules = [name for name in discipline.rules_model.model_fields if name not in own]
    for name in given:
        if name not in (*own, *rules):
            raise BadInput(
                f"There is no setting {name!r}. Choose from: {', '.join(own)}; "
                f"or from the rules: {', '.join(rules)}."
            )
    return (
        validated(method.settings_model, {n: given[n] for n in own if n in given}, "Settings"),
        discipline.rules({name: given[name] for name in rules if name in given}),
    )


def _is_file(out: Path) -> bool:
    return out.suffix.lower() in {".py", ".zip"}


def _refuse_unless_writable(out: Path, *beside: Path) -> None:
    """Before the training, whose result would otherwise be lost."""
    if out.is_file() and not _is_file(out):
        raise BadInput(f"{out} is a file. Give a folder, or a name that ends in .py or .zip.")
    entry = [out] if _is_file(out) else [out / "controller.py"] if out.exists() else []
    _write(dict.fromkeys([*entry, *beside], b""))


def _files(entry: Entry, out: Path) -> dict[Path, bytes]:
    if not _is_file(out):
        return {out / name: data for name, data in entry.files.items()}
    if out.suffix.lower() == ".zip":
        return {out: to_zip(entry)}
    (source,) = entry.files.values()
    if len(source) > MAX_UPLOAD_BYTES:
        raise BadInput(f"The entry is over {megabytes(MAX_UPLOAD_BYTES)}. Write it as a .zip.")
    return {out: source}


def _write(files: Mapping[Path, bytes]) -> None:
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
