from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from competitions.contests.services import create_demos
from competitions.matches.services import sweep
from tests.competitions.scripted import finish_all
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
