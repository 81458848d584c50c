"""The method `gp`: a follower on a pitch for ball following, and a team on any other."""

from dataclasses import replace
from functools import cache
from typing import cast

from simulation.soccer.discipline import DISCIPLINE
from simulation.soccer.training.breeding import Breeder
from simulation.soccer.training.coaching import Coach
from simulation.soccer.training.programs import ROOM, Anatomy, TreePolicy
from simulation.training.method import Job, Trained
from simulation.training.search import Search


@cache
def tree_policy(sample: str) -> TreePolicy:
    return cast(TreePolicy, TreePolicy.of_sample(DISCIPLINE, sample, ROOM))


def evolved(job: Job) -> tuple[Search, Trained]:
    is_team = DISCIPLINE.at(job.venues[0]).counts_goals
    job = replace(job, settings=job.settings.for_task(is_team=is_team))
    if is_team:
        coach = Coach(job, DISCIPLINE)
        search = Search(job, DISCIPLINE, tree_policy("gp-team"), coach.objective, coach)
    else:
        search = Search(job, DISCIPLINE, tree_policy("gp-follower"))
    anatomy = Anatomy.of(job.settings, is_team=is_team)
    is_noisy = search.schedule.changes
    return search, search.run(lambda seed: Breeder(job.settings, anatomy, is_noisy=is_noisy))


def gp(job: Job) -> Trained:
    return evolved(job)[1]
