from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection

from competitions.contests.creation import create_demos
from competitions.contests.interruptions import cancel_stage, pause_stage, resume_stage
from competitions.errors import Refused
from competitions.matches.services import sweep
from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import by_skill, order, stage, start
from tests.factories import SHORT, upload

pytestmark = pytest.mark.django_db(transaction=True)

THREADS = 4


def at_once(job):
    barrier = Barrier(THREADS)

    def run(_):
        barrier.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def test_simultaneous_first_uploads_make_one_team_with_numbered_versions(ada, cup):
    entries = at_once(lambda: upload(ada, cup))
    assert sorted(entry.version for entry in entries) == [1, 2, 3, 4]
    assert cup.entrants.count() == 1


def test_workers_and_sweeps_together_take_each_step_once():
    [demo] = create_demos(numbers=SHORT | {"runs": 3, "grids": 4})

    at_once(lambda: [(finish_all(), sweep()) for _ in range(3)])

    assert set(demo.matches.values_list("state", "attempt")) == {("finished", 1)}
    assert demo.matches.filter(stage__key="stage-2").count() == 4
    assert [publication.is_final for publication in demo.publications.all()] == [True]


def test_a_stage_interrupted_under_busy_workers_ends_with_one_result_per_match(four, chair):
    def interrupt():
        for _ in range(5):
            start(four)
            with suppress(Refused):  # the workers may have finished it
                pause_stage(actor=chair, stage=stage(four))
                resume_stage(actor=chair, stage=stage(four))
            cancel_stage(actor=chair, stage=stage(four), reason="Again")
        start(four)

    def keep_working():
        for _ in range(20):
            finish_all(by_skill)
            sweep()

    jobs = [interrupt] + [keep_working] * (THREADS - 1)
    at_once(lambda: jobs.pop()())
    keep_working()

    assert order(four) == ["ann", "ben", "cy", "di"]
    assert list(stage(four).matches.values_list("edition", "results__attempt")) == [(6, 1)] * 4
    assert not four.matches.filter(state="cancelled", results__isnull=False).exists()
