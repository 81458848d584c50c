from dataclasses import replace

import pytest

from simulation.circuit.templates import WCCI_2008
from simulation.scoring.races import Races
from simulation.scoring.runs import Run

SPEC = WCCI_2008.stages[2]

# Table IV of Loiacono et al., "The WCCI 2008 Simulated Car Racing Competition": median points.
TABLE_IV = {
    "S": (10, 10, 6),  # Simmerson
    "K": (4, 8, 10),  # Kinnaird-Heether et al.
    "L": (6, 6, 8),  # Lucas
    "T": (5, 5, 5),  # Tan et al.
    "P": (5.5, 4.5, 5),  # Perez et al.; the paper prints this total as 14
}
# The paper gives only the medians. These are finishing orders made up to have those medians.
ORDERS = (
    ["SKLTP"] + ["SKPTL"] * 2 + ["SLPTK"] * 3 + ["TSLPK"] * 4,
    ["SKLPT"] + ["SKLTP"] * 5 + ["TLKPS"] * 4,
    ["KLPTS"] * 2 + ["KSLPT"] * 4 + ["TLSPK"] * 4,
)


def score(field, orders, **changes):
    """`orders` has, per venue, each race's finishing order; `changes` alters a name's runs."""
    runs = [
        replace(Run(field.index(name), venue, repeat, 5000, position), **changes.get(name, {}))
        for venue, races in enumerate(orders)
        for repeat, order in enumerate(races)
        for position, name in enumerate(order, start=1)
    ]
    spec = replace(SPEC, venue_count=len(orders), repeats=len(orders[0]))
    table = Races().score(spec, range(len(field)), runs, 1, higher_is_better=True)
    return {field[placing.competitor]: placing for placing in table}


def test_the_papers_second_stage():
    table = score("PTLKS", ORDERS)

    assert {name: tuple(c.score for c in row.cells) for name, row in table.items()} == TABLE_IV
    assert [(name, row.rank, row.score) for name, row in table.items()] == [
        ("S", 1, 26),
        ("K", 2, 22),
        ("L", 3, 20),
        ("T", 4, 15),
        ("P", 5, 15),
    ]
    assert [row.tie_break for row in table.values()] == [""] * 3 + ["mean finishing position"] * 2


def test_only_the_first_five_finishers_earn_points():
    table = score("gfedcba", [["abcdefg"]])
    assert [(name, row.score) for name, row in table.items()] == list(
        zip("abcdefg", [10, 8, 6, 5, 4, 0, 0], strict=True)
    )


@pytest.mark.parametrize("trouble", [{"finished": False}, {"finished": False, "failed": True}])
def test_those_that_do_not_finish_earn_nothing_and_are_classified_behind(trouble):
    table = score("cba", [["abc"]], b=trouble, c=trouble)
    assert [(name, row.score) for name, row in table.items()] == [("a", 10), ("b", 0), ("c", 0)]
    assert table["b"].tie_break == "mean finishing position"


def test_one_that_never_started_is_behind_one_that_drove_backwards():
    table = score(
        "ab",
        [["ab"]],
        a={"finished": False, "failed": True, "score": 0},
        b={"finished": False, "score": -300},
    )
    assert list(table) == ["b", "a"]


def test_a_dead_heat_goes_to_the_previous_stage():
    table = score("ba", [["ab", "ba"]])
    assert [(name, row.rank, row.tie_break) for name, row in table.items()] == [
        ("b", 1, "previous stage"),
        ("a", 2, "previous stage"),
    ]


def test_grids_are_random_permutations_that_the_seed_fixes():
    field = [11, 12, 13, 14, 15, 16, 17]
    plan = Races().plan(SPEC, field, [], seed=1)

    assert len(plan) == len({match.seed for match in plan}) == 30
    assert all(sorted(match.competitors) == field for match in plan)
    assert len({match.competitors for match in plan}) > 25
    assert Races().plan(SPEC, field, [], seed=1) == plan != Races().plan(SPEC, field, [], seed=2)
