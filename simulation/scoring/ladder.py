"""A continuous ladder, rated by openskill's Plackett-Luce model."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace

import numpy as np
from openskill.models import PlackettLuce, PlackettLuceRating

from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.duels import (
    SIDES,
    WHO_WINS,
    WIN,
    Side,
    always_failed,
    duels,
    meeting,
    sides_by_competitor,
    tallies,
    wins,
)
from simulation.scoring.placings import Placing
from simulation.scoring.ranking import fixed, rank
from simulation.scoring.runs import Run, next_round, without
from simulation.scoring.stage import MATCH_SEED_BITS, PlannedMatch, Size, StageKind
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format
from simulation.seeds import derive_seed

Z_95 = 1.96
# A version never changes, so its skill does not drift.
_MODEL = PlackettLuce(tau=0.0)


class Ladder(StageKind):
    title = "Ladder"
    summary = (
        "Rated matches between close rivals. As the first stage, it runs while entries are open."
    )
    repeats_label = "Meetings per version and venue"
    score_label = "Rating"
    cell_unit = "% won"
    is_by_rounds = True
    is_continuous = True

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        return (
            f"Each version starts with a rating of {_MODEL.mu:g} and plays at least "
            f"{describe_format(spec, 'meeting', venue_noun)}, against rivals that are rated close "
            "to it or are still uncertain. A meeting is two matches on one seed, with the sides "
            f"swapped. {WHO_WINS} Ratings follow the Plackett-Luce model of openskill. Ties go to "
            "the more certain rating. One that has not played without failing has no rating, "
            "shown as 0, and ranks last."
        )

    def size(self, spec: StageSpec, field_size: int) -> Size:
        """For one version each, all there from the start."""
        pairs = -(-field_size // SIDES) if field_size > 1 else 0
        matches = pairs * SIDES * spec.venue_count * spec.repeats
        return Size(matches, SIDES * matches)

    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        """None means that it rests, until somebody joins."""
        first = next_round(runs)
        played = Counter(each for each, _ in {(run.competitor, run.round) for run in runs})
        later = [change.round for change in attendance.changes if change.round > first]
        for number in [first, *later]:
            if attendance.round_limit is not None and number >= attendance.round_limit:
                break
            present = attendance.present(field, number)
            owed = [each for each in present if played[each] < spec.venue_count * spec.repeats]
            if owed and len(present) > 1:
                own_seed = derive_seed(seed, "round", number, bits=MATCH_SEED_BITS)
                return [
                    match
                    for pair in _pairs(owed, present, runs, own_seed)
                    for match in meeting(pair, number % spec.venue_count, 0, own_seed, number)
                ]
        return []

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
        field, runs = without(disqualified, attendance.present(field), runs)
        ratings, sides = _ratings(duels(runs)), sides_by_competitor(runs)
        rated = {each for each in field if sides[each] and not always_failed(sides[each])}
        means = np.array([ratings[each].mu if each in rated else -np.inf for each in field])
        margins = np.array([Z_95 * ratings[each].sigma if each in rated else 0 for each in field])
        criteria = [
            fixed(self.score_label, means.round(6), higher_is_better=True),
            fixed("the more certain rating", margins.round(6), higher_is_better=False),
        ]
        records = [sides[each] for each in field]
        cells = tallies(records, spec.venue_count, lambda own: 100 * wins(own) / len(own))
        rows = {competitor: row for row, competitor in enumerate(field)}
        lows, highs = means - margins, means + margins

        def with_intervals(placing: Placing) -> Placing:
            """It could be anywhere among those whose intervals overlap its own."""
            row = rows[placing.competitor]
            low, mean, high = np.nan_to_num([lows[row], means[row], highs[row]], neginf=0).round(4)
            return replace(
                placing,
                score=float(mean),
                score_low=float(low),
                score_high=float(high),
                rank_low=1 + int((lows > highs[row]).sum()),
                rank_high=int((highs >= lows[row]).sum()),
            )

        return list(map(with_intervals, rank(field, criteria, cells, seed)))


def _ratings(matches: Sequence[tuple[Run, Run]]) -> dict[int, PlackettLuceRating]:
    """It has a newcomer's for anybody else. A match in which both failed tells nothing."""
    ratings: dict[int, PlackettLuceRating] = defaultdict(_MODEL.rating)
    for first, second in matches:
        if not (first.failed and second.failed):
            outcome = Side(first, second).outcome
            teams = [[ratings[first.competitor]], [ratings[second.competitor]]]
            rated = _MODEL.rate(teams, ranks=[WIN - outcome, outcome])
            [ratings[first.competitor]], [ratings[second.competitor]] = rated
    return ratings


def _pairs(
    owed: Sequence[int], present: Sequence[int], runs: Sequence[Run], seed: int
) -> list[tuple[int, int]]:
    """A rival for each of those who are owed a match, the least certain choosing first."""
    matches = duels(runs)
    ratings = _ratings(matches)
    order = sorted(present, key=lambda each: derive_seed(seed, each, bits=64))
    rows = {competitor: row for row, competitor in enumerate(order)}
    # Rounded, so that the last bits of another machine's `exp` cannot change a choice.
    means = np.array([ratings[each].mu for each in order]).round(3)
    spreads = np.array([ratings[each].sigma for each in order]).round(3)
    meetings = np.zeros((len(order), len(order)))
    for first, second in matches:
        if first.competitor in rows and second.competitor in rows:
            meetings[rows[first.competitor], rows[second.competitor]] += 1 / SIDES
    meetings += meetings.T
    is_owed, is_busy = np.isin(order, owed), np.zeros(len(order), bool)
    pairs = []
    for row in np.argsort(-spreads, kind="stable"):
        if is_owed[row] and not is_busy[row]:
            # The gap in ratings counts for less where they are uncertain, and a rematch for more.
            distance = abs(means - means[row]) / (spreads + spreads[row]) + meetings[row]
            is_self = np.arange(len(order)) == row
            rival = np.lexsort((distance, ~is_owed, is_busy, is_self))[0]
            is_busy[[row, rival]] = True
            pairs.append((order[row], order[rival]))
    return pairs
