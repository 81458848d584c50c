"""Makes a competition's starter kit, for the API and the upload page."""

from django.http import HttpRequest

from competitions.contests.models import Competition
from competitions.entries.practice import practice_plan
from racecraft.kit import Kit, Run
from simulation.registry import get_discipline


def kit_for(request: HttpRequest, competition: Competition) -> Kit:
    runs, venues = [], {}
    for venue, planned, rules in practice_plan(competition):
        file = f"venue-{venue.index + 1}.json"
        venues[file] = venue.load()
        runs.append(
            Run(venue=venue.name, file=file, repeat=planned.repeat, seed=planned.seed, rules=rules)
        )
    return Kit(
        site=request.build_absolute_uri("/").rstrip("/"),
        competition=competition.slug,
        discipline=competition.discipline,
        engine_version=get_discipline(competition.discipline).engine_version,
        runs=runs,
        venues=venues,
    )
