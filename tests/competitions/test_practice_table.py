from unittest.mock import patch

from competitions.standings.selectors import practice_standings
from simulation.scoring import time_trial
from tests.competitions.scripted import finish_all
from tests.factories import upload


def test_it_is_ranked_again_only_when_a_version_has_finished_practice(cup, ada, bob):
    def table():
        return [(row.entrant, row.version) for row in practice_standings(cup).rows]

    upload(ada, cup)
    upload(bob, cup)
    finish_all()
    assert table() == [("bob", 1), ("ada", 1)]

    upload(ada, cup)
    with patch.object(time_trial, "rank", wraps=time_trial.rank) as rank:
        assert table() == [("bob", 1), ("ada", 1)]
        assert rank.call_count == 0
        finish_all()
        assert table() == [("ada", 2), ("bob", 1)]
        assert rank.call_count == 1
