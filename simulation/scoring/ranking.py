"""The one ranking function, with its bootstrap.

Arrays of runs are competitors x venues x repeats. Each formula here also takes a batch of them,
with any leading axes, so the table and its resamples go through the same code.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulation.scoring.placings import Cell, Figure, Placing
from simulation.scoring.runs import Run
from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed

Floats = NDArray[np.float64]
Value = Callable[[Run], float]
Combine = Callable[[list[float]], float]

RESAMPLES = 1000
BATCH_VALUES = 250_000  # bounds the memory of the resamples in hand
INTERVAL = (0.025, 0.975)
UNBROKEN_TIE = "tied"


@dataclass(frozen=True)
class Criterion:
    """One step of the order. The first is the score, and the rest break its ties."""

    label: str
    runs: Floats
    total: Callable[[Floats], Floats]  # from the runs to one value per competitor
    higher_is_better: bool

    def key(self, runs: Floats) -> Floats:
        """Lower is better. Rounding keeps the order of a sum from breaking a true tie."""
        total = self.total(runs).round(9)
        return -total if self.higher_is_better else total


def fixed(label: str, values: ArrayLike, *, higher_is_better: bool) -> Criterion:
    """A criterion with one value per competitor, which no resample changes."""
    runs = np.asarray(values, float).reshape(-1, 1, 1)
    return Criterion(label, runs, lambda same: same[..., 0, 0], higher_is_better)


def summed(label: str, runs: Floats) -> Criterion:
    """The more in all, the better."""
    return Criterion(label, runs, lambda each: each.sum((-2, -1)), True)


def tabulator(
    spec: StageSpec, field: Sequence[int], runs: Sequence[Run], *, so_far: bool
) -> Callable[[Value, Combine, float], Floats]:
    """Gives `table(value, combine, absent)`, which makes the array of each run's `value`.

    `so_far`, it has only the venues that have been played, with one repeat. That `combine`s a
    competitor's runs there as its criterion will, or is `absent` if there are none.
    """

    def whole(value: Value, combine: Combine, absent: float) -> Floats:
        rows = {competitor: row for row, competitor in enumerate(field)}
        table = np.full((len(field), spec.venue_count, spec.repeats), np.nan)
        for run in runs:
            table[rows[run.competitor], run.venue, run.repeat] = value(run)
        if np.isnan(table).any():
            raise ValueError("A stage cannot be scored while runs are missing.")
        return table

    def part(value: Value, combine: Combine, absent: float) -> Floats:
        values = defaultdict(list)
        for run in runs:
            values[run.competitor, run.venue].append(value(run))
        venues = sorted({run.venue for run in runs})
        table = [combine(values[each, venue] or [absent]) for each in field for venue in venues]
        return np.array(table, float).reshape(len(field), len(venues), 1)

    return part if so_far else whole


def medians(runs: Floats) -> Floats:
    # Several times faster than np.median on many short rows.
    ordered, count = np.sort(runs), runs.shape[-1]
    return (ordered[..., (count - 1) // 2] + ordered[..., count // 2]) / 2


def venue_ranks(*merits: Floats) -> Floats:
    """Ranks on each venue, the highest merit first; each later merit breaks the ties that are
    left. Equals share the mean of their places."""
    best, worst = _places([-merit.swapaxes(-1, -2) for merit in merits])
    return ((best + worst) / 2).swapaxes(-1, -2)


def cells(shown: Floats, merits: Floats, failures: Floats) -> list[tuple[Cell, ...]]:
    """`merits` is `shown`, or its negation where lower is better, with -inf for a void run."""
    merit = medians(merits)
    ranks = venue_ranks(merit)
    by_merit = np.take_along_axis(shown, merits.argsort(), axis=-1)
    count = shown.shape[-1]
    middle = (by_merit[..., (count - 1) // 2] + by_merit[..., count // 2]) / 2
    lows, highs, failed = shown.min(axis=-1), shown.max(axis=-1), failures.sum(axis=-1)
    return [
        tuple(
            Cell(
                score=float(middle[row, venue]) if np.isfinite(merit[row, venue]) else None,
                low=float(lows[row, venue]),
                high=float(highs[row, venue]),
                rank=float(ranks[row, venue]),
                runs=count,
                failures=int(failed[row, venue]),
            )
            for venue in range(shown.shape[1])
        )
        for row in range(len(shown))
    ]


def rank(
    field: Sequence[int],
    criteria: Sequence[Criterion],
    cells: Sequence[tuple[Cell, ...]],
    seed: int,
    *,
    hurdle: Criterion | None = None,
    figures: Sequence[tuple[Figure, ...]] = (),
) -> list[Placing]:
    """Best first. Competitors that no criterion separates share a rank, in `field` order.
    A `hurdle` counts before the score does."""
    if not field:
        return []
    scores = criteria[0].total(criteria[0].runs)
    criteria, scoring = ([hurdle, *criteria], 1) if hurdle else (criteria, 0)
    keys = np.array([criterion.key(criterion.runs) for criterion in criteria])
    ranks, _ = _places(list(keys))
    resampled_ranks, resampled_scores = _bootstrap(criteria, scoring, seed)
    rank_low, rank_high = _interval(resampled_ranks, ranks)
    score_low, score_high = _interval(resampled_scores, scores)
    order = ranks.argsort(kind="stable")
    return [
        Placing(
            competitor=field[row],
            rank=int(ranks[row]),
            rank_low=int(rank_low[row]),
            rank_high=int(rank_high[row]),
            score=float(scores[row]),
            score_low=float(score_low[row]),
            score_high=float(score_high[row]),
            cells=cells[row],
            tie_break=_tie_break(criteria, scoring, keys, row),
            figures=figures[row] if figures else (),
        )
        for row in order
    ]


def _places(keys: list[Floats]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first and last place, from 1, of each value's group of equals along the last axis."""
    order = np.lexsort(keys[::-1])
    count = order.shape[-1]
    starts = np.zeros(order.shape, bool)
    starts[..., :1] = True
    for key in keys:
        ordered = np.take_along_axis(key, order, axis=-1)
        starts[..., 1:] |= ordered[..., 1:] != ordered[..., :-1]
    ends = np.roll(starts, -1, axis=-1)
    places = np.arange(1, count + 1)
    first = np.maximum.accumulate(np.where(starts, places, 0), axis=-1)
    last = np.minimum.accumulate(np.where(ends, places, count)[..., ::-1], axis=-1)[..., ::-1]
    back = order.argsort()
    return np.take_along_axis(first, back, axis=-1), np.take_along_axis(last, back, axis=-1)


