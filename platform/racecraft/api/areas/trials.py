"""Trying code on a practice venue, as the editor does, without making it a version."""

from functools import partial

from ninja import Field, Query, Schema

from competitions.entries import trials
from racecraft.api.access import ApiRequest
from racecraft.api.areas.entries import WaitingOut
from racecraft.api.areas.matches import MatchOut
from racecraft.api.calls import COMPETITION, Area, Id, In, Page, Paging
from racecraft.api.lookups import competition_at, found
from racecraft.pipeline.limits import UPLOADS
from racecraft.pipeline.turnstile import arrival_of

router = Area("Trials")


class FilesIO(In):
    files: dict[str, str] = Field(
        description="The text of each file, by its name.",
        examples=[
            {"controller.py": "class Controller:\n    def act(self, obs):\n        return {}"}
        ],
    )


class TrialIn(FilesIO):
    venue: Id | None = Field(None, description="A practice venue's id. Left out, the first.")


class PlaceOut(Schema):
    file: str
    line: int


class TrialOut(Schema):
    id: int = Field(validation_alias="match.pk", description="Also that of its match.")
    number: int = Field(description="Among its team's trials, from 1.")
    waiting: WaitingOut | None = Field(description="Null once it is over.")
    error_place: PlaceOut | None = Field(description="Where its controller failed, if known.")
    match: MatchOut


def _trial(request: ApiRequest, id: int) -> trials.Trial:
    return found(trials.trial_for(request.auth, id), f"trial {id} of your team")


@router.post(f"{COMPETITION}/trials", response={201: TrialOut}, throttle=UPLOADS)
def start_trial(request: ApiRequest, slug: str, body: TrialIn) -> object:
    """One practice run that only your team sees. It costs no quota, and counts for nothing."""
    match = trials.start_trial(
        actor=request.auth,
        competition=competition_at(request, slug),
        arrived_at=arrival_of(request),
        **dict(body),
    )
    return _trial(request, match.pk)


@router.get(f"{COMPETITION}/trials", response=Page[TrialOut])
def list_trials(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Your team's, newest first."""
    matches = trials.trials_of(request.auth, competition_at(request, slug))
    return paging.of(matches, partial(trials.describe_trials, request.auth))


@router.get("/trials/{int:id}", response=TrialOut)
def get_trial(request: ApiRequest, id: int) -> object:
    """Poll it until `waiting` is null. The calls of matches give its replay and its telemetry."""
    return _trial(request, id)


@router.get("/trials/{int:id}/files", response=FilesIO)
def get_trial_files(request: ApiRequest, id: int) -> object:
    """The code that it ran."""
    return {"files": trials.sources_tried(_trial(request, id))}
