import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from competitions.contests.progress import advance_after
from competitions.contests.rejudging import start_rejudge
from tests.addresses import credentials
from tests.crowd import make_crowd

PAGES = ("practice/", "leaderboard/", "leaderboard/?stage=stage-1&q=team", "ranks/?stage=practice")
PAGES += ("matches/?stage=stage-1", "head-to-head/?stage=practice&first=Team 1&second=Team 2")


def test_the_number_of_queries_does_not_grow_with_the_field(db):
    def counts(crowd):
        client = Client(headers=credentials(crowd.entrant))
        for page in PAGES:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(crowd.competition.get_absolute_url() + page).status_code == 200
            yield len(queries)

    few = list(counts(make_crowd("few", teams=4, versions=1, runs=1)))
    assert list(counts(make_crowd("many", teams=60, versions=2, runs=2))) == few


@pytest.mark.small_only
def test_a_worker_does_no_more_after_a_late_match_of_a_rejudge_than_after_an_early_one(db):
    cup = make_crowd("cup", teams=30, versions=1, runs=3).competition
    rejudge = start_rejudge(actor=cup.owner, stage=cup.stages.get(key="stage-1"))
    first, *others, _ = rejudge.matches.all()

    def steps_of_sqlite_after(*played):
        rejudge.matches.filter(pk__in=[match.pk for match in played]).update(state="finished")
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        advance_after(played[-1])
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    assert 2 * steps_of_sqlite_after(first) > steps_of_sqlite_after(*others)
