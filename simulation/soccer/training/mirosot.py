"""The paper's experiment: does a follower that evolved on few scenarios follow from any start?"""

from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean, median

import numpy as np

from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.match import play
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat
from simulation.soccer.discipline import DISCIPLINE
from simulation.soccer.training.evolution import evolved, tree_policy
from simulation.soccer.training.settings import Genetic
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Report, Table
from simulation.training.rollouts import Rollouts
from simulation.training.space import Vector
from simulation.training.trials import Trial

UNSEEN_VENUE, UNSEEN_SEEDS = "follow-random", 1_000_000  # above those of the runs
BASELINES = "idle", "chaser", "simple"
TERMINALS, ADFS = ("basic", "extended"), (0, 2)


@dataclass(frozen=True)
class Kind:
    """Of run."""

    venue: Venue
    terminals: str
    adfs: int


@dataclass(frozen=True)
class Run:
    seen: list[float]  # the score of each generation's best
    unseen: list[float]
    ticks: int


def mirosot(job: Job) -> Report:
    for venue in job.venues:
        if DISCIPLINE.at(venue).counts_goals:
            raise BadInput(
                f"{venue.name} is not for ball following. Try follow-one or follow-eight."
            )
    random_starts = DISCIPLINE.load_venue(UNSEEN_VENUE)
    first = job.seed + UNSEEN_SEEDS
    tests = [Trial(random_starts, job.rules, first + at) for at in range(job.settings.tests)]
    baselines = {
        name: {
            "seen": [_score(name, Trial(venue, job.rules, job.seed)) for venue in job.venues],
            "unseen": fmean(_score(name, test) for test in tests),
        }
        for name in BASELINES
    }
    kinds = [Kind(*each) for each in product(job.venues, TERMINALS, ADFS)]
    share = 1 / len(kinds)
    runs = [_runs(job.part(at * share, share), kind, tests) for at, kind in enumerate(kinds)]
    rows = list(map(_figures, kinds, runs))
    return Report(
        tables=(_evolved_table(job, rows, baselines), _baseline_table(job, baselines)),
        figures={"evolved": rows, "baselines": baselines},
        curves=tuple(
            _curve(job, *each, baselines["idle"]) for each in zip(kinds, runs, strict=True)
        ),
    )


def _score(sample: str, trial: Trial) -> float:
    spec = MatchSpec(DISCIPLINE.name, trial.venue, trial.rules, trial.seed, (sample,))
    return play(spec, [TrustedSeat(DISCIPLINE.sample(sample))]).results[0].outcome.score


def _runs(job: Job, kind: Kind, tests: list[Trial]) -> list[Run]:
    study = job.settings
    settings = Genetic.model_validate(
        {"terminals": kind.terminals, "adfs": kind.adfs, "validation": "none"}
        | study.model_dump(include={"population", "generations"})
    )
    runs = []
    for number in range(study.runs):
        job.tell(f"{_name(kind)}: run {number + 1} of {study.runs}")
        one = replace(
            job.part(number / study.runs, 1 / study.runs),
            venues=(kind.venue,),
            settings=settings,
            seed=job.seed + number,
            tell=lambda status: None,
        )
        search, trained = evolved(one)
        champions = [champion.parameters for champion in search.champions]
        runs.append(Run(search.history.best, _tested(job, champions, tests), trained.ticks))
    return runs


def _tested(job: Job, champions: list[Vector], tests: list[Trial]) -> list[float]:
    def play_all() -> list[float]:
        played = Rollouts(job, DISCIPLINE, tree_policy("gp-follower")).play(champions, tests)
        return [fmean(each.outcome.score for each in rollouts) for rollouts in played]

    return job.journal.step((each.tobytes() for each in champions), play_all)


def _name(kind: Kind) -> str:
    return f"{kind.venue.name}, {kind.terminals} terminals, {kind.adfs or 'no'} ADFs"


def _figures(kind: Kind, runs: list[Run]) -> Json:
    return {
        "venue": kind.venue.name,
        "terminals": kind.terminals,
        "adfs": kind.adfs,
        "seen": [run.seen[-1] for run in runs],
        "unseen": [run.unseen[-1] for run in runs],
        "ticks": sum(run.ticks for run in runs),
    }


def _evolved_table(job: Job, rows: list[Json], baselines: Json) -> Table:
    headings = "Evolved on", "Terminals", "ADFs", "There", "Unseen", "Range", "Beat the chaser"
    chaser, study = baselines["chaser"]["unseen"], job.settings
    cells = [
        (
            row["venue"],
            row["terminals"],
            str(row["adfs"]),
            f"{median(row['seen']):.1f}",
            f"{median(row['unseen']):.0f}",
            f"{min(row['unseen']):.0f} to {max(row['unseen']):.0f}",
            f"{sum(score < chaser for score in row['unseen'])} of {study.runs}",
        )
        for row in rows
    ]
    note = (
        f"Scores are in m², and lower is better. Each is the median of {study.runs} runs of "
        f"{study.population} programs and {study.generations} generations. Unseen is the mean of "
        f"{study.tests} matches on {UNSEEN_VENUE}, and the last two columns are of that. The "
        "paper's first attempt had one scenario, and its second had eight and more terminals. "
        "Neither had ADFs. It found the first almost useless from another start, and the second "
        "notably better, and gives no scores."
    )
    return Table("Evolved followers", [headings, *cells], note)


def _baseline_table(job: Job, baselines: Json) -> Table:
    headings = "Sample", *(venue.name for venue in job.venues), "Unseen"
    cells = [
        (name, *(f"{score:.1f}" for score in scores["seen"]), f"{scores['unseen']:.0f}")
        for name, scores in baselines.items()
    ]
    return Table("Written followers", [headings, *cells])


def _curve(job: Job, kind: Kind, runs: list[Run], idle: Json) -> Curve:
    """Relative to standing still, since the two scores are sums over different scenarios."""
    idle_there = idle["seen"][job.venues.index(kind.venue)]
    seen = (100 * np.median([run.seen for run in runs], axis=0) / idle_there).tolist()
    unseen = (100 * np.median([run.unseen for run in runs], axis=0) / idle["unseen"]).tolist()
    return Curve(
        venue=_name(kind),
        x=Column("generation", range(1, len(seen) + 1), "Generation"),
        columns=(
            Column("seen", seen, "On its scenarios"),
            Column("unseen", unseen, "On unseen starts"),
        ),
        y_label="Median score of the best (% of standing still)",
    )
