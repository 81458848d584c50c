"""Matches of two, as round robins, knockouts and ladders play them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from simulation.scoring.ranking import venue_ranks
from simulation.scoring.stage import Cell, PlannedMatch, Run

SIDES = 2
WIN, DRAW, LOSS = 1.0, 0.5, 0.0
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


def always_failed(sides: Sequence[Side]) -> bool:
    return bool(sides) and all(side.run.failed for side in sides)
