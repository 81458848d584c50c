"""What is stored comes back, sorts and matches the same on both sizes."""

import json
import math
import random
import struct

import pytest
from django.db import connection

from competitions.contests.models import Entrant
from competitions.matches.models import Match, SeatResult
from competitions.standings.scoring import runs_in
from simulation.scoring.runs import FINISH_TIME
from tests.competitions.scripted import finish_all
from tests.factories import make_competition

pytestmark = pytest.mark.django_db

AWKWARD = {
    "zebra": [1.0, 1, -0.0, 1e22, 5e-324, 0.1 + 0.2, 2**63, 1.7976931348623157e308],
    "b": {"10": None, "9": True, "": 'é😀"\\'},
    "aa": {},
}
NAMES = ["ada", "Bob", "_x", "a b", "Zoë", "ab", "Émile", "émile", "İz", "10", "9", "Iris"]


@pytest.fixture
def cup():
    return make_competition(baselines=["idle"])


def test_json_keeps_the_order_of_its_keys_and_the_spelling_of_its_numbers(cup):
    def entrant(name):
        return Entrant(competition=cup, name=name, former_names=AWKWARD)

    entrant("saved").save()
    Entrant.objects.bulk_create([entrant("one"), entrant("of many")])
    cup.entrants.filter(is_baseline=True).update(former_names=AWKWARD)
    stored = cup.entrants.values_list("former_names", flat=True)
    assert list(map(json.dumps, stored)) == [json.dumps(AWKWARD)] * 4


def test_rankings_read_scores_and_measures_to_the_last_bit(cup):
    finish_all()
    row = SeatResult.objects.order_by("pk").first()
    match = Match.objects.filter(results__seats=row)
    draws = random.Random(1)
    any_bits = struct.unpack("20d", draws.randbytes(160))
    values = [0.0, 3.0, 1e22, 5e-324, *(draws.uniform(0, 200) for _ in range(60))]
    for value in filter(math.isfinite, [*values, *any_bits]):
        row.score, row.measures = value, {FINISH_TIME: value}
        row.save()
        [run] = runs_in(match)
        assert (repr(run.score), repr(run.time)) == (repr(value), repr(value))


def test_names_sort_by_code_point_and_match_in_either_case_of_a_to_z(cup):
    Entrant.objects.bulk_create(Entrant(competition=cup, name=name) for name in NAMES)
    names = cup.entrants.filter(is_baseline=False).values_list("name", flat=True)
    assert list(names.order_by("name")) == sorted(NAMES)
    for name in NAMES:
        assert list(names.filter(name__iexact=name)) == [name]
    assert list(names.filter(name__icontains="iRi")) == ["Iris"]
    assert list(names.filter(name__icontains="zOë")) == ["Zoë"]


def test_a_search_for_what_cannot_be_stored_finds_nothing(cup):
    assert not cup.entrants.filter(name="sample:\0idle").exists()
    assert not cup.entrants.filter(name__in=["\0"]).exists()
    assert not cup.entrants.filter(name__icontains="x\0").exists()


def test_text_that_is_longer_than_declared_is_kept_whole(cup):
    cup.matches.update(worker="w" * 300)
    assert cup.matches.first().worker == "w" * 300


@pytest.mark.large
def test_no_column_depends_on_the_locale():
    """A migration that changes a column's type would give it the database's again."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT collation_name FROM information_schema.columns"
            " WHERE table_schema = 'public' AND data_type IN ('text', 'character varying')"
        )
        assert cursor.fetchall() == [("C",)]
