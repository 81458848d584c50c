from dataclasses import replace

import pytest

from simulation.scoring.runs import Run
from simulation.scoring.template import StageSpec
from simulation.scoring.time_trial import TimeTrial

SPEC = StageSpec("solo", "Solo", "time_trial", venue_count=3, repeats=10, headway=1.0)

# Table III of Loiacono et al., "The WCCI 2008 Simulated Car Racing Competition": medians in metres.
TABLE_III = {
    "Kinnaird-Heether": (6716.7, 3692.9, 14406.9),
    "Lucas": (4134.2, 5502.8, 12664.5),
    "Simmerson": (5934.0, 6477.8, 12523.3),
    "Perez": (3786.9, 2984.8, -317.3),
    "Tan": (3443.5, 2998.5, 10648.2),
    "C++ sample": (4465.1, 4928.8, 7464.5),
    "Java sample": (5593.8, 2963.2, 5689.9),
}
SKEWED = (-3000, -40, -30, -20, -10, 10, 11, 12, 13, 14)  # the median is 0, and the mean is not


def failed(score):
    return {"score": score, "failed": True, "finished": False}


def score(scores, *, higher_is_better=True):
    """`scores` has, per name, a list per venue of each run's score or fields."""
    names, first = list(scores), next(iter(scores.values()))
    runs = [
        Run(competitor, venue, repeat, **(run if isinstance(run, dict) else {"score": run}))
        for competitor, venues in enumerate(scores.values())
        for venue, repeats in enumerate(venues)
        for repeat, run in enumerate(repeats)
    ]
    spec = replace(SPEC, venue_count=len(first), repeats=len(first[0]))
    table = TimeTrial().score(spec, range(len(names)), runs, 1, higher_is_better=higher_is_better)
    return {names[placing.competitor]: placing for placing in table}


def test_the_papers_first_stage():
    table = score(
        {name: [[m + off for off in SKEWED] for m in row] for name, row in TABLE_III.items()}
    )

    assert [(name, row.rank, round(row.score * 3)) for name, row in table.items()] == [
        ("Simmerson", 1, 2 + 1 + 3),  # 24,935 m in all
        ("Kinnaird-Heether", 2, 1 + 4 + 1),  # 24,817 m
        ("Lucas", 3, 5 + 2 + 2),
        ("C++ sample", 4, 4 + 3 + 5),
        ("Tan", 5, 7 + 5 + 4),
        ("Java sample", 6, 3 + 7 + 6),
        ("Perez", 7, 6 + 6 + 7),
    ]
    for name, row in table.items():
        assert [cell.score for cell in row.cells] == pytest.approx(TABLE_III[name])
    assert table["Tan"].tie_break == table["Java sample"].tie_break == "sum of medians"
    assert table["Lucas"].tie_break == ""
    cell = table["Lucas"].cells[0]
    assert (cell.low, cell.high, cell.rank, cell.runs) == pytest.approx((1134.2, 4148.2, 5, 10))


def test_the_fastest_venue_does_not_decide():
    table = score({"oval only": [[90], [90], [9000]], "all round": [[100], [100], [5000]]})
    assert list(table) == ["all round", "oval only"]


def test_equals_share_their_rank_and_say_so():
    table = score({"a": [[5]], "b": [[9]], "c": [[9]]})
    assert [(name, r.rank, r.score, r.tie_break) for name, r in table.items()] == [
        ("b", 1, 1.5, "tied"),
        ("c", 1, 1.5, "tied"),
        ("a", 3, 3, ""),
    ]


def test_a_failed_run_keeps_its_distance_but_loses_a_tie():
    table = score({"crash": [[failed(500)]], "clean": [[500]], "slow": [[400]]})
    assert list(table) == ["clean", "crash", "slow"]
    assert table["crash"].tie_break == "failed runs"
    assert (table["crash"].cells[0].score, table["crash"].cells[0].failures) == (500, 1)


@pytest.mark.parametrize("distance", [0, 0.02, -5])
def test_failing_at_the_start_loses_even_to_driving_backwards(distance):
    table = score({"crash": [[failed(distance)]], "backwards": [[-317.3]]})
    assert list(table) == ["backwards", "crash"]
    assert table["crash"].cells[0].score is None


def test_a_few_void_runs_only_lower_the_median():
    assert score({"a": [[failed(0), -10, -20]]})["a"].cells[0].score == -20


def test_where_lower_is_better_an_unfinished_run_is_last():
    scores = {
        "crash": [[failed(2)]],
        "gave up": [[{"score": 3, "finished": False}]],
        "slow": [[90]],
        "quick": [[30]],
    }
    table = score(scores, higher_is_better=False)
    assert list(table) == ["quick", "slow", "gave up", "crash"]
    assert table["quick"].cells[0].score == 30


def test_intervals_are_wide_only_where_the_runs_overlap():
    scores = {"clear": [[900, 910, 920]], "a": [[100, 300, 500]], "b": [[500, 290, 100]]}
    table = score(scores)
    assert [(r.rank_low, r.rank_high) for r in table.values()] == [(1, 1), (2, 3), (2, 3)]
    assert (table["a"].score_low, table["a"].score_high) == (2, 3)
    assert score(scores) == table


def test_the_bootstrap_is_paired():
    hard_and_easy_seeds = [100, 900, 300, 700, 500]
    table = score({"a": [[m + 1 for m in hard_and_easy_seeds]], "b": [hard_and_easy_seeds]})
    assert [(r.rank_low, r.rank_high) for r in table.values()] == [(1, 1), (2, 2)]


def test_everybody_gets_the_same_seeds_and_only_missing_runs_are_planned():
    plan = TimeTrial().plan(SPEC, [7, 8], [], seed=1)
    seeds = [[match.seed for match in plan if match.competitors == (c,)] for c in (7, 8)]
    assert seeds[0] == seeds[1]
    assert len(set(seeds[0])) == 30
    assert max(seeds[0]) > 2**60
    assert len({match.key for match in plan}) == 60

    runs = [Run(match.competitors[0], match.venue, match.repeat, 0) for match in plan]
    assert TimeTrial().plan(SPEC, [7, 8], runs[1:], seed=1) == plan[:1]
    assert TimeTrial().plan(SPEC, [7, 8], runs, seed=1) == []
    with pytest.raises(ValueError, match="missing"):
        TimeTrial().score(SPEC, [7, 8], runs[1:], 1, higher_is_better=True)


def test_an_empty_field_has_an_empty_table():
    assert TimeTrial().score(SPEC, [], [], 1, higher_is_better=True) == []


def test_laps_are_ranked_by_time_and_the_unfinished_by_distance():
    results = [
        {"score": 300, "finished": False},
        {"score": 1000, "time": 61.5},
        failed(0),
        {"score": 1000, "time": 59.25},
        failed(900),
    ]
    runs = [Run(competitor, 0, 0, **result) for competitor, result in enumerate(results)]
    stored = replace(SPEC, venue_count=1, repeats=1, rules={"laps": 2})
    table = TimeTrial().score(stored.settled(), range(5), runs, 1, higher_is_better=True)
    assert [placing.competitor for placing in table] == [3, 1, 4, 0, 2]
    assert [placing.cells[0].score for placing in table] == [59.25, 61.5, None, None, None]
    assert table[2].cells[0].figures[-1].value == 900

    as_published = TimeTrial().score(stored, range(5), runs, 1, higher_is_better=True)
    assert [placing.rank for placing in as_published] == [1, 1, 3, 4, 5]
