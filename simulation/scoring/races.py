"""The whole field plays together from random grids, for points."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from simulation.scoring.ranking import Criterion, cells, medians, rank, tabulate
from simulation.scoring.stage import Placing, PlannedMatch, Run, describe_format, rounds
from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed


class Races:
    score_label = "Points"
    cell_unit: str | None = "points"

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        who = f"The best {spec.field_size}" if spec.field_size else "All entries"
        return (
            f"{who} race together from random grids: {describe_format(spec, 'race', venue_noun)}. "
            f"Finishers earn {'/'.join(map(str, spec.points))} points, and whoever retires or runs "
            "out of time is classified behind them with none. The score is the sum of each "
            f"{venue_noun}'s median. Ties go to the better mean finishing position, then to the "
            "order of the previous stage."
        )

    def plan(
        self, spec: StageSpec, field: Sequence[int], runs: Sequence[Run], seed: int
    ) -> list[PlannedMatch]:
        played = {(run.venue, run.repeat) for run in runs}
        return [
            PlannedMatch(f"{venue}/{repeat}", venue, repeat, match_seed, _grid(field, match_seed))
            for venue, repeat, match_seed in rounds(spec, seed)
            if (venue, repeat) not in played
        ]

    def score(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        *,
        higher_is_better: bool,
    ) -> list[Placing]:
        def earned(run: Run) -> float:
            in_the_points = _took_the_flag(run) and run.position <= len(spec.points)
            return spec.points[run.position - 1] if in_the_points else 0

        runs = _classified(spec, runs)
        seeding = {competitor: place for place, competitor in enumerate(field)}
        points = tabulate(spec, field, runs, earned)
        positions = tabulate(spec, field, runs, lambda run: run.position)
        seeds = tabulate(spec, field, runs, lambda run: seeding[run.competitor])
        failures = tabulate(spec, field, runs, lambda run: run.failed)
        criteria = [
            Criterion(self.score_label, points, lambda p: medians(p).sum(-1), True),
            Criterion("mean finishing position", positions, lambda p: p.mean((-2, -1)), False),
            Criterion("previous stage", seeds, lambda places: places[..., 0, 0], False),
        ]
        return rank(field, criteria, cells(points, points, failures), seed)


def _grid(field: Sequence[int], seed: int) -> tuple[int, ...]:
    places = sorted(range(len(field)), key=lambda place: derive_seed(seed, "slot", place, bits=64))
    return tuple(field[place] for place in places)


def _took_the_flag(run: Run) -> bool:
    return run.finished and not run.failed


def _classified(spec: StageSpec, runs: Sequence[Run]) -> list[Run]:
    """Finishers first and non-starters last; otherwise in the discipline's order."""
    races = defaultdict(list)
    for run in runs:
        races[run.venue, run.repeat].append(run)
    return [
        replace(run, position=position)
        for race in races.values()
        for position, run in enumerate(
            sorted(race, key=lambda r: (not _took_the_flag(r), r.never_started(spec), r.position)),
            start=1,
        )
    ]
