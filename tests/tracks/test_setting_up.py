"""Steps that must never leave an organizer stuck."""

import pytest

from competitions.contests.selectors import why_not_release, why_not_run
from competitions.entries.closing import close_entries
from competitions.entries.windows import why_not_reopen
from competitions.errors import Refused
from tests.factories import make_competition, make_user, upload, work

pytestmark = pytest.mark.django_db


def test_a_title_is_one_visible_line():
    assert make_competition(title="\u202eevil\n cup\x1b").title == "evil cup"
    with pytest.raises(Refused, match="blank"):
        make_competition(title="\u200b \u200d")


def test_with_nobody_entered_it_can_be_reopened_and_not_released():
    cup = make_competition()
    close_entries(actor=cup.owner, competition=cup)
    assert "Nobody had a ready entry" in why_not_release(cup)
    assert why_not_reopen(cup) == ""


def test_a_faulted_check_of_a_superseded_version_holds_nothing_up():
    cup, ada = make_competition(), make_user()
    upload(ada, cup)
    cup.matches.update(state="platform_fault")
    upload(ada, cup)
    work(limit=1)
    close_entries(actor=cup.owner, competition=cup)
    assert why_not_run(cup.stages.get(key="stage-1")) == ""
