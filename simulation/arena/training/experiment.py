"""The paper's runs of evolution, and a test of their winners on seeds that none of them saw."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from statistics import fmean, median, stdev

import numpy as np

from simulation.arena.discipline import DISCIPLINE
from simulation.arena.training.evolution import evolve, machines, random_machine
from simulation.discipline import Json
from simulation.seeds import derive_seed
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Report, Table
from simulation.training.players import player_named
from simulation.training.policy import Player, Policy
from simulation.training.rollouts import Rollouts
from simulation.training.search import Search
from simulation.training.space import flattened
from simulation.training.trials import Trial

PAPERS_BEST = {"life_s": 60, "best_s": 428, "generation": 28}
RANDOM = "Random machines"
ENDS = 5  # generations that are averaged at each end of a run


@dataclass(frozen=True)
class Run:
    life_s: int
    run: int
    seed: int
    first_mean_s: float
    last_mean_s: float
    best_s: float
    generation: int  # of that best


@dataclass(frozen=True)
class Tested:
    life_s: int
    robot: str
    mean_s: float
    median_s: float
    gain_s: float  # over random machines on the same seeds
    gain_error_s: float  # its standard error


def run(job: Job) -> Report:
    lives, count, policy = job.settings.life, job.settings.runs, machines()
    all_rules = [DISCIPLINE.rules(job.rules | {"life": life}) for life in lives]
    runs, curves = [], []
    tested: list[Tested] = []
    for index, rules in enumerate(all_rules):
        life, searches = rules["life"], []
        for number in range(1, count + 1):
            share = (index * (count + 1) + number - 1, len(lives) * (count + 1))
            part = _part(job, rules, f"{life} s, run {number}", *share)
            search, _ = evolve(replace(part, seed=derive_seed(job.seed, life, number)), policy)
            searches.append(search)
            runs.append(_run(search, number))
        share = ((index + 1) * (count + 1) - 1, len(lives) * (count + 1))
        tested += _tested(_part(job, rules, f"{life} s", *share), policy, searches)
        curves.append(_curve(life, searches))
    return Report(
        tables=(_runs_table(runs, job.settings.repeats), _tested_table(tested, job)),
        figures={
            "runs": list(map(asdict, runs)),
            "tested": list(map(asdict, tested)),
            "paper": PAPERS_BEST,
        },
        curves=tuple(curves),
    )


def _part(job: Job, rules: Json, name: str, before: int, parts: int) -> Job:
    return replace(
        job.part(before / parts, 1 / parts),
        rules=rules,
        tell=lambda status: job.tell(f"{name}. {status}"),
    )


def _run(search: Search, number: int) -> Run:
    job, history = search.job, search.history
    means = fmean(history.mean[:ENDS]), fmean(history.mean[-ENDS:])
    best = int(np.argmax(history.best))
    return Run(job.rules["life"], number, job.seed, *means, history.best[best], best + 1)


def _tested(job: Job, policy: Policy, searches: Sequence[Search]) -> Iterator[Tested]:
    # The runs count their seeds up from numbers of 32 bits, and never get this far.
    first = 2**48 + derive_seed(job.seed, "test")
    seeds = range(first, first + job.settings.test_lives)
    trials = [Trial(venue, job.rules, seed) for venue in job.venues for seed in seeds]
    # Only shipped samples play here, so the one that is no policy can do without the sandbox.
    job = replace(job, settings=job.settings.model_copy(update={"trusted": True}))

    def machine_of(name: str) -> list[Player]:
        return [Player(policy, player_named(DISCIPLINE, name).parameters)]

    states = job.settings.states
    robots = {
        RANDOM: [Player(policy, flattened(random_machine(states, t.seed))) for t in trials],
        "Stands still": [player_named(DISCIPLINE, "sample:idle")],
        **{f"Winner {n}": [Player(policy, each.best)] for n, each in enumerate(searches, 1)},
        "sample:evolved": machine_of("sample:evolved"),
        "sample:simple, designed": machine_of("sample:simple"),
    }
    lived: dict[str, list[float]] = {}
    for name, players in robots.items():
        job.tell(f"Testing: {name}")
        given = (player.parameters.tobytes() for player in players)
        lived[name] = own = job.journal.step(given, partial(_lives_s, job, players, trials))
        gains = np.subtract(own, lived[RANDOM]).tolist()
        error = stdev(gains) / math.sqrt(len(gains))
        yield Tested(job.rules["life"], name, fmean(own), median(own), fmean(gains), error)
        job.progress(len(lived) / len(robots))


def _lives_s(job: Job, players: Sequence[Player], trials: Sequence[Trial]) -> list[float]:
    """One player has all the trials, or each has its own."""
    rollouts = Rollouts(job, DISCIPLINE, players[0].family)
    shares = [trials] if len(players) == 1 else [[trial] for trial in trials]
    return [
        rollout.outcome.score
        for player, share in zip(players, shares, strict=True)
        for rollout in rollouts.play([player.parameters], share)[0]
    ]


def _curve(life: int, searches: Sequence[Search]) -> Curve:
    histories = dict(enumerate((search.history for search in searches), 1))
    length = min(len(history.mean) for history in histories.values())
    means = {number: history.mean[:length] for number, history in histories.items()}
    return Curve(
        venue=f"{life} s of life at the start",
        x=Column("generation", range(1, length + 1), "Generation"),
        columns=(
            Column("mean", np.mean(list(means.values()), axis=0).tolist(), "All runs"),
            *(Column(f"mean_{n}", mean, f"Run {n}") for n, mean in means.items()),
            *(Column(f"best_{n}", history.best[:length]) for n, history in histories.items()),
        ),
        y_label="Average fitness of the generation (s)",
    )


def _runs_table(runs: Sequence[Run], repeats: int) -> Table:
    rows = [["Life", "Run", f"First {ENDS}", f"Last {ENDS}", "Best", "In generation"]]
    for each in runs:
        seconds = (f"{s:.1f}" for s in (each.first_mean_s, each.last_mean_s, each.best_s))
        rows.append([str(each.life_s), str(each.run), *seconds, str(each.generation)])
    life, best, generation = map(str, PAPERS_BEST.values())
    rows.append([life, "Paper's best", "", "higher", best, generation])
    fitness = "one life" if repeats == 1 else f"the mean of {repeats} lives"
    return Table(
        "Average fitness of the first and last generations, and the best individual's (s)",
        rows,
        f"A fitness is {fitness} in each arena. The paper's arena is not ours: it gives no sizes, "
        "counts or speeds.",
    )


def _tested_table(tested: Sequence[Tested], job: Job) -> Table:
    rows = [["Life", "Robot", "Mean", "Median", "Beyond random"]]
    for each in tested:
        gain = "" if each.robot == RANDOM else f"{each.gain_s:+.1f} ± {each.gain_error_s:.1f}"
        rows.append(
            [str(each.life_s), each.robot, f"{each.mean_s:.1f}", f"{each.median_s:.1f}", gain]
        )
    return Table(
        f"Seconds lived on {job.settings.test_lives} unseen seeds",
        rows,
        "Each life of the random machines is another machine's. ± is one standard error.",
    )
