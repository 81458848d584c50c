"""The forms of teams and the roster. Services do the checking."""

from typing import Any

from django import forms
from django.http import QueryDict
from xlsxwriter.utility import xl_col_to_name  # type: ignore[import-untyped]

from competitions.contests.models import Competition, Entrant
from competitions.errors import Refused
from competitions.teams.aliases import MAX_ALIAS
from competitions.teams.imports.headings import Role
from competitions.teams.imports.services import Reading
from competitions.teams.imports.tables import MAX_FILE_BYTES
from racecraft.pages.forms import ServiceForm
from simulation.files.text import ENCODINGS
from simulation.names import megabytes


class AliasForm(ServiceForm):
    name = forms.CharField(
        label="Team name",
        required=False,
        help_text="Everybody sees it, on leaderboards and in matches.",
        widget=forms.TextInput({"maxlength": MAX_ALIAS}),
    )


class GuestForm(ServiceForm):
    username = forms.CharField(label="Invite by username", max_length=200)


class PersonForm(ServiceForm):
    external_id = forms.CharField(
        label="ID", required=False, help_text="Yours, such as a student number. Grades go by it."
    )
    name = forms.CharField(required=False)
    email = forms.CharField(required=False, widget=forms.EmailInput)
    team_id = forms.CharField(
        label="Team ID",
        required=False,
        help_text="People with the same one form a team, which only organizers can change.",
    )


class MoveForm(ServiceForm):
    team = forms.CharField(
        label="Move to the team",
        required=False,
        help_text="Its name or its ID. Leave this empty to take them out of their team.",
    )

    def entrant_in(self, competition: Competition) -> Entrant | None:
        wanted = self.cleaned_data["team"]
        if not wanted:
            return None
        teams = competition.entrants
        found = teams.filter(external_id__iexact=wanted) or teams.filter(name__iexact=wanted)
        if not found:
            raise Refused("No team has that name or ID.", field="team")
        return found[0]


class RosterFileForm(ServiceForm):
    file = forms.FileField(
        label="Roster", help_text=f"CSV or a spreadsheet, up to {megabytes(MAX_FILE_BYTES)}."
    )


class SourceForm(forms.Form):
    """Shows which sheet or encoding was taken."""

    def __init__(self, reading: Reading) -> None:
        table = reading.table
        super().__init__(initial={"sheet": table.sheet, "encoding": table.encoding})
        if len(reading.sheets) > 1:
            self.fields["sheet"] = forms.ChoiceField(
                choices=[(name, name) for name in reading.sheets],
                help_text="Only this sheet is imported. You can import the others after it.",
            )
        if table.encoding:
            self.fields["encoding"] = forms.ChoiceField(
                choices=list(ENCODINGS.items()),
                help_text="The file does not say. Change this if letters in names look wrong.",
            )


class ColumnsForm(ServiceForm):
    """Which column, from 0, is taken as what."""

    def __init__(self, reading: Reading, query: QueryDict) -> None:
        layout = reading.layout
        initial: dict[str, Any] = {role.value: column for role, column in layout.columns.items()}
        super().__init__(query if Role.ID in query else initial)
        titles = layout.header or layout.body[0]
        choices = [("", "Not in the file")] + [
            (str(column), f"{xl_col_to_name(column)}: {titles.cell(column)[:40]}")
            for column in range(layout.width)
        ]
        for role in Role:
            self.fields[role.value] = forms.TypedChoiceField(
                label=role.label, choices=choices, coerce=int, empty_value=None, required=False
            )

    @property
    def columns(self) -> dict[Role, int]:
        return {Role(role): at for role, at in self.cleaned_data.items() if at is not None}
