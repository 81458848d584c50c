"""Two versions on the same seeds."""

import numpy as np
import pytest

from competitions.contests.venues import upload_venue
from competitions.entries.comparison import compare
from simulation.scoring.paired import Difference, mean_difference
from tests.factories import DRIVER, make_competition, make_user, upload, work
from tests.pages.scene import Page, client_of, text_at
from tests.tracks.files import torcs

pytestmark = pytest.mark.small_only


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (3, 4.303), (10, 2.262), (31, 2.042)])
def test_one_venue_gets_students_interval(count, t):
    values = np.arange(count, dtype=float)
    margin = t * values.std(ddof=1) / count**0.5
    assert mean_difference([values.tolist()]).margin == pytest.approx(margin, rel=1e-3)


def test_the_overall_interval_covers_the_truth_95_times_in_100():
    draws = np.random.default_rng(1).normal([[-50], [0], [80]], [[1], [2], [3]], (1000, 3, 3))
    found = [mean_difference(draw.tolist()) for draw in draws]
    assert 930 <= sum(abs(each.mean - 10) <= each.margin for each in found) <= 980


def test_single_pairs_give_no_interval_and_equal_runs_no_difference():
    assert mean_difference([[4.0], [1.0, 3.0]]) == Difference(3.0, None)
    assert not mean_difference([[0.0, 0.0]]).is_clear


def test_versions_are_paired_by_venue_and_seed(db):
    ada, cup = make_user(), make_competition(practice_runs=2)
    slow = upload(ada, cup, DRIVER.replace("0.6", "0.2"))
    client, address = client_of(ada), f"/entries/{slow.pk}/compare/"
    assert "no other ready version" in text_at(client, address)
    fast, same = upload(ada, cup), upload(ada, cup)
    work()

    def mean(entry):
        seats = entry.seats.filter(match__kind="practice")
        return np.mean(seats.values_list("results__score", flat=True))

    assert compare(ada, fast, slow).overall.difference.mean == pytest.approx(
        mean(fast) - mean(slow)
    )
    assert [pair.difference for pair in compare(ada, same, fast).pairs] == [0] * 6
    assert address in Page(client.get(f"/competitions/{cup.slug}/entries/")).links
    assert "Version 1 scores lower than version 2" in text_at(client, f"{address}?with=2")
    assert "No clear difference" in text_at(client, f"/entries/{same.pk}/compare/")
    assert {client.get(f"{address}?with={v}").status_code for v in ("1", "9", "x")} == {404}

    upload_venue(
        actor=cup.owner, competition=cup, is_hidden=False, index=0, filename="a.xml", data=torcs()
    )
    work()
    assert len(compare(ada, same, slow).pairs) == 4
