"""Checks an archive whole: each match against its plan and its replay, and the standings against
the matches. Nothing here loads Django."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields, replace
from functools import lru_cache, partial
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
    ArchivedVenue,
    replay_member,
    results_member,
    venue_member,
)
from competitions.standings.tables import Board, Standings
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.names import counted
from simulation.processes import pool_of
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.scoring.kinds import KINDS
from simulation.scoring.placings import Placing
from simulation.scoring.runs import Run
from simulation.scoring.sparring import seat_names
from simulation.scoring.stage import PlannedMatch, cut
from simulation.scoring.template import StageSpec
from simulation.verification import Mismatch, verify

WORTH_A_POOL = 1_000_000  # ticks of one seat, which take about twice as long as starting workers


@dataclass(frozen=True)
class Verified:
    title: str
    board: Board
    replays: int
    remarks: list[str]  # the organizers' decisions, which no simulation can confirm


def verify_archive(
    path: Path, progress: Callable[[Sequence[int]], Iterable[int]] = iter, *, workers: int = 1
) -> Verified:
    """Raises `Mismatch` or `BadInput`, naming the place. Simulating is slow, so it comes last, and
    goes one match further for each number that `progress` gives of those that it is handed."""
    with Archive(path) as archive, ExitStack() as stack:
        archive.require_known_format()
        checker = _Checker(archive)
        checker.check_records()
        archive.require_nothing_else_changed()
        simulated: Iterator[None] = map(partial(_simulate, archive), checker.numbers)
        if workers > 1 and checker.seat_ticks >= WORTH_A_POOL:
            pool = stack.enter_context(pool_of(workers))
            simulate = partial(_simulate_apart, path.resolve(), path.stat().st_mtime_ns)
            simulated = pool.map(simulate, checker.numbers)
        for _ in progress(checker.numbers):
            next(simulated)
    return Verified(checker.competition.title, checker.board, len(checker.numbers), checker.remarks)


def _simulate(archive: Archive, number: int) -> None:
    with _replay(archive, number) as replay:
        verify(replay)


def _simulate_apart(path: Path, modified_ns: int, number: int) -> None:
    _simulate(_kept_open(path, modified_ns), number)


@lru_cache(maxsize=1)
def _kept_open(path: Path, modified_ns: int) -> Archive:
    """In a worker. Listing a large archive takes far longer than simulating a match."""
    return Archive(path)


@contextmanager
def _replay(archive: Archive, number: int) -> Iterator[Replay]:
    data = archive.read(replay_member(number))
    with _at(replay_member(number)), Replay(BytesIO(data)) as replay:
        yield replay


@dataclass(frozen=True)
class _Played:
    """A stage whose matches have been checked."""

    spec: StageSpec
    stage: ArchivedStage
    runs: list[Run]
    table: Standings  # as claimed


class _Checker:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.competition = archive.document(COMPETITION, ArchivedCompetition)
        self.board = archive.document(STANDINGS, Board)
        self._discipline = get_discipline(self.competition.discipline)
        self._entries = self.competition.entries
        self.numbers: list[int] = []
        self.seat_ticks = 0
        self.remarks: list[str] = []

    def check_records(self) -> None:
        specs, tables = self.competition.stages, self.board.stages
        if not 0 < len(tables) <= len(specs) or self.board.is_final != (len(tables) == len(specs)):
            raise Mismatch(f"{STANDINGS} is wrong about which stages have finished")
        before = None
        for spec, table in zip(specs, tables, strict=False):
            with _at(spec.title):
                before = self._check_stage(spec, table, before)
        with _at("the overall standings"):
            _require_same(
                self.board.overall, board_from(tables, is_final=self.board.is_final).overall
            )
        self.remarks += [f"{out.entrant} was disqualified." for out in tables[-1].disqualified]

    def _check_stage(self, spec: StageSpec, table: Standings, before: _Played | None) -> _Played:
        stage = self._archive.document(results_member(spec.key), ArchivedStage)
        if spec.kind not in KINDS:
            raise BadInput("This release cannot play a stage with these rules.")
        # This also bounds the plan that a forged archive can ask for.
        KINDS[spec.kind].check(spec, self._discipline, len(stage.field))
        listed = stage.venues or [
            ArchivedVenue(n, f"Hidden {self.competition.venue_noun} {n + 1}")
            for n in range(min(spec.venue_count, len(table.venues)))
        ]
        if len(listed) != spec.venue_count:
            raise Mismatch("it has another number of venues than its rules give")
        venues = [self._archive.document(venue_member(each.number), Venue) for each in listed]
        if any(self._discipline.at(venue).task_name != spec.task for venue in venues):
            raise Mismatch("it has a venue of another task than its rules give")
        self._check_field(spec, stage, before)
        self._check_attendance(spec, stage, is_first=not before)
        # What was stored before a rule existed lacks it, and was played with its default.
        all_rules = self._discipline.rules
        if stage.rules is not None and all_rules(stage.rules) != all_rules(spec.rules):
            raise Mismatch(f"{results_member(spec.key)} gives other rules than {COMPETITION}")
        played = _Played(spec, stage, self._check_matches(spec, stage, venues), table)
        labels = tuple(each.label for each in listed)
        names = labels if table.venues == labels else tuple(venue.name for venue in venues)
        _require_same(table, self._table(played, names))
        return played

    def _check_field(self, spec: StageSpec, stage: ArchivedStage, before: _Played | None) -> None:
        field, everybody = stage.field, stage.attendance.everybody(stage.field)
        if len(set(field)) != len(field) or not everybody <= self._entries.keys():
            raise Mismatch("its field has an entry that cannot have reached it, or one twice")
        if before:
            self._check_cut(spec, stage, before)
        elif not KINDS[spec.kind].is_continuous:
            teams = {pk for pk, entry in self._entries.items() if not entry.is_baseline}
            if not field or not teams <= everybody:
                raise Mismatch(f"its field lacks an entry of {COMPETITION}")

    def _check_cut(self, spec: StageSpec, stage: ArchivedStage, before: _Played) -> None:
        """Against the previous stage as it stood when this one started."""
        field = list(stage.field)
        out = set(stage.draw.disqualified if stage.draw else ())
        now = [row.entry_id for row in before.table.rows]
        if field == self._cut(spec, field, before, now, out):
            return
        problem = (
            f"The field of {spec.title} is not the top of {before.spec.title} as that now stands"
        )
        if not stage.draw:
            cause = (
                "Only a disqualification, reinstatement or rejudging since its start explains that"
            )
        elif stage.draw.edition < before.table.edition:
            cause = "The organizers rejudged that stage after this one had started"
        else:
            then = [placing.competitor for placing in self._placings(before, out)]
            if field != self._cut(spec, field, before, then, out):
                raise Mismatch(f"its field is not the cut of {before.spec.title}")
            cause = "It was when it started, before a disqualification or reinstatement"
        self.remarks.append(f"{problem}. {cause}.")

    def _cut(
        self,
        spec: StageSpec,
        field: list[int],
        before: _Played,
        ranking: list[int],
        out: Set[int],
    ) -> list[int]:
        entries = self._entries
        if KINDS[before.spec.kind].is_continuous:
            # A ladder seeds teams, and those that it lacks follow.
            versions = {entries[pk].entrant_id: pk for pk in field}
            seeded = [versions.get(entries[pk].entrant_id, pk) for pk in ranking]
            late = [pk for pk in sorted(field) if not entries[pk].is_baseline]
            ranking = list(dict.fromkeys(seeded + late))
        guests = [
            pk
            for pk, entry in sorted(entries.items())
            if entry.is_baseline and entry.entrant in spec.guests and entry.entrant_id not in out
        ]
        return cut(spec, ranking, guests)

    def _check_attendance(self, spec: StageSpec, stage: ArchivedStage, *, is_first: bool) -> None:
        attendance, kind = stage.attendance, KINDS[spec.kind]
        if attendance.round_limit is not None:
            rounds = counted(attendance.round_limit, "round")
            self.remarks.append(f"The organizers ended {spec.title} after {rounds}.")
        if kind.is_continuous and is_first:
            return
        if attendance.everybody(stage.field) != set(stage.field):
            raise Mismatch("an entry joined it that was not in its field")
        self.remarks += [
            f"{self._entries[pk].entrant} was out of {spec.title} from round {change.round + 1}."
            for change in attendance.changes
            for pk in change.left
            if pk in stage.field
        ]

    def _check_matches(
        self, spec: StageSpec, stage: ArchivedStage, venues: Sequence[Venue]
    ) -> list[Run]:
        """Follows the stage's plan to its end, as the site did."""
        unclaimed = {
            tuple((run.competitor, run.venue, run.repeat, run.round) for run in match.runs): match
            for match in stage.matches
        }
        if len({match.number for match in unclaimed.values()}) != len(stage.matches):
            raise Mismatch(f"{results_member(spec.key)} has a match twice")
        runs: list[Run] = []
        kind, rules = KINDS[spec.kind], self._discipline.rules(spec.rules)
        while plans := kind.plan(spec, stage.field, runs, stage.seed, stage.attendance):
            for plan in plans:
                names = tuple(self._entries[pk].entrant for pk in plan.competitors)
                venue = venues[plan.venue]
                slot = tuple((pk, plan.venue, plan.repeat, plan.round) for pk in plan.competitors)
                if slot not in unclaimed:
                    raise Mismatch(
                        f"{results_member(spec.key)} lacks match {plan.repeat + 1} of "
                        f"{', '.join(names)} on {venue.name}"
                    )
                seated = seat_names(names, plan.opponent)
                planned = MatchSpec(self._discipline.name, venue, rules, plan.seed, seated)
                runs += self._check_match(unclaimed.pop(slot), plan, planned)
        for match in unclaimed.values():
            raise Mismatch(f"its plan does not call for match {match.number}")
        return runs

    def _check_match(
        self, match: ArchivedMatch, plan: PlannedMatch, planned: MatchSpec
    ) -> list[Run]:
        with _replay(self._archive, match.number) as replay:
            result = replay.record.result
            names = replay.record.spec.names[: len(plan.competitors)]
            if self._are_former_names(names, plan.competitors):
                planned = replace(planned, names=seat_names(names, plan.opponent))
            recorded = replay.record.spec
            recorded = replace(recorded, rules=self._discipline.rules(recorded.rules))
            if differing := _first_difference(recorded, planned):
                raise Mismatch(f"it differs from the planned match in its {differing}")
            if result.was_stopped:
                raise Mismatch("it was stopped before its end")
            if result.digest != match.digest:
                raise Mismatch("its digest is not the one in the stage's results")
            played = plan.runs(result, match.number)
            # Format 1 has neither of these two.
            claimed = [
                replace(run, match=match.number, time=run.time or right.time)
                for run, right in zip(match.runs, played, strict=False)
            ]
            if played != claimed:
                raise Mismatch("its scores are not those in the stage's results")
        self.numbers.append(match.number)
        self.seat_ticks += result.ticks * len(result.results)
        return played

    def _are_former_names(self, names: Sequence[str], competitors: Sequence[int]) -> bool:
        """A team may have changed its alias since it played."""
        if len(names) != len(competitors):
            return False
        for name, entry in zip(names, map(self._entries.__getitem__, competitors), strict=True):
            if name == entry.entrant:
                continue
            if name not in self.competition.former_names.get(entry.entrant_id, ()):
                return False
            if (remark := f"{entry.entrant} played as {name}.") not in self.remarks:
                self.remarks.append(remark)
        return True

    def _placings(self, played: _Played, disqualified_entrants: Set[int]) -> list[Placing]:
        return KINDS[played.spec.kind].score(
            played.spec,
            played.stage.field,
            played.runs,
            played.stage.seed,
            higher_is_better=self._discipline.task(played.spec.task).higher_is_better,
            attendance=played.stage.attendance,
            disqualified={
                pk for pk, each in self._entries.items() if each.entrant_id in disqualified_entrants
            },
        )

    def _table(self, played: _Played, venues: tuple[str, ...]) -> Standings:
        """What its table ought to be. Who is disqualified is the organizers' word, and
        the sentence on the rule may be worded otherwise by another release."""
        kind, disqualified = KINDS[played.spec.kind], self.board.overall.disqualified
        placings = self._placings(played, {entrant.entrant_id for entrant in disqualified})
        return replace(
            played.table,
            title=played.spec.title,
            stage_key=played.spec.key,
            score_label=kind.score_label,
            cell_unit=kind.unit_of_cells(played.spec, self._discipline),
            curve_ticks=kind.curve_ticks(played.spec),
            venues=venues,
            rows=tuple(row_from(each, self._entries[each.competitor]) for each in placings),
            disqualified=disqualified,
        )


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
        error.args = (f"{place}: {error}",)
        raise
