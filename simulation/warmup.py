"""Compiles a discipline's kernels, or loads them, by using them. `make install` runs this."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import as_completed
from contextlib import suppress
from io import BytesIO

import numpy as np

from simulation.discipline import Discipline, Json, Venue
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.match import play
from simulation.processes import pool_of
from simulation.recording import Recording
from simulation.registry import discipline_names, get_discipline
from simulation.results import MatchSpec
from simulation.schooling.rules import MODES
from simulation.seats.base import Briefing, Seat
from simulation.seats.relay import Relay, Rounding
from simulation.seats.trusted import TrustedSeat


def warm_up(discipline: Discipline, make_seat: Callable[[Entry], Seat]) -> None:
    venue = discipline.load_venue(discipline.ordinary_venue)
    spec = MatchSpec(discipline.name, venue, discipline.check_rules({}), 0, ("idle",))
    play(spec, [make_seat(discipline.sample("idle"))], replay=BytesIO())
    with suppress(BadInput):  # not every discipline has one
        discipline.dialect(Briefing(discipline.sensors({}), discipline.controls, (), seed=0))


def _warm_up_environment(discipline: Discipline, venue: Venue, rules: Json) -> None:
    from simulation.learning.batch import Batch, Options
    from simulation.learning.task import task_for

    if discipline.has_environment:
        Batch([task_for(discipline, venue, rules, seats=1)], Options(), discipline.seat_setup({}))


def _warm_up_learning(discipline: Discipline) -> None:
    from simulation.training.method import Job, settings_and_rules

    venue, rules = discipline.load_venue(discipline.ordinary_venue), discipline.rules({})
    _warm_up_environment(discipline, venue, rules)
    for method in discipline.methods().values():
        if method.briefest is None:
            continue
        settings, own_rules = settings_and_rules(discipline, method, method.briefest)
        method.train(Job((venue,), own_rules, settings, 0, 1, lambda share: None))


def _warm_up_lessons(discipline: Discipline) -> None:
    venue = discipline.load_venue(discipline.ordinary_venue)
    for rules in ({"learning": mode} for mode in MODES if discipline.curriculum):
        learner = discipline.sample(discipline.samples_for(rules)[-1])
        spec = MatchSpec(discipline.name, venue, discipline.check_rules(rules), 0, ("learner",))
        play(spec, [TrustedSeat(learner)])


def _warm_up_other_rules(discipline: Discipline) -> None:
    venue, setup = discipline.load_venue(discipline.ordinary_venue), discipline.seat_setup({})
    for rules in map(discipline.rules, discipline.rules_with_more_kernels):
        discipline.world(venue, rules, 0, [setup])
        _warm_up_environment(discipline, venue, rules)


def _warm_up_relay(discipline: Discipline) -> None:
    if sys.platform == "linux":  # where the sandbox is, though it may not be usable from here
        venue, setup = discipline.load_venue(discipline.ordinary_venue), discipline.seat_setup({})
        world = discipline.world(venue, discipline.rules({}), 0, [setup])
        rounding = Rounding(np.zeros((1, 1)), np.zeros((1, 1)), np.zeros((1, 1), np.int64))
        Relay([], world, Recording(discipline, world, None, None), rounding)


def _compile(name: str) -> str:
    """All the kernels of a discipline. Gives its title."""
    gc.set_threshold(50_000, 20, 20)  # Numba makes many objects, and little garbage
    for task in get_discipline(name).tasks().values():
        warm_up(task, TrustedSeat)
        _warm_up_relay(task)
        _warm_up_learning(task)
        _warm_up_lessons(task)
        _warm_up_other_rules(task)
    return get_discipline(name).title


def _compile_all() -> None:
    from loky import cpu_count

    names = discipline_names()
    with pool_of(min(cpu_count(), len(names))) as pool:
        jobs = as_completed([pool.submit(_compile, name) for name in names])
        for done, job in enumerate(jobs, start=1):
            print(f"  {done} of {len(names)}: {job.result()}", flush=True)


if __name__ == "__main__":
    _compile_all()
