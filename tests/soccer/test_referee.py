import itertools
import math

import numpy as np
import pytest

from simulation.soccer import state
from simulation.soccer.pitch import Pitch
from simulation.soccer.restarts import restart
from simulation.soccer.state import FREE_BALL, FULL_TIME, GOAL, KICK_OFF, PENALTY
from tests.soccer.rig import COLUMNS, FULL, STANDARD, Game, assert_solid, chase, stand, towards


def charge(seen):
    """The striker drives straight on."""
    return [0, 0, 0, 0, FULL, FULL]


def park(seen):
    """All three make for the goal mouth."""
    team = dict(zip(("x", "y", "heading"), seen["team"].T, strict=False))
    places = np.array([0, 0.13, -0.13])
    distances = np.hypot(team["x"] + 0.7, team["y"] - places)
    return (towards(team, -0.7, places) * np.minimum(5 * distances, 0.7)[:, None]).ravel()


def test_a_goal_needs_the_whole_ball_over_the_line_and_the_other_team_kicks_off():
    game = Game()
    game.put(-1, 0.77, 0.15)
    assert game.play(3)["goals_0"] == 0
    game.put(-1, 0.773, 0.15)
    game.play(1)
    assert (game["call"], game["awarded"], game["goals_0"]) == (GOAL, 0, 1)
    assert game.seen["score"].tolist() == [[1, 0], [0, 1]]
    game.to_restart()
    assert (game["call"], game["awarded"], game["goals_0"]) == (KICK_OFF, 1, 1)
    assert not game.seen["ball"].any()
    assert game.seen["team"][:, 2, 0] == pytest.approx([-0.275, -0.12], abs=0.013)


def test_teams_change_ends_and_both_always_attack_to_the_right():
    game = Game(half_seconds=2)
    for left_seat, keepers_mm in ((0, [-690, 690]), (1, [690, -690])):
        assert (game["period"], game["left_seat"], game["awarded"]) == (left_seat,) * 3
        assert game.frame[[0, 3], 0] == pytest.approx(keepers_mm, abs=13)
        assert game.seen["team"][:, 0, :3] == pytest.approx(np.array([[-0.69, 0, 0]] * 2), abs=0.09)
        assert game.seen["opponents"][0, :, :2] == pytest.approx(-game.seen["team"][1, :, :2])
        game.play(5, [lambda seen: [20, 60, 0, 0, 0, 0]] * 2)
        assert (game.seen["team"][:, 0, 3:] > 0).all()  # ahead, and to the left
        game.to_restart()
    assert (game["call"], game["clock"], game.seen["time"][0]) == (FULL_TIME, 132, 4)


