"""Refuses rules and venues whose optimum cannot be found, since every match on them would fail.

Solving can take seconds, so it comes before the lock.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from competitions.contests.models import Competition
from competitions.errors import Refused
from simulation.discipline import Venue as VenueDocument
from simulation.errors import BadInput
from simulation.registry import get_discipline


def require_optimum(
    competition: Competition, venues: Iterable[VenueDocument], rules: Mapping[str, Any], field: str
) -> None:
    discipline = get_discipline(competition.discipline)
    if not discipline.knows_optimum:
        return
    for venue in venues:
        try:
            discipline.venue_facts(venue, discipline.rules(rules))
        except BadInput as error:
            raise Refused(f"{venue.name}: {error}", field=field) from error


def require_optimum_in_stages(competition: Competition, venue: VenueDocument, field: str) -> None:
    for stage in competition.stages.all():
        require_optimum(competition, [venue], stage.spec.rules, field)
