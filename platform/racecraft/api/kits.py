"""Makes a competition's starter kit, for the API and the upload page."""

from django.http import HttpRequest

from competitions.contests.models import Competition
from competitions.entries.practice import practice_plan
from competitions.matches.limits import practice_limits
from racecraft.kit import Kit, Run, venue_file
from simulation.entry.archive import to_zip
from simulation.entry.model import Entry
from simulation.registry import get_discipline


def kit_for(request: HttpRequest, competition: Competition) -> Kit:
    runs, venues = [], {}
    for venue, planned, rules in practice_plan(competition):
        file = venue_file(venue.index)
        venues[file] = venue.load()
        runs.append(
            Run(
                venue=venue.name,
                file=file,
                repeat=planned.repeat,
                seed=planned.seed,
                rules=rules,
                opponent=planned.opponent,
            )
        )
    return Kit(
        site=request.build_absolute_uri("/").rstrip("/"),
        competition=competition.slug,
        discipline=competition.discipline,
        engine_version=get_discipline(competition.discipline).engine_version,
        limits=practice_limits(competition),
        runs=runs,
        venues=venues,
    )


def starter_file(
    request: HttpRequest, competition: Competition, language: str, *, with_kit: bool
) -> tuple[str, bytes] | None:
    """A working driver's file name and bytes. None if there is none in that language."""
    discipline = get_discipline(competition.discipline)
    starter = discipline.starters_for(competition.practice_rules).get(language)
    if not starter:
        return None
    entry, slug = starter.entry, competition.slug
    if with_kit:
        # In a folder, so that the kit's hidden one moves with the driver.
        files = {**entry.files, **kit_for(request, competition).files()}
        wrapped = {f"{slug}/{path}": data for path, data in files.items()}
        return f"{slug}-{language}.zip", to_zip(Entry(wrapped, f"{slug}/{entry.main}"))
    if len(entry.files) == 1:
        return entry.main, entry.files[entry.main]
    noun = "driver" if competition.is_race else "controller"
    return f"{noun}-{language}.zip", to_zip(entry)
