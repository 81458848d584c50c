import pytest
from django.core.exceptions import PermissionDenied

from competitions.contests.services import run_stage
from competitions.entries.closing import close_entries
from competitions.entries.counting import (
    choose_version,
    clear_choice,
    counting_entries,
    recount,
    restart_practice,
)
from competitions.entries.models import Entry
from competitions.entries.services import add_uploaded_baseline
from competitions.errors import Refused
from competitions.matches import leases
from tests.competitions.scripted import finish, finish_all
from tests.competitions.test_deadlines import change, why_not_start
from tests.factories import DRIVER, upload, work


def second_is_best(entry):
    return {1: 10, 2: 30}.get(entry.version, 20)


def counting(cup):
    cup.refresh_from_db()
    return [entry.version for entry in counting_entries(cup)]


@pytest.fixture
def three(ada, cup):
    entries = [upload(ada, cup) for _ in range(3)]
    finish_all(second_is_best)
    return entries


def test_a_choice_outranks_the_rule_and_later_uploads(ada, cup, three):
    assert counting(cup) == [3]
    change(cup, counting="best")
    assert counting(cup) == [2]

    choose_version(actor=ada, entry=three[0])
    upload(ada, cup)
    finish_all()
    assert counting(cup) == [1]

    clear_choice(actor=ada, entrant=three[0].entrant)
    change(cup, counting="latest")
    assert counting(cup) == [4]


def test_the_choice_is_the_teams_and_is_pinned_at_closing(ada, bob, chair, cup, three):
    for outsider in (bob, chair):
        with pytest.raises(PermissionDenied):
            choose_version(actor=outsider, entry=three[0])
    choose_version(actor=ada, entry=three[1])
    with pytest.raises(Refused, match="passed its check"):
        choose_version(actor=ada, entry=upload(ada, cup))
    close_entries(actor=chair, competition=cup)

    with pytest.raises(Refused, match="pinned"):
        choose_version(actor=ada, entry=three[0])
    run_stage(actor=chair, stage=cup.stages.get(key="stage-1"))
    finish_all()
    assert set(cup.matches.filter(kind="ranked").values_list("seats__entry__version")) == {(2,)}
    assert counting(cup) == [2]


def test_under_the_best_rule_the_field_waits_for_practice(ada, chair, cup):
    change(cup, counting="best")
    upload(ada, cup)
    finish_all(second_is_best)
    upload(ada, cup)
    close_entries(actor=chair, competition=cup)
    finish(leases.claim())

    assert counting(cup) == [1]
    assert "practising 1 upload" in why_not_start(cup)
    finish_all(second_is_best)
    assert (counting(cup), why_not_start(cup)) == ([2], "")


@pytest.mark.parametrize("rule", ["latest", "best"])
def test_a_version_that_fails_all_its_practice_does_not_displace_a_good_one(ada, chair, cup, rule):
    faster_until_it_crashes = """\
class Controller:
    ticks = 0

    def act(self, obs):
        self.ticks += 1
        return {"accel": 1 / (self.ticks < 190)}
"""
    change(cup, counting=rule)
    upload(ada, cup, DRIVER.replace("0.6", "0.2"))
    work()
    late_crasher = upload(ada, cup, faster_until_it_crashes)
    finish(leases.claim())
    close_entries(actor=chair, competition=cup)
    assert "practising 1 upload" in why_not_start(cup)

    work()
    assert (counting(cup), why_not_start(cup)) == ([1], "")
    late_crasher.refresh_from_db()
    assert late_crasher.practice_score > Entry.objects.get(version=1).practice_score


def test_changing_the_rule_moves_the_pins_until_a_stage_has_used_them(chair, cup, three):
    close_entries(actor=chair, competition=cup)
    Entry.objects.update(practice_score=None)  # as for versions from before scores were kept
    change(cup, counting="best")
    recount(cup)
    assert counting(cup) == [2]

    run_stage(actor=chair, stage=cup.stages.get(key="stage-1"))
    with pytest.raises(Refused, match="can no longer change"):
        recount(cup)


def test_restarted_practice_plays_the_latest_version_and_the_one_that_counts(cup, three):
    change(cup, counting="best")
    restart_practice(cup)
    finish_all(lambda entry: entry.version)

    scores = Entry.objects.order_by("version").values_list("practice_score", flat=True)
    assert (list(scores), counting(cup)) == ([None, 2, 3], [3])


def test_a_baseline_uploaded_after_closing_is_checked_and_pinned(chair, cup):
    close_entries(actor=chair, competition=cup)
    entry = add_uploaded_baseline(
        competition=cup, name="Last year", filename="a.py", data=DRIVER.encode()
    )
    assert counting(cup) == []
    finish_all()
    assert list(counting_entries(cup)) == [entry]
