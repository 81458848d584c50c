"""What a trained entry scores in whole matches, which `racecraft run` can repeat."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from simulation.discipline import Json
from simulation.names import counted
from simulation.training.rollouts import Rollouts
from simulation.training.schedule import Schedule
from simulation.training.space import Vector
from simulation.training.trials import UNFINISHED_S, Rollout, race_time_s, score_objective


def figures_by_venue(
    parameters: Vector, schedule: Schedule, rollouts: Rollouts
) -> Iterator[tuple[Json, str]]:
    """Each with any warning about it."""
    rules = schedule.job.rules
    measure = score_objective(schedule.discipline, rules).measure
    for use, trials in ("training", schedule.fixed_trials), ("validation", schedule.test_trials):
        (played,) = rollouts.play([parameters], trials)
        for venue in {id(trial.venue): trial.venue for trial in trials}.values():
            pairs = [pair for pair in zip(trials, played, strict=True) if pair[0].venue is venue]
            runs = [rollout for _, rollout in pairs]
            unfinished = sum(race_time_s(run) >= UNFINISHED_S for run in runs if rules.get("laps"))
            figures = {
                "name": venue.name,
                "use": use,
                "score": fmean(map(measure, runs)),
                "unfinished": unfinished,
                "matches": [
                    {"seed": trial.seed, "seat": trial.seat, "score": run.outcome.score}
                    for trial, run in pairs
                ],
            }
            yield figures, _setback(venue.name, runs, unfinished)


def _setback(venue: str, runs: Sequence[Rollout], unfinished: int) -> str:
    of_all = f"of {counted(len(runs), 'run')} on {venue}"
    if failed := [run.detail for run in runs if run.failed]:
        return f"The entry fails in {len(failed)} {of_all}. {failed[0]}".rstrip()
    if unfinished:
        return (
            f"The entry does not finish {unfinished} {of_all}. Each counts as a million seconds "
            "and more."
        )
    return ""
