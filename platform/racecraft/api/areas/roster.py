"""The organizers' list of who takes part. IDs, names and addresses are theirs alone to see."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from ninja import Field, Query, Schema

from competitions.teams import roster
from competitions.teams.details import Details
from competitions.teams.models import Participant
from competitions.teams.selectors import Progress, Showing, roster_of
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, Area, Id, In, Page, Paging, example, in_place
from racecraft.api.lookups import entrant_in, found, managed_at

router = Area("Roster")

ROSTER = f"{COMPETITION}/roster"
PERSON = f"{ROSTER}/{{int:id}}"


class PersonOut(Schema):
    id: int
    external_id: str = Field(description="Your own ID for them.")
    name: str
    email: str
    username: str | None = Field(None, validation_alias="user.username")
    entrant_id: int | None
    entrant: str | None = Field(None, validation_alias="entrant.name")
    team_id: str = Field("", validation_alias="entrant.external_id", description="Your own.")
    invited_at: datetime | None
    progress: Annotated[Progress, in_place(Progress)]


class PersonIn(In):
    """A person needs an ID or an address. A field that is left out stays as it is."""

    model_config = example(external_id="s1001", name="Ada Byron", email="ada@example.org")

    external_id: str = ""
    name: str = ""
    email: str = ""
    team_id: str = Field("", description="Those with the same one form a team.")


class PlacingIn(In):
    entrant: Id | None = Field(description="Null takes them out of their team.")


class RosterFilter(Paging):
    search: str = Field("", description="In IDs, names, addresses, usernames and teams.")
    showing: Showing | None = None


def person_at(request: ApiRequest, slug: str, id: int) -> Participant:
    people = roster_of(request.auth, managed_at(request, slug))
    return found(people.filter(pk=id).first(), f"person {id} on this roster")


@router.get(ROSTER, response=Page[PersonOut])
def list_roster(request: ApiRequest, slug: str, wanted: Query[RosterFilter]) -> object:
    """Everybody who takes part or is asked to. All calls here are for its organizers."""
    competition, showing = managed_at(request, slug), wanted.showing or ""
    return wanted.of(roster_of(request.auth, competition, search=wanted.search, showing=showing))


@router.post(ROSTER, response={201: PersonOut})
def add_person(request: ApiRequest, slug: str, body: PersonIn) -> object:
    """They are not invited yet."""
    competition, details = managed_at(request, slug), Details(**body.given())
    person = roster.add_person(actor=request.auth, competition=competition, details=details)
    return person_at(request, slug, person.pk)


@router.patch(PERSON, response=PersonOut)
def edit_person(request: ApiRequest, slug: str, id: int, body: PersonIn) -> object:
    """A new address withdraws their invitation."""
    person = person_at(request, slug, id)
    details = replace(Details.of(person), **body.given())
    roster.edit_person(actor=request.auth, person=person, details=details)
    return person_at(request, slug, id)


@router.delete(PERSON, response={204: None})
def remove_person(request: ApiRequest, slug: str, id: int) -> None:
    """Their account stays, and so do their team's entries."""
    roster.remove_person(actor=request.auth, person=person_at(request, slug, id))


@router.put(f"{PERSON}/team", response=PersonOut)
def move_person(request: ApiRequest, slug: str, id: int, body: PlacingIn) -> object:
    """Into another team, or out of theirs. Entries stay with their team."""
    person = person_at(request, slug, id)
    entrant = entrant_in(request, person.competition, body.entrant) if body.entrant else None
    roster.move_person(actor=request.auth, person=person, entrant=entrant)
    return person_at(request, slug, id)


@router.post(f"{PERSON}/team", response={201: PersonOut})
def give_own_team(request: ApiRequest, slug: str, id: int) -> object:
    """So that somebody who has not uploaded can be given an extension, say."""
    roster.give_own_team(actor=request.auth, person=person_at(request, slug, id))
    return person_at(request, slug, id)


@router.post(f"{PERSON}/detach", response=PersonOut)
def detach_account(request: ApiRequest, slug: str, id: int) -> object:
    """For an invitation that the wrong account used. They can then be invited again."""
    roster.detach_account(actor=request.auth, person=person_at(request, slug, id))
    return person_at(request, slug, id)
