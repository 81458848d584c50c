"""The kinds of stage that count goals, drawn brackets, and matches of many that end level."""

from collections import Counter

import pytest

from simulation.registry import get_discipline
from simulation.scoring.attendance import UNCHANGED
from simulation.scoring.kinds import KINDS
from simulation.scoring.knockout import bracket, lot
from simulation.scoring.runs import Run
from simulation.scoring.stage import BadSetting
from tests.scoring.test_kinds import order, spec_of, table


def match(number, pair, goals, failing=(), winner=None):
    return [
        Run(
            each,
            0,
            0,
            own,
            position=1 + (own < other or winner not in (None, each)),
            finished=each not in failing,
            failed=each in failing,
            match=number,
            goal_difference=own - other,
        )
        for each, own, other in zip(pair, goals, goals[::-1], strict=True)
    ]


def league(*results):
    runs = [run for number, each in enumerate(results) for run in match(number, *each)]
    return table(spec_of("league"), sorted({run.competitor for run in runs}), runs)


def line(placing):
    return [placing.score, *(figure.value for figure in placing.figures)]


def test_a_league_has_points_and_the_seven_columns():
    placings = league(((0, 1), (3, 1)), ((1, 2), (2, 2)), ((2, 0), (1, 0)))
    assert order(placings) == [2, 0, 1]
    assert [each.short for each in placings[0].figures] == [
        "P",
        "W",
        "D",
        "L",
        "GF",
        "GA",
        "GD",
    ]
    assert list(map(line, placings)) == [
        [4, 2, 1, 1, 0, 3, 2, 1],
        [3, 2, 1, 0, 1, 3, 2, 1],
        [1, 2, 0, 1, 1, 3, 5, -2],
    ]


@pytest.mark.parametrize(
    ("goals", "first", "reason"),
    [
        ([(1, 0), (0, 1), (5, 0)], 0, "goal difference"),
        ([(1, 0), (0, 1), (3, 2)], 0, "goals scored"),
        ([(1, 0), (3, 4), (4, 3)], 1, "head-to-head points"),
    ],
)
def test_ties_go_to_goal_difference_then_goals_then_the_match_between(goals, first, reason):
    # 1 beats 0 and loses to 2, and 0 beats 3. So 0 and 1 have 3 points each.
    placings = league(*zip([(1, 0), (1, 2), (0, 3)], goals, strict=True))
    best = next(each for each in placings if each.competitor in (0, 1))
    assert (best.competitor, best.tie_break) == (first, reason)


@pytest.mark.parametrize(
    ("goals", "failing", "lines"),
    [
        ((5, 1), [0], {0: [0, 1, 0, 0, 1, 0, 3, -3], 1: [3, 1, 1, 0, 0, 3, 0, 3]}),
        ((2, 7), [0], {0: [0, 1, 0, 0, 1, 0, 7, -7], 1: [3, 1, 1, 0, 0, 7, 0, 7]}),
        ((1, 1), [0, 1], {0: [0, 1, 0, 0, 1, 0, 3, -3], 1: [0, 1, 0, 0, 1, 0, 3, -3]}),
    ],
)
def test_a_forfeit_is_lost_by_three_goals_or_more(goals, failing, lines):
    assert {each.competitor: line(each) for each in league(((0, 1), goals, failing))} == lines


def test_crashing_to_avoid_a_heavy_defeat_gains_no_place():
    # 0 and 1 both beat 2, and both lose to 3, where 0 gives up at once.
    wins = [((0, 2), (1, 0)), ((1, 2), (1, 0))]
    placings = league(*wins, ((0, 3), (0, 0), [0]), ((1, 3), (0, 15)))
    assert order(placings) == [3, 1, 0, 2]
    assert placings[1].tie_break == "failed runs"


def test_forfeiting_every_match_is_worse_than_losing_them_heavily():
    runs = [
        Run(0, 0, 0, 0, 2, finished=False, failed=True, goal_difference=-3),
        Run(1, 0, 0, 0, 2, match=1, goal_difference=-20),
        Run(2, 0, 0, 2, match=2, goal_difference=0),
    ]
    placings = table(spec_of("sparring"), [0, 1, 2], runs)
    assert order(placings) == [2, 1, 0]
    assert line(placings[0]) == [1, 1, 0, 1, 0, 2, 2, 0]


def test_sparring_gives_everybody_the_same_opponents_on_the_same_seeds():
    spec = spec_of("sparring", repeats=2, opponents=("chaser", "simple"))
    plans = KINDS["sparring"].plan(spec, [4, 9], [], 7)
    ours, theirs = (
        {plan.seed: plan.opponent for plan in plans if plan.competitors == (each,)}
        for each in (4, 9)
    )
    assert ours == theirs and Counter(ours.values()) == {"chaser": 2, "simple": 2}


def test_a_drawn_bracket_follows_its_seed_and_favours_nobody():
    spec, field = spec_of("knockout", drawn=True, single_leg=True), [10, 11, 12, 13, 14]
    byes = Counter()
    for seed in range(200):
        ties = bracket(field, [], UNCHANGED, lot(spec, seed))[0]
        [planned] = KINDS["knockout"].plan(spec, field, [], seed)
        assert [tie.competitors for tie in ties if not tie.is_decided] == [planned.competitors]
        byes.update(tie.winner for tie in ties if tie.is_decided)
    assert all(95 < byes[each] < 145 for each in field)


@pytest.mark.parametrize(
    ("result", "goals", "decider"),
    [
        (((1, 3),), ((1,), (3,)), ""),
        (((2, 2), (), 1), ((2,), (2,)), "the referee's decider"),
        (((4, 0), [0]), ((0,), (3,)), "forfeit"),
    ],
)
def test_a_tie_keeps_its_score_and_what_decided_it(result, goals, decider):
    [[tie]] = bracket([0, 1], match(0, (0, 1), *result), UNCHANGED)
    assert (tie.winner, tie.goals, tie.decider) == (1, goals, decider)


def test_those_who_end_a_melee_level_share_the_points():
    runs = [Run(each, 0, 0, 60, position) for each, position in enumerate([1, 1, 3])]
    assert [each.score for each in table(spec_of("melee"), [0, 1, 2], runs)] == [8, 8, 3]


def test_life_that_is_left_tells_apart_those_who_reach_the_cap():
    runs = [Run(0, 0, 0, 600, life_left=5), Run(1, 0, 0, 600, life_left=40), Run(2, 0, 0, 590)]
    assert order(table(spec_of("solo"), [0, 1, 2], runs)) == [1, 0, 2]


@pytest.mark.parametrize(
    ("discipline", "spec", "message"),
    [
        ("circuit", spec_of("league"), "counts goals"),
        ("circuit", spec_of("melee"), "not for races"),
        ("soccer", spec_of("time_trial"), "only for races"),
        ("soccer", spec_of("knockout", task="following"), "Ball following is played alone"),
        ("soccer", spec_of("sparring", opponents=("pele",)), "one or more of: chaser"),
        ("soccer", spec_of("sparring", opponents=()), "one or more of: chaser"),
    ],
)
def test_a_stage_that_does_not_suit_its_task_is_refused(discipline, spec, message):
    with pytest.raises(BadSetting, match=message):
        KINDS[spec.kind].check(spec, get_discipline(discipline))
