"""Checks an archive whole: each match against its plan and its replay, and the standings against
the matches. Nothing here loads Django."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from typing import Any

from competitions.standings.boards import board_from, row_from
from competitions.standings.exports.archive import (
    COMPETITION,
    STANDINGS,
    Archive,
    ArchivedCompetition,
    ArchivedMatch,
    ArchivedStage,
    replay_member,
    results_member,
    venue_member,
)
from competitions.standings.tables import Board, Standings
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.scoring.kinds import KINDS
from simulation.scoring.stage import PlannedMatch, Run
from simulation.scoring.template import StageSpec
from simulation.verification import Mismatch, verify

MAX_REPEATS = 1000  # bounds the plan that a forged archive can ask for


@dataclass(frozen=True)
class Verified:
    title: str
    board: Board
    replays: int
    remarks: list[str]  # the organizers' decisions, which no simulation can confirm


def verify_archive(
    path: Path, progress: Callable[[Sequence[int]], Iterable[int]] = iter
) -> Verified:
    """Raises `Mismatch` or `BadInput`, naming the place. Simulating is slow, so it comes last,
    and draws the matches' numbers through `progress`."""
    with Archive(path) as archive:
        archive.require_known_format()
        checker = _Checker(archive)
        checker.check_records()
        archive.require_nothing_else_changed()
        for number in progress(checker.numbers):
            with checker.replay(number) as replay:
                verify(replay)
    return Verified(checker.competition.title, checker.board, len(checker.numbers), checker.remarks)