@pytest.mark.parametrize("ticks", [1, 2, 3, 100, 101])
@pytest.mark.parametrize("rules", [{}, {"decider": True}, {"half_seconds": 90}], ids=str)
def test_a_limit_on_ticks_is_shared_between_the_halves(ticks, rules):
    game = Game(ticks=ticks, **rules).play()
    periods = [frame[-1, COLUMNS["period"]] for frame in game.frames]
    assert len(periods) == ticks and periods.count(0) == max((ticks - 1) // 2, ticks == 1)
    positions = sorted(outcome.position for outcome in game.outcomes())
    assert positions == ([1, 2] if "decider" in rules else [1, 1])


def test_a_stuck_ball_is_freed_in_its_own_quarter_with_a_robot_of_each_team_beside_it():
    game = Game(stuck_seconds=2)
    game.put(-1, 0.7, -0.58)
    assert (game.to_whistle()["call"], game["clock"]) == (FREE_BALL, 67)
    game.to_restart()
    assert game.seen["ball"][0] == pytest.approx([0.375, -0.39, 0, 0])
    gaps = game.seen["ball"][:, :2] - game.seen["team"][:, 2, :2]
    assert gaps == pytest.approx(np.array([[0.18, 0]] * 2), abs=0.013)


@pytest.mark.parametrize(
    "pitch",
    [
        STANDARD,
        Pitch(length_m=1, width_m=0.8, corner_m=0.2, goal_width_m=0.25),
        Pitch(length_m=1, goal_width_m=1),
        Pitch(length_m=5, width_m=0.8),
    ],
)
def test_every_restart_leaves_room_between_all_and_one_robot_in_each_area(pitch):
    game, history = Game(pitch=pitch), []
    for kind, taker, _ in itertools.product((KICK_OFF, FREE_BALL, PENALTY), (0, 1), range(15)):
        game.put(-1, 0, 0)
        restart(game.match, kind, taker)
        history.append(game.bodies.copy())
    history = np.array(history)
    assert_solid(history, pitch, overlap_m=-0.002)
    at_goal = abs(history["x"]) > pitch.length_m / 2 - 0.15
    assert not (at_goal & (abs(history["y"]) < pitch.area_width_m / 2))[:, [1, 2, 4, 5]].any()


@pytest.mark.parametrize(("ball_x", "call"), [(-0.3, PENALTY), (0.3, KICK_OFF)])
def test_two_robots_in_the_goal_area_concede_a_penalty_only_while_defending(ball_x, call):
    game = Game()
    game.put(1, -0.68, 0.15)
    game.put(-1, ball_x, -0.3)
    assert game.to_whistle(40)["call"] == call
    if call == PENALTY:
        assert (game["clock"], game["awarded"]) == (16, 1)
        assert game.to_restart().seen["ball"][1] == pytest.approx([0.375, 0, 0, 0])
        assert [outcome.measures["penalties_conceded"] for outcome in game.outcomes()] == [1, 0]


@pytest.mark.parametrize(("taker", "wait"), [(charge, range(6, 9)), (stand, [34])])
def test_the_others_wait_until_a_penalty_is_taken_or_a_second_has_passed(taker, wait):
    game = Game()
    game.put(1, -0.68, 0.15)
    game.put(-1, -0.3, -0.3)
    given = game.to_restart()["clock"]
    game.play(50, [lambda seen: [FULL] * 6, taker], until=lambda game: game.bodies["vx"][:3].any())
    assert game["clock"] - given in wait and game.bodies["vx"][:3].all()


@pytest.mark.parametrize("through", ["nothing", "the ball", "a team-mate"])
def test_pushing_an_opponent_into_its_area_earns_no_penalty(through):
    game = Game(stuck_seconds=60)
    game.put(-1, -0.3, -0.4)
    game.put(1, -0.55, 0.15, math.pi)
    game.put(5, -0.474, 0.15, math.pi)
    if through != "nothing":
        index, width = (-1, 0.044) if through == "the ball" else (2, 0.076)
        game.put(index, -0.5125 + width / 2, 0.15, math.pi)
        game.put(5, -0.474 + width, 0.15, math.pi)
    game.play(12, [stand, charge])
    assert game.bodies["x"][1] < -0.61
    game.play(10, [stand, lambda seen: -np.array(charge(seen))])
    assert game.to_whistle(150)["call"] == FREE_BALL


def test_parking_in_the_goal_loses_more_goals_than_a_lone_keeper():
    def lone_keeper(seen):
        return park(seen) * [1, 1, 0, 0, 0, 0]

    def striker(seen):
        return chase(seen) * [0, 0, 0, 0, 1, 1]

    def conceded(team):
        games = [Game(seed, half_seconds=15).play(teams=[team, striker]) for seed in range(2)]
        return sum(game["goals_1"] for game in games)

    assert conceded(park) > conceded(lone_keeper)


def test_a_decider_is_played_only_after_a_draw_and_a_golden_goal_ends_it():
    game = Game(half_seconds=3, decider=True).score(1).play()
    assert game["clock"] == 198 and game.outcomes()[1].measures["decided_by"] == "goals"

    game = Game(half_seconds=3, decider=True).play(210)
    game.put(-1, -0.74, 0.15, vx=-1)
    loser, winner = game.play().outcomes()
    assert game["clock"] < 215
    assert (winner.score, winner.position, loser.position) == (1, 1, 2)
    assert winner.measures["decided_by"] == "golden goal"


@pytest.mark.parametrize("toss", [0, 1])
def test_a_shoot_out_separates_teams_without_changing_the_score(toss):
    game = Game(toss=toss, half_seconds=1, decider=True).play(100)
    assert game["period"] == state.SHOOT_OUT
    loser, winner = game.play(teams=[stand, charge]).outcomes()
    assert (winner.position, loser.position, winner.score, loser.score) == (1, 2, 0, 0)
    assert (winner.measures["decided_by"], winner.measures["shootout_goals"]) == ("penalties", 2)


def test_teams_that_never_move_take_equal_kicks_and_then_draw_lots():
    game = Game(half_seconds=1, decider=True).play(100)
    takers = []
    while game.is_going:
        takers.append(game["awarded"])
        game.to_restart()
    assert takers == [0, 1, 1, 0] * 5
    assert [(each.position, each.measures["decided_by"]) for each in game.outcomes()] == [
        (2, "lots"),
        (1, "lots"),
    ]


@pytest.mark.parametrize(("goals", "score"), [((2, 0), (0, 3)), ((1, 4), (0, 4))])
def test_a_team_that_fails_forfeits_whatever_the_score(goals, score):
    game = Game(half_seconds=5, decider=True)
    for seat in [0] * goals[0] + [1] * goals[1]:
        game.score(seat)
    game.world.retire(0)
    failed, other = game.play(teams=[charge, stand]).outcomes()
    assert game["clock"] == 330
    assert (failed.score, other.score) == (game["goals_0"], game["goals_1"]) == score
    assert tuple(game.seen[1]["score"]) == score[::-1]
    assert (other.measures["goals_against"], failed.measures["goals_against"]) == score
    assert (failed.position, failed.finished, other.position, other.finished) == (2, False, 1, True)


def test_goals_against_a_team_that_has_forfeited_do_not_count():
    game = Game(half_seconds=30).score(1)
    game.world.retire(0)
    for _ in range(5):
        game.score(1)
    assert [outcome.score for outcome in game.outcomes()] == [0, 3]


def test_when_both_fail_both_lose_and_the_match_ends():
    game = Game(decider=True).score(0)
    game.world.retire(0)
    game.world.retire(1)
    assert not game.play(1).is_going
    results = [(o.score, o.measures["goals_against"], o.finished) for o in game.outcomes()]
    assert results == [(0, 3, False)] * 2


@pytest.mark.parametrize("seed", range(2))
def test_swapped_seats_with_the_toss_swapped_too_give_the_mirrored_match_bit_for_bit(seed):
    def wilder(seen):
        return chase(seen) * 1.4

    rules = {"half_seconds": 8, "decider": True}
    one = Game(seed, 0, **rules).play(teams=[chase, wilder])
    other = Game(seed, 1, **rules).play(teams=[wilder, chase])
    assert one.bodies.tobytes() == other.bodies.tobytes()
    assert one.seen.tobytes() == other.seen[::-1].tobytes()
    assert one.outcomes() == other.outcomes()[::-1]
    places, mirrored = (np.array(game.frames)[..., :2] for game in (one, other))
    assert (places == -mirrored[:, [3, 4, 5, 0, 1, 2, 6]]).all()


def test_the_toss_is_fair_and_each_seed_has_its_own_kick_off():
    games = [Game(seed, toss=None) for seed in range(400)]
    assert 170 < sum(game["awarded"] for game in games) < 230
    assert len({game.bodies.tobytes() for game in games}) == 400
    assert all(game.frame[0, 0] < 0 for game in games)
