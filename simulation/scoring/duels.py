"""Matches of two, as round robins, knockouts and ladders play them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from simulation.scoring.placings import Cell
from simulation.scoring.ranking import Criterion, Floats, fixed, venue_ranks
from simulation.scoring.runs import Run
from simulation.scoring.stage import BadSetting, PlannedMatch, check_points
from simulation.scoring.template import StageSpec

SIDES = 2
WIN, DRAW, LOSS = 1.0, 0.5, 0.0
FORFEIT_GOALS = 3
WHO_WINS = (
    "One that finishes beats one that does not, and a controller that fails loses, even if its "
    "rival fails too."
)


@dataclass(frozen=True)
class Side:
    """A match as one of its two saw it."""

    run: Run
    rival: Run

    @property
    def outcome(self) -> float:
        run, rival = self.run, self.rival
        if run.failed or rival.failed:
            return LOSS if run.failed else WIN
        if run.finished != rival.finished:
            return WIN if run.finished else LOSS
        if run.position == rival.position or (not run.finished and run.score == rival.score):
            return DRAW
        return WIN if run.position < rival.position else LOSS

    @property
    def goals(self) -> tuple[int, int]:
        """For and against."""
        return scoreline((self.run.score, self.rival.score), (self.run.failed, self.rival.failed))


def scoreline(goals: Sequence[float], failed: Sequence[bool]) -> tuple[int, int]:
    """As one side's record has it, with its own first. A side that fails loses its goals, and
    concedes at least those of a forfeit."""
    own, other = map(int, goals)
    if failed[0]:
        return 0, max(other, FORFEIT_GOALS)
    return (max(own, FORFEIT_GOALS), 0) if failed[1] else (own, other)


def meeting(
    pair: tuple[int, int], venue: int, repeat: int, seed: int, round: int = 0
) -> list[PlannedMatch]:
    """Two matches on one seed, with the sides swapped. Each side counts as a repeat."""
    return [
        PlannedMatch(
            f"{round}/{first}-{second}/{venue}/{repeat}",
            venue,
            SIDES * repeat + side,
            seed,
            (first, second),
            round,
        )
        for side, (first, second) in enumerate([pair, pair[::-1]])
    ]


def duels(runs: Iterable[Run]) -> list[tuple[Run, Run]]:
    """In an order that does not depend on when they were played. One that lacks a run is void."""
    matches = defaultdict(list)
    for run in sorted(runs, key=lambda r: (r.round, r.competitor, r.venue, r.repeat)):
        matches[run.match].append(run)
    pairs = [(match[0], match[1]) for match in matches.values() if len(match) == SIDES]
    return sorted(pairs, key=lambda p: (p[0].round, p[0].competitor, p[1].competitor))


def sides_by_competitor(runs: Iterable[Run]) -> dict[int, list[Side]]:
    """It has an empty list for anybody else."""
    sides = defaultdict(list)
    for first, second in duels(runs):
        sides[first.competitor].append(Side(first, second))
        sides[second.competitor].append(Side(second, first))
    return sides


def tallies(
    records: Sequence[Sequence[Side]], venue_count: int, total: Callable[[list[Side]], float]
) -> list[tuple[Cell, ...]]:
    """Each competitor's cells, from its `total` of the matches on each venue."""
    played = [
        [[side for side in record if side.run.venue == venue] for venue in range(venue_count)]
        for record in records
    ]
    totals = np.array([[total(sides) if sides else -np.inf for sides in row] for row in played])
    ranks = venue_ranks(totals.reshape(len(records), venue_count))
    return [
        tuple(
            Cell(
                score=float(totals[row, venue]) if sides else None,
                low=float(totals[row, venue]) if sides else 0.0,
                high=float(totals[row, venue]) if sides else 0.0,
                rank=float(ranks[row, venue]),
                runs=len(sides),
                failures=sum(side.run.failed for side in sides),
            )
            for venue, sides in enumerate(venues)
        )
        for row, venues in enumerate(played)
    ]


def wins(sides: Iterable[Side]) -> float:
    """A draw is half of one."""
    return sum(side.outcome for side in sides)


def points_from(sides: Iterable[Side], match_points: Sequence[int]) -> float:
    """A failure earns none, even where a loss does."""
    worth = dict(zip((WIN, DRAW, LOSS), match_points, strict=True))
    return sum(worth[side.outcome] for side in sides if not side.run.failed)


def check_match_points(match_points: Sequence[int]) -> None:
    if len(match_points) != 3:
        raise BadSetting("Give three numbers: for a win, a draw and a loss.", "match_points")
    check_points(match_points, "match_points")
    if match_points[0] == match_points[-1]:
        raise BadSetting("A win must earn more than a loss.", "match_points")


def by_fixture(
    spec: StageSpec, records: Sequence[Sequence[Side]], value: Callable[[Side], float], span: int
) -> Floats:
    """Each record's sum on each venue and repeat. One repeat of the stage spans so many matches."""
    table = np.zeros((len(records), spec.venue_count, spec.repeats))
    for row, record in enumerate(records):
        for side in record:
            table[row, side.run.venue, side.run.repeat // span] += value(side)
    return table


def among_level(records: Sequence[Sequence[Side]], merits: Sequence[object]) -> list[list[Side]]:
    """Of each record, the matches against those with the same merit."""
    pairs = zip(records, merits, strict=True)
    merit = {record[0].run.competitor: own for record, own in pairs if record}
    return [
        [side for side in record if merit[side.rival.competitor] == merit[side.run.competitor]]
        for record in records
    ]


def fewer_failures(records: Sequence[Sequence[Side]]) -> Criterion:
    failed = [sum(side.run.failed for side in record) for record in records]
    return fixed("failed runs", failed, higher_is_better=False)


def always_failed(sides: Sequence[Side]) -> bool:
    return bool(sides) and all(side.run.failed for side in sides)