class _Checker:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.competition = archive.document(COMPETITION, ArchivedCompetition)
        self.board = archive.document(STANDINGS, Board)
        self._discipline = get_discipline(self.competition.discipline)
        self.numbers: list[int] = []
        self.remarks: list[str] = []

    def check_records(self) -> None:
        specs, tables = self.competition.stages, self.board.stages
        if not 0 < len(tables) <= len(specs) or self.board.is_final != (len(tables) == len(specs)):
            raise Mismatch(f"{STANDINGS} is wrong about which stages have finished")
        eligible = set(self.competition.entries)
        for index, (spec, table) in enumerate(zip(specs, tables, strict=False)):
            with _at(spec.title):
                if not _is_playable(spec):
                    raise BadInput("This release cannot play a stage with these rules.")
                stage = self._archive.document(results_member(spec.key), ArchivedStage)
                venues = [
                    self._archive.document(venue_member(n), Venue) for n in range(spec.venue_count)
                ]
                self._check_field(spec, stage.field, eligible, tables[index - 1] if index else None)
                runs = self._check_matches(spec, stage, venues)
                _require_same(table, self._table(spec, stage, venues, runs, table))
            eligible = set(stage.field)
        with _at("the overall standings"):
            _require_same(
                self.board.overall, board_from(tables, is_final=self.board.is_final).overall
            )
        self.remarks += [f"{out.entrant} was disqualified." for out in tables[-1].disqualified]

    @contextmanager
    def replay(self, number: int) -> Iterator[Replay]:
        data = self._archive.read(replay_member(number))
        with _at(replay_member(number)), Replay(BytesIO(data)) as replay:
            yield replay

    def _check_field(
        self, spec: StageSpec, field: Sequence[int], eligible: set[int], before: Standings | None
    ) -> None:
        if len(set(field)) != len(field) or not eligible.issuperset(field):
            raise Mismatch("its field has an entry that cannot have reached it, or one twice")
        if len(field) > (spec.field_size or len(field)):
            raise Mismatch("its field is larger than its rules allow")
        if not before:
            if set(field) != eligible:
                raise Mismatch(f"its field lacks an entry of {COMPETITION}")
        elif list(field) != [row.entry_id for row in before.rows[: spec.field_size]]:
            self.remarks.append(
                f"The field of {spec.title} is not the top of {before.title} as that now stands. "
                "Only a disqualification, reinstatement or rejudging since its start explains that."
            )

    def _check_matches(
        self, spec: StageSpec, stage: ArchivedStage, venues: Sequence[Venue]
    ) -> list[Run]:
        """Follows the stage's plan to its end, as the site did."""
        unclaimed = {
            tuple((run.competitor, run.venue, run.repeat) for run in match.runs): match
            for match in stage.matches
        }
        if len(unclaimed) != len(stage.matches):
            raise Mismatch(f"{results_member(spec.key)} has a match twice")
        runs: list[Run] = []
        while plans := KINDS[spec.kind].plan(spec, stage.field, runs, stage.seed):
            for plan in plans:
                names = tuple(self.competition.entries[pk].entrant for pk in plan.competitors)
                venue = venues[plan.venue]
                slot = tuple((pk, plan.venue, plan.repeat) for pk in plan.competitors)
                if slot not in unclaimed:
                    raise Mismatch(
                        f"{results_member(spec.key)} lacks match {plan.repeat + 1} of "
                        f"{', '.join(names)} on {venue.name}"
                    )
                match, rules = unclaimed.pop(slot), self._discipline.rules(spec.rules)
                planned = MatchSpec(self._discipline.name, venue, rules, plan.seed, names)
                self._check_match(match, plan, planned)
                runs += match.runs
        for match in unclaimed.values():
            raise Mismatch(f"its plan does not call for match {match.number}")
        return runs

    def _check_match(self, match: ArchivedMatch, plan: PlannedMatch, planned: MatchSpec) -> None:
        with self.replay(match.number) as replay:
            result = replay.record.result
            if differing := _first_difference(replay.record.spec, planned):
                raise Mismatch(f"it differs from the planned match in its {differing}")
            if result.was_stopped:
                raise Mismatch("it was stopped before its end")
            if result.digest != match.digest:
                raise Mismatch("its digest is not the one in the stage's results")
            played = tuple(
                Run(
                    competitor,
                    plan.venue,
                    plan.repeat,
                    seat.outcome.score,
                    seat.outcome.position,
                    seat.outcome.finished,
                    failed=seat.failure is not None,
                )
                for competitor, seat in zip(plan.competitors, result.results, strict=False)
            )
            if played != match.runs:
                raise Mismatch("its scores are not those in the stage's results")
        self.numbers.append(match.number)

    def _table(
        self,
        spec: StageSpec,
        stage: ArchivedStage,
        venues: Sequence[Venue],
        runs: Sequence[Run],
        claimed: Standings,
    ) -> Standings:
        """What `claimed` ought to be. Who is disqualified is the organizers' word, and
        the sentence on the rule may be worded otherwise by another release."""
        kind, entries, noun = (
            KINDS[spec.kind],
            self.competition.entries,
            self.competition.venue_noun,
        )
        disqualified = self.board.overall.disqualified
        out = {entrant.entrant_id for entrant in disqualified}
        placings = kind.score(
            spec,
            [pk for pk in stage.field if entries[pk].entrant_id not in out],
            [run for run in runs if entries[run.competitor].entrant_id not in out],
            stage.seed,
            higher_is_better=self._discipline.higher_is_better,
        )
        labels = tuple(f"Hidden {noun} {number + 1}" for number in range(len(venues)))
        return replace(
            claimed,
            title=spec.title,
            stage_key=spec.key,
            score_label=kind.score_label,
            cell_unit=kind.cell_unit or self._discipline.score_unit,
            venues=labels if claimed.venues == labels else tuple(venue.name for venue in venues),
            rows=tuple(row_from(p, entries[p.competitor]) for p in placings),
            disqualified=disqualified,
        )


def _is_playable(spec: StageSpec) -> bool:
    return spec.kind in KINDS and 0 < spec.repeats <= MAX_REPEATS and spec.venue_count > 0


def _require_same(claimed: Standings, computed: Standings) -> None:
    for number, (row, right) in enumerate(zip_longest(claimed.rows, computed.rows), start=1):
        if not row or not right:
            raise Mismatch(f"{STANDINGS} has {len(claimed.rows)} rows, not {len(computed.rows)}")
        if name := _first_difference(row, right):
            raise Mismatch(
                f"row {number} of {STANDINGS} has the {name} {getattr(row, name)!r}, "
                f"and the matches give {getattr(right, name)!r}"
            )
    if name := _first_difference(claimed, computed):
        raise Mismatch(f"{STANDINGS} is wrong about its {name}")


def _first_difference(first: Any, second: Any) -> str:
    """The name of a field of two dataclasses, or nothing if they are equal."""
    names = (field.name for field in fields(first))
    return next((name for name in names if getattr(first, name) != getattr(second, name)), "")


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (Mismatch, BadInput) as error:
        raise type(error)(f"{place}: {error}") from error
