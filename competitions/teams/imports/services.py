"""Previewing a roster file, and importing it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import organizing
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.teams import placing
from competitions.teams.details import loosely, refuse_past_limit
from competitions.teams.imports.columns import Layout, layout_of, likeness_to_roster
from competitions.teams.imports.headings import Role
from competitions.teams.imports.plans import Outcome, Plan, plan_for
from competitions.teams.imports.records import records_in
from competitions.teams.imports.tables import refuse_if_oversized, roster_tables
from competitions.teams.models import Participant, RosterDraft
from competitions.teams.roster import write_details
from simulation.files.tables import Table
from simulation.names import one_line

DRAFT_LIFE = timedelta(days=1)


@dataclass(frozen=True)
class Reading:
    """How a file is taken."""

    sheets: list[str]
    table: Table
    layout: Layout

    def with_columns(self, columns: Mapping[Role, int]) -> "Reading":
        if len(set(columns.values())) < len(columns):
            raise Refused("Each column can be taken as one thing only.", field="columns")
        if not all(0 <= column < self.layout.width for column in columns.values()):
            raise Refused(f"The table has {self.layout.width} columns.", field="columns")
        return replace(self, layout=replace(self.layout, columns=dict(columns)))


def read_roster(data: bytes, *, sheet: str = "", encoding: str = "") -> Reading:
    """Without a `sheet`, takes the one that looks most like a roster."""
    tables = {table.sheet: table for table in roster_tables(data, encoding)}
    if sheet and sheet not in tables:
        raise Refused("The file has no such sheet.", field="sheet")
    table = tables.get(sheet) or max(tables.values(), key=lambda t: likeness_to_roster(t.rows))
    refuse_if_oversized(table)
    return Reading(list(tables), table, layout_of(table.rows))


def preview_import(*, actor: User, competition: Competition, reading: Reading) -> Plan:
    require(can_manage(actor, competition))
    if not reading.layout.body:
        raise Refused("The table has a header but no people.", field="file")
    if not {Role.ID, Role.EMAIL} & reading.layout.columns.keys():
        message = "No column was found with IDs or email addresses. Say which one holds them."
        raise Refused(message, field="columns")
    plan = plan_for(competition, list(records_in(reading.layout)))
    refuse_past_limit(competition.participants.count() + plan.counts[Outcome.NEW])
    return plan


@transaction.atomic
def apply_import(*, actor: User, competition: Competition, reading: Reading) -> Plan:
    """Wrong rows are left out, and nobody is removed."""
    competition = organizing(actor, competition)
    plan = preview_import(actor=actor, competition=competition, reading=reading)
    steps = [step for step in plan.steps if step.outcome in (Outcome.NEW, Outcome.CHANGED)]
    teams = _teams(competition, plan, [step.details.team_id for step in steps])
    new, moves = [], []
    for step in steps:
        details, person = step.details, step.person
        team = teams.get(details.team_id)
        if person:
            write_details(person, details)
            moves += [(person, team)] if team else []
        else:
            new.append(Participant(competition=competition, entrant=team, **details.personal))
    Participant.objects.bulk_create(new)
    placing.place_all(moves)
    if steps:
        audit.record(actor, competition, f"Imported a roster: {plan.summary}")
    return plan


def keep_draft(*, actor: User, competition: Competition, filename: str, data: bytes) -> RosterDraft:
    """It takes the place of the actor's last one, unless it is no table at all."""
    require(can_manage(actor, competition))
    roster_tables(data)
    discard_draft(actor=actor, competition=competition)
    return RosterDraft.objects.create(
        competition=competition, uploaded_by=actor, filename=one_line(filename)[-200:], data=data
    )


def draft_of(user: User, competition: Competition, pk: int) -> RosterDraft | None:
    return RosterDraft.objects.filter(competition=competition, uploaded_by=user, pk=pk).first()


def discard_draft(*, actor: User, competition: Competition) -> None:
    """Those that anybody left behind go too."""
    RosterDraft.objects.filter(competition=competition, uploaded_by=actor).delete()
    RosterDraft.objects.filter(created_at__lt=timezone.now() - DRAFT_LIFE).delete()


def _teams(competition: Competition, plan: Plan, team_ids: list[str]) -> dict[str, Entrant]:
    """Makes those that are new."""
    aliases = placing.aliases_in(competition)
    teams = {}
    for team_id in filter(None, dict.fromkeys(team_ids)):
        team = plan.teams.get(loosely(team_id))
        teams[team_id] = team or Entrant(competition=competition, name=aliases.claim_any())
        teams[team_id].external_id = team_id
    Entrant.objects.bulk_update([team for team in teams.values() if team.pk], ["external_id"])
    Entrant.objects.bulk_create([team for team in teams.values() if not team.pk])
    return teams
