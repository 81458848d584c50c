"""The field races for points: all together, or in heats if it outgrows the grid."""

from collections import defaultdict
from collections.abc import Sequence, Set
from statistics import fmean, median

import numpy as np

from simulation.discipline import Discipline
from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.heats import HeatDraw, heat_count
from simulation.scoring.placings import Placing
from simulation.scoring.ranking import Criterion, cells, fixed, rank, tabulator
from simulation.scoring.runs import Run, without
from simulation.scoring.stage import (
    BadSetting,
    PlannedMatch,
    Size,
    StageKind,
    check_points,
    fixtures,
)
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format
from simulation.seeds import derive_seed


class Races(StageKind):
    title = "Races"
    summary = "The field races for points, in balanced heats if it outgrows the grid."
    repeats_label = "Races per venue"
    score_label = "Points"
    cell_unit = "points"
    settings = ("points", "grid_size")
    is_race = True

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        who = f"The best {spec.field_size}" if spec.field_size else "All entries"
        heats = (
            f" A field of more than {spec.grid_size} races in heats, whose opponents and grid "
            "slots rotate; places in a smaller heat are stretched over those of a larger one."
        )
        fits = spec.field_size and spec.field_size + len(spec.guests) <= spec.grid_size
        return (
            f"{who} race together from random grids: {describe_format(spec, 'race', venue_noun)}. "
            f"Finishers earn {'/'.join(map(str, spec.points))} points, and whoever retires or runs "
            "out of time is classified behind them with none. The score is the sum of each "
            f"{venue_noun}'s median. Ties go to the better mean finishing position, then to the "
            f"order of the previous stage.{'' if fits else heats}"
        )

    def size(self, spec: StageSpec, field_size: int) -> Size:
        races = spec.venue_count * spec.repeats
        return Size(races * heat_count(field_size, spec.grid_size), races * field_size)

    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        if runs:
            return []
        if len(field) <= spec.grid_size:
            return [
                PlannedMatch(f"{venue}/{repeat}", venue, repeat, own_seed, _grid(field, own_seed))
                for venue, repeat, own_seed in fixtures(spec, seed)
            ]
        draw = HeatDraw(field, spec.grid_size)
        return [
            PlannedMatch(f"{venue}/{repeat}/{number}", venue, repeat, own_seed, heat)
            for venue, repeat, own_seed in fixtures(spec, seed)
            for number, heat in enumerate(draw.next(own_seed))
        ]

    def score(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        *,
        higher_is_better: bool,
        attendance: Attendance = UNCHANGED,
        disqualified: Set[int] = frozenset(),
        so_far: bool = False,
    ) -> list[Placing]:
        # The smaller heats come first, and must not earn other points until a larger one has run.
        largest = -(-len(field) // heat_count(len(field), spec.grid_size)) if so_far else 0
        field, runs = without(disqualified, field, runs)
        places = _classified(spec, runs, min(largest, len(field)))
        level = _level_with(runs) if not self.is_race else {run: [run] for run in runs}
        # Between two whole places, a stretched place earns its share of each one's points.
        scale = [*spec.points, 0]

        def earned(run: Run) -> float:
            points = np.interp([places[each] - 1 for each in level[run]], range(len(scale)), scale)
            return fmean(points) if run.took_the_flag else 0

        table = tabulator(spec, field, runs, so_far=so_far)
        points = table(earned, median, 0)
        positions = table(lambda run: fmean(map(places.__getitem__, level[run])), fmean, len(field))
        failures = table(lambda run: run.failed, sum, 0)
        criteria = [
            Criterion(self.score_label, points, lambda p: p.sum(-1), True, of_medians=True),
            Criterion("mean finishing position", positions, lambda p: p.mean((-2, -1)), False),
            fixed("previous stage", range(len(field)), higher_is_better=False),
        ]
        return rank(field, criteria, cells(points, points, failures), seed)

    def _check_settings(self, spec: StageSpec, discipline: Discipline) -> None:
        if not 2 <= spec.grid_size <= discipline.max_seats:
            raise BadSetting(f"A grid holds from 2 to {discipline.max_seats}.", "grid_size")
        check_points(spec.points, "points")


class Melee(Races):
    """Races where there is no race: a match of many can end level."""

    title = "All against all"
    summary = "The field plays together for points, in balanced groups if it is too large."
    repeats_label = "Matches per venue"
    is_race = False

    def why_unfit(self, task: Discipline) -> str:
        return f"{task.title} is a game of two." if task.counts_goals else super().why_unfit(task)

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        who = f"The best {spec.field_size}" if spec.field_size else "All entries"
        return (
            f"{who} play together, up to {spec.grid_size} at a time: "
            f"{describe_format(spec, 'match', venue_noun)}. Places earn "
            f"{'/'.join(map(str, spec.points))} points. Those who end level share their places and "
            "points, and a controller that fails is last with none. The score is the sum of each "
            f"{venue_noun}'s median. Ties go to the better mean place, then to the order of the "
            "previous stage."
        )


def _grid(field: Sequence[int], seed: int) -> tuple[int, ...]:
    places = sorted(range(len(field)), key=lambda place: derive_seed(seed, "slot", place, bits=64))
    return tuple(field[place] for place in places)


def _classified(spec: StageSpec, runs: Sequence[Run], largest: int) -> dict[Run, float]:
    """Each run's place: finishers first and non-starters last, otherwise in the discipline's order.

    A smaller heat's places are stretched, so that its first and last equal the largest heat's.
    """
    races = defaultdict(list)
    for run in runs:
        races[run.venue, run.repeat, run.match].append(run)
    largest = max([largest, *map(len, races.values())])
    places = {}
    for race in races.values():
        race.sort(
            key=lambda r: (not r.took_the_flag, r.never_started(spec), r.position, r.competitor)
        )
        for ahead, run in enumerate(race):
            rivals = len(race) - 1
            places[run] = 1 + ahead * (largest - 1) / rivals if rivals else (1 + largest) / 2
    return places


def _level_with(runs: Sequence[Run]) -> dict[Run, list[Run]]:
    """For each run, those of its match that ended as it did, itself included."""
    groups = defaultdict(list)
    for run in runs:
        groups[run.venue, run.repeat, run.match, run.took_the_flag, run.position].append(run)
    return {run: group for group in groups.values() for run in group}
