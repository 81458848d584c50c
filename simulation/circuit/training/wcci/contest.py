"""Plays the two stages of the site's own template, planned and scored as they are there."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.templates import ENTRIES_OF_2008, WCCI_2008
from simulation.circuit.training.wcci.tables import distances_table, points_table
from simulation.discipline import Json
from simulation.names import counted, numbered, one_line
from simulation.results import MatchSpec
from simulation.samples import SAMPLE_PREFIX
from simulation.scoring.kinds import KINDS
from simulation.scoring.runs import Run
from simulation.scoring.stage import PlannedMatch
from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed
from simulation.training.matches import LineUp, play_line_ups
from simulation.training.method import Job, Report
from simulation.training.players import python_entry

MATCHES_AT_A_TIME = 16  # what a run that is broken off loses at most


def hold(job: Job) -> Report:
    settings, tracks = job.settings, [venue.name for venue in job.venues]
    _, solo, racing = WCCI_2008.stages
    solo = replace(solo, repeats=settings.runs, rules=job.rules)
    racing_rules = DISCIPLINE.rules(job.rules | {"ticks": None, "laps": settings.laps})
    racing = replace(racing, repeats=settings.races, rules=racing_rules)

    contest = Contest(job)
    first = contest.standings(solo, range(len(contest.names)))
    second = contest.standings(racing, [contest.names.index(row["entrant"]) for row in first])
    runs = f"{counted(settings.runs, 'run')} of {counted(job.rules['ticks'], 'tick')}"
    races = f"{counted(settings.races, 'race')} of {counted(settings.laps, 'lap')}"
    tables = distances_table(tracks, first, runs), points_table(tracks, second, races)
    noted = tuple(
        replace(table, note="\n".join(filter(None, [table.note, *contest.failures[stage.key]])))
        for table, stage in zip(tables, (solo, racing), strict=True)
    )
    return Report(noted, {"tracks": tracks, "stage_1": first, "stage_2": second})


class Contest:
    def __init__(self, job: Job) -> None:
        given = [*(SAMPLE_PREFIX + name for name in ENTRIES_OF_2008), *job.settings.entrants]
        self._job, self._entries = job, [python_entry(DISCIPLINE, name) for name in given]
        paths = (Path(name.removeprefix(SAMPLE_PREFIX)) for name in given)
        self.names = numbered(one_line(path.name) for path in paths)
        self.failures: dict[str, list[str]] = {}  # by stage, each entrant's first
        self._seats_played = 0
        self._seats = len(given) * len(job.venues) * (job.settings.runs + job.settings.races)

    def standings(self, stage: StageSpec, field: Sequence[int]) -> list[Json]:
        stage, kind = replace(stage, venue_count=len(self._job.venues)), KINDS[stage.kind]
        seed = derive_seed(self._job.seed, "stage", stage.key)
        runs = self._runs(stage, kind.plan(stage, field, [], seed))
        # In the paper, even the car that could not get round the speedway has points there.
        classified = [replace(run, finished=True) for run in runs]
        return [
            {
                "entrant": self.names[placing.competitor],
                "rank": placing.rank,
                "score": placing.score,
                "medians": [cell.score for cell in placing.cells],
                "least": [cell.low for cell in placing.cells],
                "greatest": [cell.high for cell in placing.cells],
                "unfinished": sum(
                    run.competitor == placing.competitor and not run.took_the_flag for run in runs
                ),
            }
            for placing in kind.score(stage, field, classified, seed, higher_is_better=True)
        ]

    def _runs(self, stage: StageSpec, plans: Sequence[PlannedMatch]) -> list[Run]:
        job, runs = self._job, []
        failures: dict[str, str] = {}
        sources = [repr(sorted(entry.files.items())).encode() for entry in self._entries]
        for first in range(0, len(plans), MATCHES_AT_A_TIME):
            job.tell(f"{stage.title}, match {first + 1} of {len(plans)}")
            play = partial(self._play, stage, plans[first : first + MATCHES_AT_A_TIME])
            for fields, failure in job.journal.step(sources, play):
                runs.append(run := Run(**fields))
                if run.failed:
                    failures.setdefault(self.names[run.competitor], one_line(failure))
            job.progress((self._seats_played + len(runs)) / self._seats)
        self._seats_played += len(runs)
        self.failures[stage.key] = [f"{name} failed. {why}" for name, why in failures.items()]
        return runs

    def _play(self, stage: StageSpec, plans: Sequence[PlannedMatch]) -> list[tuple[Json, str]]:
        """Each run, with what there is to say of it."""
        job = self._job

        def line_up(plan: PlannedMatch) -> LineUp:
            names = tuple(self.names[each] for each in plan.competitors)
            spec = MatchSpec(DISCIPLINE.name, job.venues[plan.venue], stage.rules, plan.seed, names)
            return LineUp(spec, tuple(self._entries[each] for each in plan.competitors))

        results = play_line_ups(
            map(line_up, plans), workers=job.workers, trusted=job.settings.trusted
        )
        return [
            (asdict(run), seat.detail)
            for plan, result in zip(plans, results, strict=True)
            for run, seat in zip(plan.runs(result, 0), result.results, strict=True)
        ]
