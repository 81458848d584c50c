"""Works out what an import would do to the roster, row by row. It writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import TextChoices

from competitions.contests.models import Competition, Entrant
from competitions.errors import Refused
from competitions.teams.details import NOUNS, Details, loosely
from competitions.teams.imports.records import Record
from competitions.teams.models import Participant
from competitions.teams.roster import teams_by_id


class Outcome(TextChoices):
    NEW = "new"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    WRONG = "wrong"


@dataclass
class Step:
    line: int
    details: Details  # as they will be
    person: Participant | None = None  # who is on the roster already
    problem: str = ""
    repeats: int = 0  # the line that says the same

    @cached_property
    def changes(self) -> list[str]:
        before = Details.of(self.person) if self.person else self.details
        return [
            f"{noun} was {getattr(before, field) or 'empty'}"
            for field, noun in NOUNS.items()
            if getattr(before, field) != getattr(self.details, field)
        ]

    @property
    def outcome(self) -> Outcome:
        if self.problem:
            return Outcome.WRONG
        if self.repeats or (self.person and not self.changes):
            return Outcome.UNCHANGED
        return Outcome.CHANGED if self.person else Outcome.NEW

    @property
    def remark(self) -> str:
        if self.problem or self.repeats:
            return self.problem or f"It repeats line {self.repeats}."
        return f"The {'; the '.join(self.changes)}." if self.changes else ""


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    teams: dict[str, Entrant]  # those that exist, by `loosely` of the ID that they will have
    absent: int  # on the roster but not in the file; they stay

    @cached_property
    def counts(self) -> dict[str, int]:
        found = Counter(step.outcome for step in self.steps)
        return {outcome.value: found[outcome] for outcome in Outcome}

    @property
    def wrong_first(self) -> list[Step]:
        return sorted(self.steps, key=lambda step: not step.problem)

    @property
    def summary(self) -> str:
        parts = [f"{count:,} {outcome}" for outcome, count in self.counts.items() if count]
        return ", ".join(parts) or "nobody"


def plan_for(competition: Competition, records: Sequence[Record]) -> Plan:
    people = list(competition.participants.select_related("entrant"))
    teams = teams_by_id(competition)
    matcher = _Matcher(people, records, teams)
    steps = [matcher.step_for(record) for record in records]
    with_entries = set(competition.entrants.exclude(entries=None).values_list("pk", flat=True))
    while True:
        # A row that is found wrong leaves its person where they are, which may overfill that team.
        moves = _Moves(people, steps, teams)
        if not moves.mark_wrong(competition.max_team_size, with_entries):
            break
    listed = {step.person for step in steps}
    return Plan(steps, moves.teams, sum(p.is_on_roster and p not in listed for p in people))


class _Matcher:
    """Finds who a row is about: by ID, or else by email address."""

    def __init__(
        self, people: Sequence[Participant], records: Sequence[Record], teams: dict[str, Entrant]
    ) -> None:
        self.by_id = {p.external_id: p for p in people if p.external_id}
        self.by_email = {p.email: p for p in people if p.email}
        spelt_alike = self.by_id.keys() - {record.details.external_id for record in records}
        self.by_loose_id = {loosely(each): self.by_id[each] for each in sorted(spelt_alike)}
        self.team_ids = {key: team.external_id for key, team in teams.items()}
        self.earlier: dict[tuple[str, object], Step] = {}

    def step_for(self, record: Record) -> Step:
        given = record.details
        if record.problem:
            return Step(record.line, given, self.by_id.get(given.external_id), record.problem)
        step = Step(record.line, given)
        try:
            step.person = self._person(given)
            step.details = self._merged(given, step.person)
            self._compare_with_earlier(step)
        except Refused as refusal:
            step.problem = str(refusal)
        return step

    def _person(self, given: Details) -> Participant | None:
        person, owner = self.by_id.get(given.external_id), self.by_email.get(given.email)
        alike = self.by_loose_id.get(loosely(given.external_id))
        if not person and alike:
            if alike != owner and given.name not in ("", alike.name):
                raise Refused(f"The roster has {alike} under the ID {alike.external_id}.")
            person = alike
        if not person and owner and not (given.external_id and owner.external_id):
            person = owner
        if owner and owner != person:
            raise Refused(f"On the roster, {owner.reference} has that email address.")
        return person

    def _merged(self, given: Details, person: Participant | None) -> Details:
        """An empty cell erases nothing, and an ID keeps its spelling unless it regains zeros."""
        before = Details.of(person) if person else Details()
        if given.team_id:
            spelling = self.team_ids.setdefault(loosely(given.team_id), given.team_id)
            given = replace(given, team_id=spelling)
        is_fuller = given.external_id.endswith(before.external_id)
        return Details(
            external_id=given.external_id if is_fuller else before.external_id,
            name=given.name or before.name,
            email=given.email or before.email,
            team_id=given.team_id or before.team_id,
        )

    def _compare_with_earlier(self, step: Step) -> None:
        details = step.details
        values = {"ID": details.external_id.casefold(), "email address": details.email}
        keys = [key for key in (values | {"person": step.person}).items() if key[1]]
        for key in keys:
            if first := self.earlier.get(key):
                if first.details != details:
                    raise Refused(f"Line {first.line} has the same {key[0]}.")
                step.repeats = first.line
                return
        self.earlier |= dict.fromkeys(keys, step)


class _Moves:
    """Who would change teams."""

    def __init__(
        self, people: Sequence[Participant], steps: Sequence[Step], teams: dict[str, Entrant]
    ) -> None:
        self.arriving: dict[str, list[Step]] = defaultdict(list)
        self.leaving: dict[Entrant, list[Step]] = defaultdict(list)
        self.sizes = Counter(person.entrant for person in people)
        for step in steps:
            team = step.person.entrant if step.person else None
            wanted = step.details.team_id
            if wanted and not (
                step.problem or step.repeats or (team and team.external_id == wanted)
            ):
                self.arriving[loosely(wanted)].append(step)
                if team:
                    self.leaving[team].append(step)
        self.teams = dict(teams)
        # A team that moves whole to a new ID is the same team, and keeps its alias and entries.
        for team, steps_out in list(self.leaving.items()):
            key, *others = {loosely(step.details.team_id) for step in steps_out}
            if self._is_deserted(team) and not others and key not in self.teams:
                self.teams[key] = team

    def mark_wrong(self, max_size: int, with_entries: set[int]) -> bool:
        """Whether it found any."""
        wrong = []
        for key, steps in self.arriving.items():
            team = self.teams.get(key)
            size = len(steps) + (self.sizes[team] - len(self.leaving[team]) if team else 0)
            if size > max_size:
                problem = (
                    f"The team {steps[0].details.team_id} would have {size} people, and the "
                    f"settings allow {max_size}. If this column holds no teams, leave it out."
                )
                wrong.append((steps, problem))
        kept = {self.teams.get(key) for key in self.arriving}
        for team, steps in self.leaving.items():
            if team.pk in with_entries and self._is_deserted(team) and team not in kept:
                problem = f"The uploads of {team} would be left with nobody. Move them by hand."
                wrong.append((steps, problem))
        for steps, problem in wrong:
            for step in steps:
                step.problem = problem
        return bool(wrong)

    def _is_deserted(self, team: Entrant) -> bool:
        is_wanted = loosely(team.external_id) in self.arriving
        return len(self.leaving[team]) == self.sizes[team] and not is_wanted
