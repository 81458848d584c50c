from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.models import Competition
from competitions.entries.counting import choose_version
from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.matches.sweep_timer import SweepTimer
from tests.factories import work


@pytest.fixture
def sweeps(cup, monkeypatch):
    """Gives how many of the next turns, 2 s apart, have a sweep. The site begins at rest."""
    Match.objects.update(state="cancelled")
    timer, now = SweepTimer(), [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def count(turns):
        swept = 0
        for _ in range(turns):
            now[0] += timedelta(seconds=2)
            swept += timer.wants_sweep()
        return swept

    assert count(31) == 31
    return count


def test_a_site_at_rest_is_swept_every_ten_seconds_and_one_with_work_at_every_turn(sweeps):
    assert sweeps(50) == 10

    Match.objects.update(state="queued")

    assert sweeps(50) == 50


def test_what_happens_between_two_turns_brings_the_sweeps_back(cup, sweeps):
    def play_a_check():
        Match.objects.update(state="queued")
        work(1)
        Match.objects.filter(state="queued").update(state="cancelled")

    def choose():
        Competition.objects.update(counting="chosen")
        entry = Entry.objects.get()
        choose_version(actor=entry.uploaded_by, entry=entry)

    for happen in (play_a_check, choose, lambda: audit.record(cup.owner, cup, "Did something")):
        sweeps(31)
        assert sweeps(5) == 1
        happen()
        assert sweeps(5) == 5


def test_a_deadline_is_met_as_promptly_at_rest(sweeps):
    Competition.objects.update(closes_at=timezone.now() + timedelta(seconds=100))

    assert sweeps(35) == 7
    sweeps(12)
    assert sweeps(6) == 6
