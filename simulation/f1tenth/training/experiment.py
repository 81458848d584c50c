"""Kim and Kim's (2023) experiment: how much driving each search needs to find a grid's best."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean, median

import numpy as np

from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.f1tenth.training import POPULATIONS
from simulation.f1tenth.training.gap import gap_follower, grid
from simulation.f1tenth.training.lookup import Found, search
from simulation.f1tenth.training.ranking import Ranking, points_of, ranked
from simulation.names import counted
from simulation.seeds import derive_seed
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Report, Table

# Times faster than random search.
PAPER = {
    "Oschersleben": {"fireworks": 43.9, "pnc": 90.2, "leaky-pnc": 104.0},
    "Silverstone": {"fireworks": 20.1, "pnc": 42.8, "leaky-pnc": 46.1},
    "Sochi": {"fireworks": 42.5, "pnc": 76.7, "leaky-pnc": 83.6},
}
MOST_LAPS = 100
CURVE_POINTS = 200
_DRIVING_SHARE = 0.95  # of a map's progress


def run(job: Job) -> Report:
    if job.rules["ticks"] or job.rules["laps"] > MOST_LAPS:
        raise BadInput(f"The grid is ranked by races. Give up to {MOST_LAPS} laps, and no ticks.")
    maps, curves = [], []
    for done, venue in enumerate(job.venues):
        figures, curve = _on_map(job.part(done / len(job.venues), 1 / len(job.venues)), venue)
        maps.append(figures)
        curves.append(curve)
    means: Json = {
        name: _finite(fmean(each["methods"][name]["speed_up"] or math.nan for each in maps))
        for name in POPULATIONS
    }
    tables = _grid_table(job, maps), _time_table(job, maps), _speed_up_table(maps, means)
    return Report(tables, {"maps": maps, "mean_speed_ups": means}, tuple(curves))


def _on_map(job: Job, venue: Venue) -> tuple[Json, Curve]:
    policy = gap_follower()
    space = grid(policy, job.settings.grid)
    ranking, path = ranked(job.part(0, _DRIVING_SHARE), venue, policy, space)
    if not ranking.finishers():
        raise BadInput(
            f"No setting of the grid finishes {counted(ranking.laps, 'lap')} of {venue.name}, so "
            f"there is no best to find. Take a wider map. How far each came is in {path}."
        )
    searches = dict(_searches(job.part(_DRIVING_SHARE, 1 - _DRIVING_SHARE), venue, ranking))
    medians_s = {name: median(each.driven_s for each in found) for name, found in searches.items()}
    published = _published(venue.name)
    best = points_of(space)[ranking.best_first[0]]
    figures = {
        "name": venue.name,
        "grid_file": str(path),
        "settings": len(ranking.driven_s),
        "finishers": ranking.finishers(),
        "count_as_best": ranking.finishers(ranking.goal_s(job.settings.within)),
        "driven_s": float(ranking.driven_s.sum()),
        "best_s": ranking.best_s,
        "best": dict(zip(policy.parameters, best.tolist(), strict=True)),
        "methods": {
            name: {
                "median_s": _finite(medians_s[name]),
                "speed_up": _finite(medians_s["random"] / medians_s[name] or math.nan),
                "papers_speed_up": published.get(name),
                "median_runs": median(each.runs for each in found),
                "median_starts": median(each.starts for each in found),
                "driven_s": [_finite(each.driven_s) for each in found],
            }
            for name, found in searches.items()
        },
    }
    return figures, _curve(venue, ranking, searches)


def _searches(job: Job, venue: Venue, ranking: Ranking) -> Iterator[tuple[str, list[Found]]]:
    repeats = job.settings.repeats
    for done, name in enumerate(POPULATIONS):
        job.tell(f"{venue.name}: searching by {name}")
        found = []
        for repeat in range(repeats):
            found.append(search(ranking, name, job.settings, derive_seed(job.seed, name, repeat)))
            job.progress((done + len(found) / repeats) / len(POPULATIONS))
        yield name, found


def _published(name: str) -> dict[str, float]:
    return next((PAPER[each] for each in PAPER if each.lower() in name.lower()), {})


def _finite(number: float) -> float | None:
    return number if math.isfinite(number) else None


def _curve(venue: Venue, ranking: Ranking, searches: dict[str, list[Found]]) -> Curve:
    def best_by(found: Found) -> np.ndarray:
        when_s, times_s = np.array([(0, math.inf), *found.records]).T
        return times_s[np.searchsorted(when_s, driven_s, side="right") - 1]

    medians_s = (median(each.driven_s for each in found) for found in searches.values())
    end_s = 1.2 * max(filter(math.isfinite, medians_s), default=ranking.driven_s.sum())
    driven_s = np.linspace(0, end_s, CURVE_POINTS + 1)[1:].round(2)
    columns = []
    for name, found in searches.items():
        best_s = np.median(list(map(best_by, found)), axis=0)
        columns.append(Column(name, np.where(np.isinf(best_s), np.nan, best_s).tolist(), name))
    x = Column("driven_s", driven_s.tolist(), "Simulated driving (s)")
    return Curve(venue.name, x, tuple(columns), "Median of the best race (s)", ranking.best_s)


def _grid_table(job: Job, maps: Sequence[Json]) -> Table:
    rows = [
        (
            each["name"],
            f"{each['finishers']:,}",
            f"{each['driven_s']:,.0f}",
            f"{each['best_s']:.2f}",
            f"{each['count_as_best']:,}",
            ", ".join(f"{value:g}" for value in each["best"].values()),
        )
        for each in maps
    ]
    space = grid(gap_follower(), job.settings.grid)
    sides = zip(maps[0]["best"], space.low, space.high, space.step, strict=True)
    ranges = [f"  {name}: {low:g} to {high:g} by {step:g}" for name, low, high, step in sides]
    files = [f"  {each['grid_file']}" for each in maps]
    return Table(
        f"A grid of {maps[0]['settings']:,} settings, over {counted(job.rules['laps'], 'lap')}",
        [("Map", "Finish", "Driving (s)", "Best (s)", "As good", "Its parameters"), *rows],
        "\n".join(["Our ranges:", *ranges, "Ranked, and kept for the next run:", *files]),
    )


def _time_table(job: Job, maps: Sequence[Json]) -> Table:
    def cell(method: Json) -> str:
        time_s, lost = method["median_s"], method["driven_s"].count(None)
        return ("never" if time_s is None else f"{time_s:,.0f}") + (
            f" ({lost} gave up)" if lost else ""
        )

    goal = f"within {job.settings.within:g}% of the best" if job.settings.within else "to the best"
    rows = [(name, *(cell(each["methods"][name]) for each in maps)) for name in POPULATIONS]
    return Table(
        f"Simulated seconds of driving to get {goal}: the median of {job.settings.repeats}",
        [("Method", *(each["name"] for each in maps)), *rows],
    )


def _speed_up_table(maps: Sequence[Json], means: Json) -> Table:
    def times(factor: float | None) -> str:
        return f"{factor:.1f}x" if factor else "-"

    def cell(method: Json) -> str:
        theirs = method["papers_speed_up"]
        return times(method["speed_up"]) + (f" ({times(theirs)})" if theirs else "")

    rows = [
        (
            name,
            *(cell(each["methods"][name]) for each in maps),
            times(means[name]),
            times(fmean(each.get(name, 0) for each in PAPER.values())),
        )
        for name in POPULATIONS
        if name != "random"
    ]
    notes = [
        "The paper's grid has 129,600 settings, in ranges that we do not know. A smaller grid, or "
        "one with ties for the best, is easier for random search. --set grid=medium or full is "
        "nearer to the paper's."
    ]
    if any(_published(each["name"]) for each in maps):
        notes.append("In brackets: the paper's, on that map.")
    if others := [each["name"] for each in maps if not _published(each["name"])]:
        notes.append(
            f"Not the paper's maps: {', '.join(others)}. Those are {', '.join(PAPER)} of "
            "f1tenth_racetracks, and are not shipped: give the paths of their YAML files."
        )
    return Table(
        "Times faster than random search",
        [("Method", *(each["name"] for each in maps), "Mean", "The paper's mean"), *rows],
        "\n".join(notes),
    )
