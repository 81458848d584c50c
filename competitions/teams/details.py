"""What a row of the roster must be, whether it was typed or imported."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from competitions.errors import Refused
from competitions.teams.models import Participant
from simulation.names import one_line

MAX_PEOPLE = 5000
NOUNS = {"external_id": "ID", "name": "name", "email": "email address", "team_id": "team ID"}
_LIMITS = {"external_id": 100, "name": 200, "email": 254, "team_id": 100}  # characters


@dataclass(frozen=True)
class Details:
    external_id: str = ""
    name: str = ""
    email: str = ""
    team_id: str = ""

    @classmethod
    def of(cls, person: Participant) -> "Details":
        team_id = person.entrant.external_id if person.entrant else ""
        return cls(person.external_id, person.name, person.email, team_id)

    @property
    def personal(self) -> dict[str, str]:
        """The fields of a `Participant`."""
        return {"external_id": self.external_id, "name": self.name, "email": self.email}


def checked(details: Details) -> Details:
    """Tidied, unless it is refused."""
    values = {field: one_line(getattr(details, field)) for field in _LIMITS}
    for field, limit in _LIMITS.items():
        if len(values[field]) > limit:
            raise Refused(f"The {NOUNS[field]} is longer than {limit} characters.", field=field)
    if email := values["email"]:
        try:
            validate_email(email)
        except ValidationError as error:
            raise Refused(f"“{email}” is not an email address.", field="email") from error
    elif not values["external_id"]:
        raise Refused("A person needs an ID or an email address.", field="external_id")
    return Details(**values | {"email": email.lower()})


def loosely(identifier: str) -> str:
    """The same without its leading zeros, with its thousands grouped, or in another case."""
    if re.fullmatch(r"\d{1,3}([., ]\d{3})+", identifier):
        identifier = re.sub(r"\D", "", identifier)
    return (identifier.lstrip("0") or "0") if identifier.isdecimal() else identifier.casefold()


def refuse_past_limit(people: int) -> None:
    if people > MAX_PEOPLE:
        raise Refused(f"A roster holds at most {MAX_PEOPLE:,} people. This would make {people:,}.")
