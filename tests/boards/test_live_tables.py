"""Snapshots of the continuous stages, and the record of their ranks."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from competitions.contests.disqualification import disqualify, reinstate
from competitions.contests.models import Competition
from competitions.entries.counting import choose_version
from competitions.matches import leases
from competitions.matches.services import sweep
from competitions.standings import history, snapshots
from competitions.standings.models import Snapshot
from competitions.standings.selectors import practice_standings
from competitions.standings.services import freeze
from competitions.standings.snapshots import refresh_tables
from competitions.teams.services import rename_team
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import rule
from tests.factories import make_competition, upload


def table(cup, user=None):
    return [(row.rank, row.entrant, row.version) for row in practice_standings(cup, user).rows]


@pytest.fixture
def rankings():
    with patch.object(snapshots, "table_so_far", wraps=snapshots.table_so_far) as ranking:
        yield ranking


def test_the_sweep_ranks_new_results_once_and_no_page_ranks(cup, people, rankings):
    upload(people["di"], cup)
    while lease := leases.claim():
        finish(lease, lambda entry: 99)
    for page in ("", "practice/", "leaderboard/", "ranks/", "head-to-head/?first=ann&second=di"):
        assert Client().get(f"/competitions/cup/{page}").status_code == 200
    assert (rankings.call_count, table(cup)[0]) == (0, (1, "ann", 1))

    for _ in range(2):
        Snapshot.objects.update(rests_until=timezone.now())
        sweep()
        assert (rankings.call_count, table(cup)[0]) == (1, (1, "di", 2))


def test_a_table_rests_in_proportion_to_its_cost(cup):
    rule(disqualify, cup, "ann")
    with patch.object(snapshots.time, "thread_time", side_effect=[0, 10]):
        refresh_tables()
    snapshot = Snapshot.objects.get()
    assert snapshot.rests_until - snapshot.ranked_at >= timedelta(
        seconds=10 * snapshots.REST_FACTOR
    )
    rule(reinstate, cup, "ann")
    refresh_tables(paced=True)
    assert Snapshot.objects.get().ranked_at == snapshot.ranked_at


def test_one_table_that_fails_does_not_stop_the_others(db, rankings, caplog):
    make_competition(), make_competition()
    rankings.side_effect = [ValueError, []]
    refresh_tables(paced=True)
    assert Snapshot.objects.count() == 1
    assert "could not be ranked" in caplog.text


def test_it_follows_the_counting_rule_and_a_teams_choice(cup, people):
    worse = upload(people["ann"], cup)
    finish_all(lambda entry: 1)
    assert table(cup)[-1] == (4, "ann", 2)

    Competition.objects.update(counting=Competition.Counting.BEST)
    refresh_tables()
    assert table(cup)[0] == (1, "ann", 1)

    choose_version(actor=people["ann"], entry=worse)
    refresh_tables()
    assert table(cup)[-1] == (4, "ann", 2)


def test_a_version_that_has_not_played_everything_displaces_none(cup, people):
    upload(people["ann"], cup)
    for _ in range(3):
        finish(leases.claim(), lambda entry: 1)
    refresh_tables()
    assert table(cup)[0] == (1, "ann", 1)


def test_a_rename_and_a_disqualification_show_at_once_even_when_frozen(cup, people):
    freeze(actor=cup.owner, competition=cup)
    rename_team(actor=people["ben"], entrant=cup.entrants.get(name="ben"), name="Bolide")
    rule(disqualify, cup, "ann")
    refresh_tables()
    assert table(cup)[0] == (2, "Bolide", 1)
    assert table(cup, cup.owner)[0] == (1, "Bolide", 1)
    assert [each.entrant for each in practice_standings(cup).disqualified] == ["ann"]


def test_the_history_is_bounded_and_keeps_its_ends_and_what_outsiders_see(cup, people, monkeypatch):
    monkeypatch.setattr(history, "MAX_RECORDS", 3)
    practice = cup.stages.first()
    di = practice_standings(cup).rows[-1:]

    def improve(*scores):
        for score in scores:
            upload(people["di"], cup)
            finish_all(lambda entry, score=score: score)

    def ranks(user):
        return [moment.ranks[0] for moment in history.rank_history(user, cup, practice, di)]

    improve(11)
    assert ranks(cup.owner) == [4]
    improve(25, 35, 45)
    before = ranks(cup.owner)
    assert (len(before), before[0], before[-1]) == (3, 4, 1)
    freeze(actor=cup.owner, competition=cup)
    improve(35, 25, 35, 5)
    assert ranks(people["ann"]) == before
    assert (len(ranks(cup.owner)), ranks(cup.owner)[-1]) == (6, 4)
