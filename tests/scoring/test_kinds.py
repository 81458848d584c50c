"""The schedules of all kinds, and the ranking of those that play duels."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.registry import get_discipline
from simulation.scoring.attendance import UNCHANGED, Attendance, Change
from simulation.scoring.duels import Side
from simulation.scoring.kinds import KINDS
from simulation.scoring.knockout import bracket
from simulation.scoring.runs import Run
from simulation.scoring.stage import BadSetting
from simulation.scoring.template import StageSpec

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)


def spec_of(kind, **changes):
    return replace(
        StageSpec("s", "S", kind, 1, 1, points=(10, 6, 3), opponents=("idle",)), **changes
    )


def lowest_wins(plan):
    return {competitor: -competitor for competitor in plan.competitors}


def play(spec, field, scores=lowest_wins, attendance=UNCHANGED, failing=()):
    """All its matches and runs. Equal scores share a position."""
    matches, runs = [], []
    while planned := KINDS[spec.kind].plan(spec, field, runs, 7, attendance):
        for plan in planned:
            matches.append(plan)
            scored = scores(plan)
            for each, score in scored.items():
                position = 1 + sum(other > score for other in scored.values())
                failed = each in failing
                place = (each, plan.venue, plan.repeat)
                runs.append(
                    Run(*place, score, position, not failed, failed, plan.round, len(matches))
                )
    return matches, runs


def table(spec, field, runs, **more):
    return KINDS[spec.kind].score(spec, field, runs, 7, higher_is_better=True, **more)


def order(placings):
    return [placing.competitor for placing in placings]


@quick
@given(st.sampled_from(list(KINDS)), st.integers(1, 11), st.integers(1, 2), st.randoms())
def test_any_field_plays_as_estimated_and_ranks_alike_in_any_order(kind, size, count, chance):
    spec, field = spec_of(kind, venue_count=count, repeats=count, grid_size=4), list(range(size))
    matches, runs = play(spec, field, lambda p: {c: chance.randrange(3) for c in p.competitors})
    expected = KINDS[kind].size(spec, size)
    seats = len(runs) + sum(bool(match.opponent) for match in matches)
    assert (len({match.key for match in matches}), seats) == (expected.matches, expected.seats)
    placings = table(spec, field, runs)
    assert sorted(order(placings)) == field
    assert all(p.rank_low <= p.rank <= p.rank_high for p in placings)
    renumbered = [
        replace(run, match=-run.match) for run in random.Random(1).sample(runs, len(runs))
    ]
    assert table(spec, field, renumbered) == placings
    assert table(spec, field, runs, disqualified=set(field)) == []


@quick
@given(st.sampled_from(list(KINDS)), st.integers(2, 9), st.data())
def test_one_that_always_fails_is_behind_all_who_do_not(kind, size, data):
    failing = data.draw(st.sets(st.integers(0, size - 1), min_size=1, max_size=size - 1))
    spec, field = spec_of(kind, repeats=2, headway=100), list(range(size))
    placings = table(spec, field, play(spec, field, failing=failing)[1])
    assert set(order(placings)[-len(failing) :]) == failing


@quick
@given(st.integers(3, 60), st.integers(2, 20))
def test_heats_are_balanced(size, grid):
    matches, _ = play(spec_of("races", repeats=6, grid_size=grid), list(range(size)))
    sizes = [len(match.competitors) for match in matches]
    assert max(sizes) <= grid and max(sizes) - min(sizes) <= 1
    in_small = Counter(dict.fromkeys(range(size), 0))
    for repeat in range(6):
        heats = [match.competitors for match in matches if match.repeat == repeat]
        assert sorted(each for heat in heats for each in heat) == list(range(size))
        in_small.update(each for heat in heats if len(heat) < max(sizes) for each in heat)
    assert max(in_small.values()) - min(in_small.values()) <= 1


def test_opponents_and_grid_slots_rotate():
    matches, _ = play(spec_of("races", repeats=20, grid_size=6), list(range(24)))
    met = Counter(pair for m in matches for pair in combinations(sorted(m.competitors), 2))
    assert len(met) == 24 * 23 // 2 and max(met.values()) <= 7  # the mean is 4.3
    slots = defaultdict(list)
    for match in matches:
        for slot, competitor in enumerate(match.competitors):
            slots[competitor].append(slot)
    assert all(abs(sum(own) / 20 - 2.5) <= 0.25 for own in slots.values())


def test_a_smaller_heat_pays_its_first_and_last_as_a_larger_one_does():
    spec = spec_of("races", grid_size=4, points=(10, 6, 3, 1))
    matches, runs = play(spec, list(range(7)))
    points = {placing.competitor: placing.score for placing in table(spec, range(7), runs)}
    paid = [[points[each] for each in sorted(match.competitors)] for match in matches]
    assert paid == [[10, 4.5, 1], [10, 6, 3, 1]]


@pytest.mark.parametrize(
    ("own", "rival", "outcome"),
    [
        ({"position": 1}, {"position": 2}, 1),  # finishers of a race have the same distance
        ({}, {}, 0.5),
        ({"score": 1, "position": 1}, {"score": 9, "position": 2}, 1),
        ({"finished": False}, {"position": 2}, 0),
        ({"finished": False}, {"finished": False, "position": 2}, 0.5),
        ({"failed": True, "score": 9}, {"finished": False, "position": 2}, 0),
        ({"failed": True}, {"failed": True, "position": 2}, 0),
    ],
)
def test_who_wins_a_duel(own, rival, outcome):
    run = Run(0, 0, 0, 5)
    assert Side(replace(run, **own), replace(run, **rival)).outcome == outcome


def test_a_round_robin_has_every_pair_from_both_sides_on_one_seed():
    matches, _ = play(spec_of("round_robin"), [1, 2, 3])
    assert sorted(match.competitors for match in matches) == list(permutations([1, 2, 3], 2))
    assert len({match.seed for match in matches}) == 1


def test_a_round_robin_pays_draws_and_breaks_ties_head_to_head():
    winners = {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 3, (2, 3): None}

    def scores(plan):
        winner = winners[tuple(sorted(plan.competitors))]
        return {each: each == winner for each in plan.competitors}

    spec = spec_of("round_robin")
    runs = play(spec, range(4), scores)[1]
    assert [(p.competitor, p.score, p.tie_break) for p in table(spec, range(4), runs)] == [
        (1, 12, "head-to-head points"),
        (0, 12, "head-to-head points"),
        (3, 8, ""),
        (2, 2, ""),
    ]
    assert [p.score for p in table(spec, range(4), runs, disqualified={1})] == [12, 2, 2]


@quick
@given(st.integers(2, 40))
def test_byes_go_to_the_top_seeds_and_the_best_meet_last(size):
    spec, field = spec_of("knockout"), list(range(size))
    runs = play(spec, field)[1]
    rounds = bracket(field, runs, UNCHANGED)
    byes = sorted(tie.winner for tie in rounds[0] if tie.decider == "bye")
    assert byes == field[: 2 ** len(rounds) - size]
    assert rounds[-1][0].competitors == (0, 1)
    assert order(table(spec, field, runs)) == field


@pytest.mark.parametrize(("lead", "winner", "decider"), [(1, 0, "seed"), (2, 1, "winning margin")])
def test_a_level_tie_has_a_decider(lead, winner, decider):
    def home_wins(plan):
        home, away = plan.competitors
        return {home: lead if home else 1, away: 0}

    [[tie]] = bracket([0, 1], play(spec_of("knockout"), [0, 1], home_wins)[1], UNCHANGED)
    assert (tie.wins, tie.winner, tie.decider) == ((1, 1), winner, decider)


@pytest.mark.parametrize(
    ("times", "winner", "decider"),
    [((61, 60), 1, "total time"), ((60, 61), 0, "total time"), ((60, 60), 0, "seed")],
)
def test_a_level_tie_of_races_goes_to_the_faster_and_not_the_further(times, winner, decider):
    runs = [
        Run(each, 0, home, 1000 + each * home, 1 + (each != home), match=home, time=times[each])
        for home in (0, 1)
        for each in (0, 1)
    ]
    [[tie]] = bracket([0, 1], runs, UNCHANGED)
    assert (tie.wins, tie.winner, tie.decider) == ((1, 1), winner, decider)


def test_one_that_leaves_a_knockout_gives_a_walkover():
    spec, attendance = spec_of("knockout"), Attendance((Change(1, left=(0,)),))
    matches, runs = play(spec, range(8), attendance=attendance)
    assert {match.round for match in matches if 0 in match.competitors} == {0}
    assert order(table(spec, range(8), runs, attendance=attendance, disqualified={0}))[:2] == [1, 3]


def test_a_ladder_finds_the_order_and_grows_more_certain():
    field, widths = list(range(12)), []
    for repeats in (2, 30):
        spec = spec_of("ladder", repeats=repeats)
        placings = table(spec, field, play(spec, field)[1])
        widths.append(max(p.score_high - p.score_low for p in placings))
    assert order(placings) == field and widths[1] < widths[0]


def test_a_newcomer_costs_a_ladder_only_its_own_matches():
    spec = spec_of("ladder", repeats=3)
    attendance = Attendance((Change(3, joined=(9,), left=(0,)),))
    matches, runs = play(spec, range(6), attendance=attendance)
    later = [match.competitors for match in matches if match.round >= 3]
    assert len(later) == 6 and all(9 in pair and 0 not in pair for pair in later)
    assert sorted(order(table(spec, range(6), runs, attendance=attendance))) == [1, 2, 3, 4, 5, 9]


@pytest.mark.parametrize(
    ("kind", "changes", "field"),
    [
        ("races", {"grid_size": 21}, "grid_size"),
        ("races", {"points": ()}, "points"),
        ("races", {"points": (1, 5)}, "points"),
        ("round_robin", {"match_points": (3, 1)}, "match_points"),
        ("round_robin", {"match_points": (1, 1, 1)}, "match_points"),
        ("round_robin", {"repeats": 100}, "repeats"),
        ("knockout", {"field_size": 1}, "field_size"),
        ("ladder", {"ranked": False}, "kind"),
        ("time_trial", {"rules": {"laps": 0}}, "rules"),
    ],
)
def test_a_spec_that_cannot_be_played_names_its_fault(kind, changes, field):
    circuit = get_discipline("circuit")
    KINDS[kind].check(spec_of(kind), circuit, 120)
    with pytest.raises(BadSetting) as refusal:
        KINDS[kind].check(spec_of(kind, **changes), circuit, 120)
    assert refusal.value.field == field
