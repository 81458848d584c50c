"""Unranked races that a team asks for."""

from functools import partial

from ninja import Field, Query, Schema

from competitions.contests.selectors import entrant_of
from competitions.matches import challenges
from competitions.matches.selectors import describe, describe_one
from racecraft.api.access import ApiRequest
from racecraft.api.areas.matches import ListedMatchOut, MatchOut
from racecraft.api.calls import COMPETITION, Area, Id, In, Page, Paging
from racecraft.api.lookups import competition_at

router = Area("Challenges")


class OpponentOut(Schema):
    id: int = Field(validation_alias="entrant_id")
    name: str = Field(validation_alias="entrant.name")
    is_baseline: bool = Field(validation_alias="entrant.is_baseline")


class ChallengeIn(In):
    opponent: Id = Field(description="An entrant's id.")
    venue: Id = Field(description="A practice venue's id.")
    version: Id | None = Field(None, description="Of yours. Left out, the newest that is ready.")


@router.get(f"{COMPETITION}/opponents", response=Page[OpponentOut])
def list_opponents(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Those whom your team may challenge, baselines first."""
    competition = competition_at(request, slug)
    team = entrant_of(request.auth, competition)
    return paging.of(
        challenges.opponents_for(competition, team).select_related("entrant") if team else []
    )


@router.get(f"{COMPETITION}/challenges", response=Page[ListedMatchOut])
def list_challenges(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Those that your team made or received, newest first."""
    matches = challenges.challenges_of(request.auth, competition_at(request, slug))
    return paging.of(matches, partial(describe, request.auth))


@router.post(f"{COMPETITION}/challenges", response={201: MatchOut})
def challenge(request: ApiRequest, slug: str, body: ChallengeIn) -> object:
    """Race one of your team's versions against the opponent's that counts. It costs no quota."""
    competition = competition_at(request, slug)
    match = challenges.challenge(actor=request.auth, competition=competition, **dict(body))
    return describe_one(request.auth, match)
