"""The papers' experiments, done again on this machine."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from racecraft.local.jobs import UNWATCHED, Watcher, new_job, resumable, write_all
from racecraft.local.matches import PathLike
from simulation.discipline import Discipline, Json
from simulation.errors import BadInput
from simulation.registry import discipline_names, get_discipline
from simulation.training.curves import curves_as_csv, curves_as_png
from simulation.training.method import Experiment, Report


@dataclass(frozen=True, kw_only=True)
class Reproduced(Report):
    wall_seconds: float
    files: tuple[Path, ...]

    def as_json(self) -> Json:
        return {
            **self.figures,
            "tables": list(map(asdict, self.tables)),
            "wall_seconds": self.wall_seconds,
            "files": list(map(str, self.files)),
        }


def experiments() -> dict[str, tuple[Discipline, Experiment]]:
    return {
        name: (discipline, experiment)
        for discipline in map(get_discipline, discipline_names())
        for name, experiment in discipline.experiments().items()
    }


def reproduce(
    experiment: str,
    *venues: PathLike,
    out: PathLike = ".",
    seed: int = 0,
    workers: int | None = None,
    **settings: Any,
) -> Reproduced:
    """Repeat a paper's experiment, and write its figures into the folder `out`. Other keywords
    are its settings, or rules."""
    return reproduce_and_write(experiment, venues, out, seed, workers, settings)


def reproduce_and_write(
    name: str,
    venues: Sequence[PathLike],
    out: PathLike,
    seed: int,
    workers: int | None,
    given: Mapping[str, Any],
    watcher: Watcher = UNWATCHED,
) -> Reproduced:
    if name not in (known := experiments()):
        raise BadInput(f"There is no experiment {name!r}. Choose from: {', '.join(known)}.")
    discipline, experiment = known[name]
    venues, words = venues or experiment.venues(), ["reproduce", name]
    job = new_job(discipline, experiment, venues, seed, workers, given, words, watcher)
    stem = Path(out).resolve() / name
    figures, csv, png = (Path(f"{stem}.{kind}") for kind in ("json", "curve.csv", "curve.png"))
    write_all(dict.fromkeys([figures, csv, png], b""))  # to refuse before the work

    with resumable(job, name, stem) as job:
        started = time.perf_counter()
        report = experiment.run(job)
        wall_seconds = time.perf_counter() - started
        files = {}
        if report.curves:
            files = {csv: curves_as_csv(report.curves), png: curves_as_png(report.curves, name)}
        done = Reproduced(**vars(report), wall_seconds=wall_seconds, files=(figures, *files))
        write_all({figures: json.dumps(done.as_json(), indent=1).encode(), **files})
    return done
