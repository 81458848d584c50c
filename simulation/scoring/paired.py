"""The mean difference between runs on the same seeds, with its 95% interval.

The interval is Student's. Practice has only a few repeats, and a bootstrap of so few is too narrow.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance

import numpy as np

COVERAGE = 0.95


@dataclass(frozen=True)
class Difference:
    mean: float
    margin: float | None  # either side of the mean; None where a venue has a single pair

    @property
    def direction(self) -> str:
        return "higher" if self.mean > 0 else "lower"

    @property
    def is_clear(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin


def mean_difference(venues: Sequence[Sequence[float]]) -> Difference:
    """From each venue's paired differences. Venues weigh the same, and only seeds are chance."""
    mean = fmean(map(fmean, venues))
    if min(map(len, venues)) < 2:
        return Difference(mean, None)
    variances = [variance(venue) / len(venue) for venue in venues]
    total = sum(variances)
    if not total:
        return Difference(mean, 0.0)
    # Welch and Satterthwaite's degrees of freedom, since venues differ in their spread.
    shares = zip(variances, venues, strict=True)
    freedom = 1 / sum((each / total) ** 2 / (len(venue) - 1) for each, venue in shares)
    return Difference(mean, _critical_t(freedom) * math.sqrt(total) / len(venues))


def _critical_t(freedom: float) -> float:
    """With t = sqrt(freedom) * tan(angle), the density is a power of the angle's cosine.
    SciPy has this quantile, but loading it would add 27 MB to every web process."""
    edges = np.linspace(0, math.pi / 2, 4001)
    mass = (np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1)).cumsum()
    return math.sqrt(freedom) * math.tan(np.interp(COVERAGE * mass[-1], mass, edges[1:]))
