"""Importing a roster from a file."""

from collections.abc import Callable
from typing import Any

from ninja import Field, File, Form, Schema, UploadedFile
from pydantic import Json

from competitions.teams.details import Details
from competitions.teams.imports import services
from competitions.teams.imports.headings import Role
from competitions.teams.imports.plans import Outcome, Plan
from racecraft.api.access import ApiRequest
from racecraft.api.areas.roster import ROSTER
from racecraft.api.calls import Area, Plain
from racecraft.api.lookups import managed_at
from racecraft.pipeline.limits import UPLOADS

router = Area("Roster")


class SourceIn(Schema):
    sheet: str = Field("", description="Left out, the one that looks most like a roster.")
    encoding: str = Field("", description="Of a CSV file whose letters come out wrong.")
    columns: Json[dict[Role, int]] | None = Field(
        None, description='As JSON, such as {"id": 0, "email": 2}. Left out, they are recognised.'
    )


class StepOut(Plain):
    line: int
    outcome: Outcome
    remark: str
    details: Details


class PlanOut(Plain):
    sheets: list[str]
    sheet: str
    encoding: str
    columns: dict[Role, int] = Field(description="Which, from 0, was taken as what.")
    counts: dict[Outcome, int]
    absent: int = Field(description="On the roster but not in the file. They stay.")
    rows: list[StepOut] = Field(description="Every row of the file, the wrong ones first.")


def _import(
    step: Callable[..., Plan], request: ApiRequest, slug: str, source: SourceIn, file: UploadedFile
) -> dict[str, Any]:
    competition = managed_at(request, slug)
    reading = services.read_roster(file.read(), sheet=source.sheet, encoding=source.encoding)
    if source.columns:
        reading = reading.with_columns(source.columns)
    plan = step(actor=request.auth, competition=competition, reading=reading)
    return {
        "sheets": reading.sheets,
        "sheet": reading.table.sheet,
        "encoding": reading.table.encoding,
        "columns": reading.layout.columns,
        "counts": plan.counts,
        "absent": plan.absent,
        "rows": plan.wrong_first,
    }


@router.post(f"{ROSTER}/preview", response=PlanOut, throttle=UPLOADS)
def preview_import(
    request: ApiRequest, slug: str, source: Form[SourceIn], file: File[UploadedFile]
) -> object:
    """What importing this CSV file or spreadsheet would do, row by row. It changes nothing."""
    return _import(services.preview_import, request, slug, source, file)


@router.post(f"{ROSTER}/import", response=PlanOut, throttle=UPLOADS)
def import_roster(
    request: ApiRequest, slug: str, source: Form[SourceIn], file: File[UploadedFile]
) -> object:
    """Wrong rows are left out, nobody is removed, and a second import adds nobody twice."""
    return _import(services.apply_import, request, slug, source, file)
