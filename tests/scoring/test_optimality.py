import pytest

from simulation.registry import get_discipline
from simulation.scoring.optimality import Optimality
from simulation.scoring.runs import Run
from simulation.scoring.stage import BadSetting
from simulation.scoring.template import StageSpec

SPEC = StageSpec("course", "Course", "optimality", venue_count=2, repeats=2)


def runs_of(competitor, gaps, unfinished=0):
    """Only its first run has unfinished episodes."""
    return [
        Run(
            competitor,
            n // 2,
            n % 2,
            20 + gap,
            optimum=20,
            gap=gap,
            unfinished=unfinished * (not n),
        )
        for n, gap in enumerate(gaps)
    ]


def table(runs, **options):
    field = sorted({run.competitor for run in runs})
    return Optimality().score(SPEC, field, runs, 1, higher_is_better=False, **options)


def test_the_mean_gap_ranks_those_who_finished_equally_often():
    runs = runs_of(0, [0.1] * 4, unfinished=1) + runs_of(1, [9] * 4) + runs_of(2, [1, 2, 3, 6])
    first, second, third = table(runs)
    assert [(p.competitor, p.score) for p in (first, second, third)] == [(2, 3), (1, 9), (0, 0.1)]
    assert [figure.value for figure in third.figures] == [20.1, 20, 1]
    assert [(cell.score, cell.rank) for cell in first.cells] == [(1.5, 1), (4.5, 2)]
    assert 2 <= first.score_low < first.score < first.score_high <= 4
    assert not any(placing.tie_break for placing in (first, second, third))


def test_optimal_entries_share_the_first_rank():
    placings = table(runs_of(0, [0] * 4) + runs_of(1, [0] * 4))
    assert [(placing.rank, placing.tie_break) for placing in placings] == [(1, "tied")] * 2


def test_so_far_one_that_has_played_less_is_behind():
    placings = table(runs_of(0, [1]) + runs_of(1, [2, 2, 4]), so_far=True)
    assert [(placing.competitor, placing.score) for placing in placings] == [(1, 3), (0, 1)]


def test_it_needs_a_known_optimum():
    with pytest.raises(BadSetting, match="no known optimum"):
        Optimality().check(SPEC, get_discipline("circuit"))
