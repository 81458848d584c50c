"""The queue with a real broker and a real worker of two processes. Nothing sweeps here."""

import os
import subprocess
import sys
import time

import pytest

from competitions.contests.creation import create_demos
from competitions.entries.models import Entry
from competitions.matches.models import Match
from tests.factories import SHORT, upload

pytestmark = pytest.mark.django_db(transaction=True)

DAWDLER = """\
import time

class Controller:
    def act(self, obs):
        time.sleep(0.004)
        return {}
"""


@pytest.fixture
def worker():
    command = ["-m", "celery", "--app", "racecraft.celery", "worker", "--concurrency", "2"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "racecraft.settings"}
    with subprocess.Popen([sys.executable, *command], env=environment) as process:
        yield process
        process.terminate()


def wait_for(rows, worker):
    deadline = time.monotonic() + 200
    while not rows.exists():
        assert worker.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_workers_run_the_demo_take_an_upload_and_stop_cleanly(ada, worker):
    [demo] = create_demos(numbers=SHORT)
    entry = upload(ada, demo)
    wait_for(Entry.objects.filter(pk=entry.pk, status="ready"), worker)
    wait_for(demo.publications.filter(is_final=True), worker)

    winner = demo.publications.get().board.overall.rows[0]
    assert (winner.score, winner.is_baseline) == (10, True)
    assert set(demo.matches.filter(kind="ranked").values_list("attempt", flat=True)) == {1}

    slow = Match.objects.filter(seats__entry=upload(ada, demo, DAWDLER), kind="check")
    wait_for(slow.filter(state="running"), worker)
    worker.terminate()

    assert worker.wait() == 0
    assert list(slow.values_list("state", "faults")) == [("queued", 0)]
