"""A bracket, seeded or drawn, played round by round."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from statistics import fmean

from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.duels import (
    DRAW,
    SIDES,
    WHO_WINS,
    WIN,
    Side,
    always_failed,
    meeting,
    sides_by_competitor,
    tallies,
    wins,
)
from simulation.scoring.placings import Placing
from simulation.scoring.ranking import fixed, rank
from simulation.scoring.runs import Run
from simulation.scoring.stage import PlannedMatch, Size, StageKind, fixtures
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format
from simulation.seeds import derive_seed


@dataclass(frozen=True)
class Tie:
    """Two places in a bracket, and what came of them."""

    competitors: tuple[int | None, int | None]  # None where nobody has that place
    is_decided: bool
    winner: int | None = None  # None too if neither went on
    wins: tuple[float, ...] = ()  # of each, if it was played
    decider: str = ""  # what decided it, if the wins did not
    goals: tuple[tuple[int, ...], ...] = ()  # of each, match by match, where the score is goals


class Knockout(StageKind):
    title = "Knockout"
    summary = "A seeded or drawn bracket: the winner of each tie goes on."
    repeats_label = "Meetings per tie and venue"
    score_label = "Rounds won"
    cell_unit = "wins"
    settings = ("drawn", "single_leg")
    is_by_rounds = True
    has_bracket = True

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        who = f"The best {spec.field_size}" if spec.field_size else "All entries"
        seeding = "by the previous stage or else by the order of upload"
        order = (
            f"drawn by lot, byes included. Seeds only break ties, and go {seeding}"
            if spec.drawn
            else f"seeded {seeding}. The top seeds get any byes"
        )
        tie = (
            describe_format(spec, "match", venue_noun)
            if spec.single_leg
            else f"{describe_format(spec, 'meeting', venue_noun)}, and a meeting is two matches on "
            "one seed, with the sides swapped"
        )
        time = "then the lower total time if both finished every race, " * spec.timed
        return (
            f"{who} play a bracket, {order}. A tie is {tie}. {WHO_WINS} More wins take the tie, "
            f"then fewer failed runs, {time}then the greater winning margin, then the better "
            "seed. One that fails in every match of a tie never goes on. Those who went "
            "out in the same round are ordered by their share of failed runs, then by seed."
        )

    def size(self, spec: StageSpec, field_size: int) -> Size:
        matches = max(field_size - 1, 0) * _matches_per_tie(spec)
        return Size(matches, SIDES * matches)

    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        rounds = bracket(field, runs, attendance, lot(spec, seed))
        number = len(rounds) - 1
        return [
            match
            for venue, repeat, own_seed in fixtures(spec, derive_seed(seed, number, bits=128))
            for first, second in (tie.competitors for tie in rounds[-1] if not tie.is_decided)
            if first is not None and second is not None
            for match in _legs(spec, meeting((first, second), venue, repeat, own_seed, number))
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
        if so_far:
            runs = _of_whole_ties(spec, runs)
        # The ties of the disqualified were played and decided the bracket, so they still count.
        played = bracket(field, runs, attendance, lot(spec, seed))
        won = Counter(tie.winner for ties in played for tie in ties)
        sides = sides_by_competitor(runs)
        ranked = [competitor for competitor in field if competitor not in disqualified]
        records = [sides[competitor] for competitor in ranked]
        # A bye is worth nothing to one that then only fails.
        rounds = [0 if always_failed(sides[each]) else won[each] for each in ranked]
        failed = [fmean([side.run.failed for side in record] or [0]) for record in records]
        criteria = [
            fixed(self.score_label, rounds, higher_is_better=True),
            fixed("share of failed runs", failed, higher_is_better=False),
            fixed("seed", range(len(ranked)), higher_is_better=False),
        ]
        return rank(ranked, criteria, tallies(records, spec.venue_count, wins), seed)


def lot(spec: StageSpec, seed: int) -> int | None:
    """The seed that a stage's bracket is drawn from, if it is drawn."""
    return derive_seed(seed, "lot", bits=128) if spec.drawn else None


