"""Wake-ups, on a real Redis."""

import time

import pytest
import redis

from competitions.matches.waking import MOST_WAITING
from tests.services import shared_services
from tests.site_process import SiteProcess, wait_for

pytestmark = pytest.mark.large

WAKE = """
from competitions.matches.waking import wake_a_worker
import time
for _ in range({times}):
    wake_a_worker()
    time.sleep({pause})
"""


def test_few_wake_ups_pile_up_and_an_idle_worker_takes_every_one(tmp_path):
    servers = shared_services().new_site(files_in_s3=False)
    with (
        redis.Redis.from_url(servers["REDIS_URL"]) as broker,
        SiteProcess(tmp_path, role="web", servers=servers) as web,
    ):
        web.manage("shell", "-c", WAKE.format(times=5 * MOST_WAITING, pause=0.05))
        assert 1 < broker.llen("celery") <= MOST_WAITING
        message = broker.lindex("celery", 0)

        with SiteProcess(tmp_path, "--workers=1", role="worker", servers=servers):
            for _ in range(3):
                wait_for(lambda: not broker.exists("celery", "unacked"))
                time.sleep(0.3)
                broker.lpush("celery", message)
            wait_for(lambda: not broker.exists("celery", "unacked"))