def _bootstrap(
    criteria: Sequence[Criterion], scoring: int, seed: int
) -> tuple[NDArray[np.intp], Floats]:
    """Draws each venue's repeats again with replacement. Everybody had the same seeds, so
    everybody gets the same draw. `scoring` is the criterion that gives the score."""
    _, venues, repeats = criteria[0].runs.shape
    generator = np.random.default_rng(derive_seed(seed, "bootstrap"))
    resamples = RESAMPLES if repeats > 1 else 1
    draws = generator.integers(repeats, size=(resamples, venues, repeats))
    batches = min(resamples, -(-resamples * criteria[0].runs.size // BATCH_VALUES))
    each_venue = np.arange(venues)[:, None]
    ranks, scores = [], []
    for batch in np.array_split(draws, batches):
        # The remainders leave a `fixed` criterion its one value.
        drawn = (c.runs[:, each_venue % c.runs.shape[1], batch % c.runs.shape[2]] for c in criteria)
        keys = [c.key(runs.swapaxes(0, 1)) for c, runs in zip(criteria, drawn, strict=True)]
        ranks.append(_places(keys)[0])
        scores.append(-keys[scoring] if criteria[scoring].higher_is_better else keys[scoring])
    return np.concatenate(ranks), np.concatenate(scores)


def _interval(resampled: NDArray[np.number], actual: NDArray[np.number]) -> tuple[Floats, Floats]:
    low, high = np.quantile(resampled, INTERVAL, axis=0, method="inverted_cdf")
    return np.minimum(low, actual), np.maximum(high, actual)


def _tie_break(criteria: Sequence[Criterion], scoring: int, keys: Floats, row: int) -> str:
    """The last criterion that was needed to tell this row from all the others."""
    equals = np.logical_and.accumulate(keys == keys[:, [row]]).sum(axis=1)
    if equals[scoring] == 1:
        return ""
    return criteria[int(equals.argmin())].label if equals[-1] == 1 else UNBROKEN_TIE
