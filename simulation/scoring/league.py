"""A round robin with the table of a football league."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from simulation.scoring.duels import (
    DRAW,
    FORFEIT_GOALS,
    LOSS,
    SIDES,
    WIN,
    Side,
    among_level,
    by_fixture,
    fewer_failures,
    points_from,
)
from simulation.scoring.placings import Figure
from simulation.scoring.ranking import Criterion, fixed, summed
from simulation.scoring.round_robin import RoundRobin
from simulation.scoring.template import StageSpec

FORFEITS = (
    f"A controller that fails forfeits the match 0-{FORFEIT_GOALS}, or by all the goals "
    "that it had conceded if those are more."
)


class League(RoundRobin):
    title = "League"
    summary = "Every pair meets, from both sides, for points and goal difference."
    needs_goals = True
    _match_rule = FORFEITS
    _tie_rule = (
        "Ties go to fewer failed runs, then to goal difference, then to goals scored, then to the "
        "points and the goal difference from the matches among those still level."
    )

    def _criteria(self, spec: StageSpec, records: Sequence[Sequence[Side]]) -> list[Criterion]:
        criteria = points_then_goals(spec, records, SIDES)
        totals = np.transpose([each.key() for each in criteria])
        level = among_level(records, totals.tolist())
        points = [points_from(record, spec.match_points) for record in level]
        differences = [sum(map(goal_difference, record)) for record in level]
        return [
            *criteria,
            fixed("head-to-head points", points, higher_is_better=True),
            fixed("head-to-head goal difference", differences, higher_is_better=True),
        ]

    def _figures(self, record: Sequence[Side]) -> tuple[Figure, ...]:
        return league_figures(record)


def goal_difference(side: Side) -> int:
    scored, conceded = side.goals
    return scored - conceded


def points_then_goals(
    spec: StageSpec, records: Sequence[Sequence[Side]], span: int
) -> list[Criterion]:
    values = {
        League.score_label: lambda side: points_from([side], spec.match_points),
        "goal difference": goal_difference,
        "goals scored": lambda side: side.goals[0],
    }
    points, *goals = (
        summed(label, by_fixture(spec, records, each, span)) for label, each in values.items()
    )
    # Before the goals, or crashing on purpose would spare a team a heavy defeat.
    return [points, fewer_failures(records), *goals]


def league_figures(record: Sequence[Side]) -> tuple[Figure, ...]:
    outcomes = Counter(side.outcome for side in record)
    scored, conceded = (sum(side.goals[index] for side in record) for index in range(SIDES))
    return (
        Figure("Played", len(record), "P"),
        Figure("Won", outcomes[WIN], "W"),
        Figure("Drawn", outcomes[DRAW], "D"),
        Figure("Lost", outcomes[LOSS], "L"),
        Figure("Goals for", scored, "GF"),
        Figure("Goals against", conceded, "GA"),
        Figure("Goal difference", scored - conceded, "GD"),
    )
