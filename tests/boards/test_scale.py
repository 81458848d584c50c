from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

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
