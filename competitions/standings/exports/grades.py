"""A row for each person, with who they are beside how their team did. It is for organizers."""

from typing import Any

from competitions.contests.models import Competition
from competitions.contests.permissions import User
from competitions.standings.exports.formats import file_of
from competitions.standings.exports.selectors import current_sheets
from competitions.standings.exports.sheets import DISQUALIFIED, Column, Sheet
from competitions.teams.selectors import Progress, roster_of

_IDENTITY = {
    "ID": "external_id",
    "Name": "name",
    "Email": "email",
    "Username": "user__username",
    "Team ID": "entrant__external_id",
    "Team": "entrant__name",
}
# Of the standings' columns, those that the identity and the status take the place of.
_REPLACED = {"Entrant", "Team ID", "Usernames", "Baseline", "Note"}


def grades_file(user: User, competition: Competition, suffix: str) -> tuple[str, bytes] | None:
    if suffix not in ("csv", "xlsx"):
        return None
    return file_of([grades_of(user, competition)], f"{competition.slug}-grades", suffix)


def grades_of(user: User, competition: Competition) -> Sheet:
    """In the order of the overall standings. Those without a rank follow in the roster's."""
    facts = "entrant", "entrant__disqualification", "progress"
    people = list(roster_of(user, competition).values(*_IDENTITY.values(), *facts))
    overall, *_ = current_sheets(user, competition) or [Sheet("", "", [])]
    standings = {column.heading: column.values for column in overall.columns}
    places = {pk: place for place, pk in enumerate(overall.entrant_ids)}
    ranked = {pk: place for pk, place in places.items() if standings["Rank"][place]}
    people.sort(key=lambda person: ranked.get(person["entrant"], len(places)))
    rows = [ranked.get(person["entrant"]) for person in people]

    def status(person: dict[str, Any], row: int | None) -> str:
        if row is None:
            return _why_unranked(person, has_standings=bool(places))
        return str(standings["Note"][row] or "Ranked")

    columns = [Column(h, [person[field] for person in people]) for h, field in _IDENTITY.items()]
    columns += [
        Column("Status", list(map(status, people, rows))),
        Column("Note", list(map(_note, people))),
    ]
    columns += [
        Column(column.heading, [None if row is None else column.values[row] for row in rows])
        for column in overall.columns
        if column.heading not in _REPLACED
    ]
    return Sheet("", "Grades", columns)


def _why_unranked(person: dict[str, Any], *, has_standings: bool) -> str:
    if person["entrant__disqualification"]:
        return DISQUALIFIED
    if person["progress"] == Progress.NO_UPLOAD:
        return "Never submitted"
    if person["progress"] == Progress.NOT_WORKING:
        return "No working entry in time"
    return "Not in a finished stage" if has_standings else "No stage has finished yet"


def _note(person: dict[str, Any]) -> str:
    if not person["user__username"]:
        has_row = person["name"] or person["email"]
        return "Never accepted the invitation" if has_row else "Has no account"
    return "" if person["external_id"] or person["email"] else "Not on the roster"
