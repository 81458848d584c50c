"""Each starter of the learning competition, in the sandbox under its template's rules, on tracks
that it was not tuned on, beside a sample that does not learn."""

import time
from statistics import median

import racecraft
from benchmarks.report import Figure
from simulation.registry import get_discipline
from simulation.schooling.rules import LEAST_BUDGET, MODES

SEEDS = range(101, 111)  # each of a track and of its match


def learning():
    for discipline in map(get_discipline, ("circuit", "racetrack")):
        for mode in MODES:
            yield from _figures(discipline, mode)


def _figures(discipline, mode):
    rules = discipline.templates()[f"learning-{mode}"].stages[-1].rules
    learner, rival, *_ = discipline.samples_for(rules)

    def play(sample, seed, **changes):
        arguments = discipline.name, f"generated:{seed}", f"sample:{sample}"
        return racecraft.run(*arguments, seed=seed, **rules | changes)

    others = [play(rival, seed, budget=LEAST_BUDGET).results[0].outcome for seed in SEEDS]
    began = time.process_time()
    matches = [play(learner, seed) for seed in SEEDS]
    referee_seconds = (time.process_time() - began) / len(SEEDS)
    results = [match.results[0] for match in matches]
    exams = [result.outcome for result in results]

    name, unit = f"{discipline.name}, {mode}:", discipline.score_unit
    for share, point in (("5%", 0), ("25%", 4), ("50%", 9), ("100%", -1)):
        scores = (exam.measures["learning_curve"][point] for exam in exams)
        yield Figure(f"{name} {learner} at {share} of the budget", median(scores), unit)
    yield Figure(f"{name} its exam", median(exam.score for exam in exams), unit)
    yield Figure(f"{name} {rival}", median(other.score for other in others), unit)
    if discipline.knows_optimum:
        yield Figure(f"{name} optimum", median(exam.measures["optimum"] for exam in exams), unit)
    sign = 1 if discipline.higher_is_better else -1
    wins = sum(sign * a.score > sign * b.score for a, b in zip(exams, others, strict=True))
    yield Figure(f"{name} tracks on which it beats {rival}", wins, "of 10", (">=", 8))
    yield Figure(f"{name} exams finished in full", sum(exam.finished for exam in exams), "of 10")
    yield Figure(f"{name} CPU of the learner", median(r.report.cpu_seconds for r in results), "s")
    yield Figure(f"{name} CPU of the referee", referee_seconds, "s")
    wall_seconds = median(match.wall_seconds for match in matches)
    yield Figure(f"{name} speed", rules["budget"] / wall_seconds, "ticks/s")
    yield Figure(f"{name} replay", median(len(match.replay) for match in matches) / 1000, "kB")