def bracket(
    field: Sequence[int], runs: Sequence[Run], attendance: Attendance, lot: int | None = None
) -> list[list[Tie]]:
    """The ties of each round, as far as the first that is still to be played.

    `runs` are those of whole ties.
    """
    seeding = {competitor: place for place, competitor in enumerate(field)}
    sides = sides_by_competitor(runs)

    def tie(first: int | None, second: int | None, number: int, present: set[int]) -> Tie:
        pair = [each for each in (first, second) if each is not None]
        playing = [each for each in pair if each in present]
        if len(playing) < SIDES:
            decider = "bye" if playing == pair else "walkover"
            return Tie((first, second), True, next(iter(playing), None), decider=decider)
        records = [[side for side in sides[each] if side.run.round == number] for each in pair]
        if not records[0]:
            return Tie((first, second), False)
        return _decided(records, seeding)

    if lot is not None:
        field = sorted(field, key=lambda each: derive_seed(lot, seeding[each], bits=64))
    places = [field[place] if place < len(field) else None for place in _slots(len(field))]
    rounds: list[list[Tie]] = []
    while len(places) > 1 and (not rounds or all(each.is_decided for each in rounds[-1])):
        number = len(rounds)
        present = set(attendance.present(field, number))
        pairs = zip(places[::2], places[1::2], strict=True)
        rounds.append([tie(first, second, number, present) for first, second in pairs])
        places = [each.winner for each in rounds[-1]]
    return rounds


def _matches_per_tie(spec: StageSpec) -> int:
    return (1 if spec.single_leg else SIDES) * spec.venue_count * spec.repeats


def _legs(spec: StageSpec, both: list[PlannedMatch]) -> list[PlannedMatch]:
    """Single matches take the sides in turn."""
    repeat = both[0].repeat // SIDES
    return [replace(both[repeat % SIDES], repeat=repeat)] if spec.single_leg else both


def _of_whole_ties(spec: StageSpec, runs: Sequence[Run]) -> list[Run]:
    played = Counter((run.round, run.competitor) for run in runs)
    whole = _matches_per_tie(spec)
    return [run for run in runs if played[run.round, run.competitor] == whole]


def _slots(field_size: int) -> list[int]:
    """The seeds from the top of the bracket down, so that the best meet last."""
    order = [0, 1]
    while len(order) < field_size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def _decided(records: Sequence[Sequence[Side]], seeding: dict[int, int]) -> Tie:
    first, second = (record[0].run.competitor for record in records)
    tie = Tie((first, second), True, wins=tuple(map(wins, records)))
    if records[0][0].run.goal_difference is not None:
        goals = tuple(tuple(side.goals[0] for side in record) for record in records)
        tie = replace(tie, goals=goals)
    if all(map(always_failed, records)):
        return replace(tie, decider="both failed")
    merits = {
        "": tie.wins,
        "failed runs": [-sum(side.run.failed for side in record) for record in records],
        "total time": [-_total_time(record) for record in records],
        "winning margin": list(map(_winning_margin, records)),
        "seed": [-seeding[first], -seeding[second]],
    }
    decider, (one, other) = next(each for each in merits.items() if each[1][0] != each[1][1])
    if tie.goals and not decider:
        decider = _beyond_goals(records[0])
    return replace(tie, winner=first if one > other else second, decider=decider)


def _beyond_goals(record: Sequence[Side]) -> str:
    """What the scores of a tie do not show."""
    if any(side.run.failed or side.rival.failed for side in record):
        return "forfeit"
    is_level = any(side.outcome != DRAW and not side.run.goal_difference for side in record)
    return "the referee's decider" if is_level else ""


def _total_time(record: Sequence[Side]) -> float:
    """Zero for both sides, unless both have a time in every match."""
    if not all(side.run.time and side.rival.time for side in record):
        return 0
    return round(sum(side.run.time or 0 for side in record), 9)


def _winning_margin(record: Sequence[Side]) -> float:
    """The gaps in score, whichever way the discipline counts it, in the matches that it won.

    Two that both have a time did the same task, so their scores differ only by chance.
    """
    won = (s for s in record if s.outcome == WIN and not (s.run.time and s.rival.time))
    return round(sum(abs(side.run.score - side.rival.score) for side in won), 9)
