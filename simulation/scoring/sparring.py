"""Everybody plays the same samples on the same seeds: practice for a game of two."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from statistics import fmean

from simulation.discipline import Discipline
from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.duels import SIDES, Side, check_match_points, tallies
from simulation.scoring.league import (
    FORFEITS,
    League,
    goal_difference,
    league_figures,
    points_then_goals,
)
from simulation.scoring.placings import Placing
from simulation.scoring.ranking import rank
from simulation.scoring.runs import GOAL_DIFFERENCE, Run, Yardstick, without
from simulation.scoring.stage import BadSetting, PlannedMatch, Size, StageKind, fixtures
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format


class Sparring(StageKind):
    title = "Against the samples"
    summary = "Everybody plays the same samples, on the same seeds, for points and goal difference."
    repeats_label = "Matches per opponent and venue"
    score_label = League.score_label
    settings = ("opponents", "match_points")
    needs_goals = True
    can_practise = True

    def yardstick(self, spec: StageSpec, discipline: Discipline) -> Yardstick:
        return Yardstick("goal difference", "net goals", True, GOAL_DIFFERENCE)

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        win, draw, loss = spec.match_points
        return (
            f"Every entry plays the same samples ({', '.join(spec.opponents)}) on the same seeds. "
            f"Against each, it has {describe_format(spec, 'match', venue_noun)}. A win earns "
            f"{win}, a draw {draw}, a loss {loss} and a failure nothing. {FORFEITS} Ties go to "
            "fewer failed runs, then to goal difference, then to goals scored."
        )

    def size(self, spec: StageSpec, field_size: int) -> Size:
        matches = field_size * spec.venue_count * spec.repeats * len(spec.opponents)
        return Size(matches, SIDES * matches)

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
        # Each opponent counts as a repeat, with a seed of its own.
        opponents = spec.opponents * spec.repeats
        return [
            PlannedMatch(
                f"{competitor}/{venue}/{repeat}",
                venue,
                repeat,
                own_seed,
                (competitor,),
                opponent=opponents[repeat],
            )
            for venue, repeat, own_seed in fixtures(replace(spec, repeats=len(opponents)), seed)
            for competitor in field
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
        field, runs = without(disqualified, field, runs)
        sides = defaultdict(list)
        for run in runs:
            sides[run.competitor].append(_side(run))
        records = [sides[competitor] for competitor in field]
        criteria = points_then_goals(spec, records, len(spec.opponents))
        cells = tallies(records, spec.venue_count, lambda each: fmean(map(goal_difference, each)))
        return rank(field, criteria, cells, seed, figures=list(map(league_figures, records)))

    def _check_settings(self, spec: StageSpec, discipline: Discipline) -> None:
        check_match_points(spec.match_points)
        samples = discipline.sample_names()
        if not 0 < len(spec.opponents) == len(set(samples).intersection(spec.opponents)):
            raise BadSetting(f"Choose one or more of: {', '.join(samples)}.", "opponents")


def seat_names(entrants: Sequence[str], opponent: str) -> tuple[str, ...]:
    """Those of a match's seats. A sample may be an entrant too, and meet itself."""
    return (*entrants, f"{opponent} (sparring)") if opponent else tuple(entrants)


def _side(run: Run) -> Side:
    """The sample has no run of its own, so the goals alone decide."""
    lead = run.goal_difference or 0
    sample = replace(run, score=run.score - lead, position=1 + (lead > 0), failed=False)
    return Side(replace(run, position=1 + (lead < 0)), sample)
