"""The one ranking function, with its bootstrap.

Arrays of runs are competitors x venues x repeats. Each formula here also takes a batch of them,
with any leading axes, so the table and its resamples go through the same code.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulation.scoring.placings import Cell, Figure, Placing
from simulation.scoring.runs import Run
from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed

Floats = NDArray[np.float64]
Draws = NDArray[np.int64]  # resamples x venues x repeats: which repeat takes each place
Value = Callable[[Run], float]
Combine = Callable[[list[float]], float]
_Number = TypeVar("_Number", np.int64, np.float64)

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
    of_medians: bool = False  # `total` takes the runs' medians, which are far quicker to resample

    def values(self) -> Floats:
        return self.total(medians(self.runs) if self.of_medians else self.runs)

    def key(self) -> Floats:
        """Lower is better."""
        return self._keys(self.values())

    def resampled_keys(self, draws: Draws) -> Floats:
        """Resamples x competitors."""
        _, venues, repeats = self.runs.shape

        def drawn(batch: Draws) -> Floats:
            if self.of_medians:
                return resampled_medians(self.runs, batch)
            # The remainders leave a `fixed` criterion its one value.
            each_venue = np.arange(batch.shape[1])[:, None]
            return self.runs[:, each_venue % venues, batch % repeats].swapaxes(0, 1)

        size = self.runs.size // (repeats if self.of_medians else 1)
        return self._keys(np.concatenate([self.total(drawn(b)) for b in _batches(draws, size)]))

    def _keys(self, values: Floats) -> Floats:
        # Rounding keeps the order of a sum from breaking a true tie.
        return -values.round(9) if self.higher_is_better else values.round(9)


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


def resampled_medians(runs: Floats, draws: Draws) -> Floats:
    """Resamples x competitors x venues. No resample is sorted: its middle is found by going up a
    competitor's runs, and adding up how often each was drawn."""
    competitors, venues, repeats = runs.shape
    counter, each_venue = np.min_scalar_type(repeats), np.arange(venues)
    times_drawn = np.zeros((venues, repeats, len(draws)), counter)
    np.add.at(times_drawn, (each_venue[:, None], draws, np.arange(len(draws))[:, None, None]), 1)
    passed, below_lower, below_upper = np.zeros((3, competitors, venues, len(draws)), counter)
    for run in np.moveaxis(runs.argsort(), -1, 0):
        passed += times_drawn[each_venue, run]
        below_lower += passed <= (repeats - 1) // 2
        below_upper += passed <= repeats // 2
    ordered = np.sort(runs)
    lower, upper = (np.take_along_axis(ordered, at, -1) for at in (below_lower, below_upper))
    return np.ascontiguousarray(np.moveaxis((lower + upper) / 2, -1, 0))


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
    scores = criteria[0].values()
    criteria, scoring = ([hurdle, *criteria], 1) if hurdle else (criteria, 0)
    keys = np.array([criterion.key() for criterion in criteria])
    ranks, _ = _places(list(keys))
    resampled_ranks, resampled_scores = _bootstrap(criteria, scoring, seed)
    rank_low, rank_high = _interval(resampled_ranks, ranks)
    score_low, score_high = _interval(resampled_scores, scores)
    order, tie_breaks = ranks.argsort(kind="stable"), _tie_breaks(criteria, scoring, keys)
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
            tie_break=tie_breaks[row],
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
    back = np.empty_like(order)
    np.put_along_axis(back, order, places - 1, axis=-1)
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
    keys = np.stack([criterion.resampled_keys(draws) for criterion in criteria], axis=1)
    ranks = [_places(list(batch.swapaxes(0, 1)))[0] for batch in _batches(keys, keys[0].size)]
    scores = keys[:, scoring]
    return np.concatenate(ranks), -scores if criteria[scoring].higher_is_better else scores


def _batches(resamples: NDArray[_Number], values_each: int) -> list[NDArray[_Number]]:
    count = -(-len(resamples) * values_each // BATCH_VALUES)
    return np.array_split(resamples, min(len(resamples), count))


def _interval(resampled: NDArray[np.number], actual: NDArray[np.number]) -> tuple[Floats, Floats]:
    low, high = np.quantile(resampled, INTERVAL, axis=0, method="inverted_cdf")
    return np.minimum(low, actual), np.maximum(high, actual)


def _tie_breaks(criteria: Sequence[Criterion], scoring: int, keys: Floats) -> list[str]:
    """For each row, the last criterion that was needed to tell it from all the others."""
    labels = np.full(keys.shape[1], UNBROKEN_TIE, object)
    for depth in reversed(range(scoring, len(criteria))):
        first, last = _places(list(keys[: depth + 1]))
        labels[first == last] = criteria[depth].label if depth > scoring else ""
    return list(labels)
