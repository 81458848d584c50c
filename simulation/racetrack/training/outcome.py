"""Runs a method on each track of a job, and gathers what it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from simulation.discipline import Json
from simulation.racetrack.rules import Rules
from simulation.racetrack.training.course import Course, Policies
from simulation.racetrack.training.tables import table_entry
from simulation.training.curves import Curve
from simulation.training.method import Job, Progress, Trained

NOTABLE_GAP = 0.1  # of the optimum
NOTABLE_CHANCE = 0.01  # of not finishing


@dataclass(frozen=True)
class Mastered:
    policies: Policies
    optimal_moves: float
    curve: Curve
    ticks: int
    evaluations: int


def on_each_track(job: Job, master: Callable[[Course, Progress], Mastered], advice: str) -> Trained:
    """`advice` says what to change if the result is poor."""
    rules = Rules.of(job.rules)
    named = [Course.of(venue, rules) for venue in job.venues]
    courses = list({course.track.grid: course for course in named}.values())
    results = job.map(master, courses)
    figures = list(map(_figures, courses, results))
    return Trained(
        entry=table_entry(courses, [result.policies for result in results]),
        curves=tuple(result.curve for result in results),
        ticks=sum(result.ticks for result in results),
        evaluations=sum(result.evaluations for result in results),
        best_fitness=fmean(each["expected_moves"] for each in figures),
        venues=tuple(figures),
        warnings=tuple(filter(None, (_warning(each, rules, advice) for each in figures))),
    )


def _figures(course: Course, result: Mastered) -> Json:
    moves, unfinished = course.evaluate(result.policies)
    return {
        "name": course.name,
        "expected_moves": round(moves, 6),
        "optimal_moves": round(result.optimal_moves, 6),
        "gap": round(moves - result.optimal_moves, 6) + 0.0,  # never -0.0
        "unfinished": round(unfinished, 6),
    }


def _warning(figures: Json, rules: Rules, advice: str) -> str:
    if figures["unfinished"] > NOTABLE_CHANCE:
        is_possible = 2 * figures["optimal_moves"] < rules.ticks
        return (
            f"On {figures['name']}, {figures['unfinished']:.0%} of its episodes do not finish "
            f"within {rules.ticks:,} moves. {advice if is_possible else 'Raise the rule ticks.'}"
        )
    if (share := figures["gap"] / figures["optimal_moves"]) > NOTABLE_GAP:
        return f"On {figures['name']}, it takes {share:.0%} more moves than the optimum. {advice}"
    return ""
