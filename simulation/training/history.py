"""How a search went, generation by generation."""

import math
from dataclasses import dataclass, field

from simulation.training.curves import Column, Curve
from simulation.training.schedule import Schedule
from simulation.training.trials import UNFINISHED_S, Objective


@dataclass
class History:
    """A value for each generation, in the objective's unit."""

    ticks: list[float] = field(default_factory=list)  # simulated so far
    best: list[float] = field(default_factory=list)
    median: list[float] = field(default_factory=list)
    mean: list[float] = field(default_factory=list)
    validation: list[float] = field(default_factory=list)  # of its best, now and then

    def curve(self, schedule: Schedule, objective: Objective, most_trials: int) -> Curve:
        """`most_trials` went into one fitness."""
        job = schedule.job
        tested = "Its best, on validation venues" if schedule.test_trials else ""
        is_timed = job.rules.get("laps") and not objective.higher_is_better
        return Curve(
            venue=", ".join(venue.name for venue in job.venues),
            x=Column("generation", range(1, len(self.best) + 1), "Generation"),
            columns=(
                Column("best", self.best, "Best"),
                Column("median", self.median, "Median"),
                Column("mean", self.mean),
                Column("validation", self.validation, tested),
                Column("ticks", self.ticks),
            ),
            y_label=objective.label,
            # A fitness is a mean over its trials, and a median may be the mean of two.
            unfinished_from=UNFINISHED_S / (2 * most_trials) if is_timed else math.inf,
        )
