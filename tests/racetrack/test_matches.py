"""Matches of one episode and of many."""

from collections import Counter
from io import BytesIO
from statistics import fmean, stdev

import pytest

from simulation.racetrack.discipline import DISCIPLINE
from simulation.replay import Replay
from simulation.seats.base import Verdict
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from simulation.seats.trusted import TrustedSeat
from simulation.verification import verify
from tests.racetrack.driving import FunctionSeat, optimal, race, venue_of
from tests.sandbox.rig import entry_of

CORNER = DISCIPLINE.load_venue("corner")
LINE = venue_of("S.....F")


def steady(ax, ay):
    return FunctionSeat(lambda seen: (ax, ay))


def frames_of(replay):
    with Replay(replay) as opened:
        verify(opened)
        frames = opened.frames(0)
    return {channel.name: frames[:, :, n] for n, channel in enumerate(DISCIPLINE.channels)}


@pytest.mark.parametrize(("crash", "x"), [("stop", 4), ("restart", 0)])
def test_a_crash(crash, x):
    replay = BytesIO()
    race(venue_of("S....#", "#####F"), steady(1, 0), replay=replay, crash=crash, failure=0, ticks=3)
    frames = {name: values[:, 0].tolist() for name, values in frames_of(replay).items()}
    assert (frames["x"], frames["vx"]) == ([0, 1, 3, x], [0, 1, 2, 0])
    assert (frames["crashed"], frames["hit_x"][-1]) == ([0, 0, 0, 1], 5)


def test_accelerations_fail_at_the_set_rate_for_both_axes_and_all_cars_at_once():
    replay = BytesIO()
    grid = venue_of("###", "#S.", "#.F")
    race(grid, steady(-1, -1), steady(0, -1), replay=replay, failure=0.3, ticks=999)
    frames = frames_of(replay)
    assert (frames["failed"][:, 0] == frames["failed"][:, 1]).all()
    assert (frames["failed"] + frames["crashed"])[1:].min() == 1
    assert frames["failed"].mean() == pytest.approx(0.3, abs=0.05)


def test_the_score_is_the_moves_and_an_unfinished_run_is_behind_every_finished_one():
    quitter = TrustedSeat(entry_of("class Controller:\n def act(self, obs): 1 / 0"))
    creeper = FunctionSeat(lambda seen: (1 - seen[-1][2], 0))
    match = race(LINE, quitter, steady(0, 0), creeper, steady(1, 0), failure=0, ticks=6)
    outcomes = [result.outcome for result in match.results]
    assert [each.position for each in outcomes] == [4, 3, 2, 1]
    assert [each.score for each in outcomes] == [6, 6, 6, 3]
    assert [each.finished for each in outcomes] == [False, False, True, True]
    assert match.results[1].verdict == "Did not finish within 6 moves"


def test_episodes_are_paired_and_cover_the_starts_evenly():
    alone, accompanied = (FunctionSeat(optimal(CORNER)) for _ in range(2))
    slow = FunctionSeat(optimal(CORNER, failure=0.8, crash="restart"))
    race(CORNER, alone, episodes=30, seed=5)
    race(CORNER, slow, accompanied, episodes=30, seed=5)
    assert alone.episodes == accompanied.episodes
    assert list(Counter(seen[0] for seen in alone.episodes).values()) == [10, 10, 10]
    assert len(set(map(tuple, alone.episodes))) > 3
    assert [info["episode"] for info in alone.infos] == list(range(30))
    assert len({info["seed"] for info in alone.infos}) == 30


def test_a_hopeless_controller_is_soon_out_and_loses_the_other_episodes():
    match = race(LINE, steady(0, 0), episodes=1000, ticks=20)
    [result] = match.results
    assert match.ticks == 5 * 20 + 4
    assert (result.outcome.score, result.outcome.measures["unfinished"]) == (20, 1000)
    assert result.retired_at_tick == match.ticks - 1


def test_one_lost_episode_costs_the_move_limit_and_no_more():
    seat = FunctionSeat(lambda seen: (len(seat.episodes) != 2, 0))
    [result] = race(LINE, seat, episodes=4, ticks=11, failure=0).results
    assert (result.outcome.score, result.outcome.finished) == ((3 * 3 + 11) / 4, False)


@pytest.mark.parametrize("crash", ["stop", "restart"])
def test_the_gap_is_0_for_the_optimum_and_else_the_extra_moves_with_less_noise(crash):
    venue = DISCIPLINE.load_venue("hairpin")
    policies = optimal(venue, crash=crash), optimal(venue, crash=crash, failure=0)
    matches = [
        race(venue, *map(FunctionSeat, policies), crash=crash, episodes=40, seed=seed).results
        for seed in range(12)
    ]
    assert {best.outcome.measures["gap"] for best, _ in matches} == {0}
    gaps = [rash.outcome.measures["gap"] for _, rash in matches]
    extras = [rash.outcome.score - rash.outcome.measures["optimum"] for _, rash in matches]
    assert fmean(gaps) > 0.2
    assert fmean(gaps) == pytest.approx(fmean(extras), abs=3 * stdev(extras) / 12**0.5)
    assert stdev(gaps) < stdev(extras)


def test_a_failure_in_a_later_reset_keeps_the_episodes_before_and_verifies():
    source = """
        class Controller:
            def reset(self, info):
                self.grid = info["grid"]
                assert info["episode"] < 2
            def act(self, obs):
                assert self.grid[obs["y"]][obs["x"]] in "S."
                return {"ax": 1}
    """
    replay, seat = BytesIO(), SandboxedSeat(entry_of(source))
    match = race(LINE, seat, steady(1, 0), replay=replay, episodes=4, failure=0, ticks=9)
    assert [(each.status, each.outcome.score) for each in match.results] == [
        ("error", 6),
        ("ok", 3),
    ]
    assert frames_of(replay)["total"][-1].tolist() == [24, 12]


@pytest.mark.parametrize(("dawdling", "verdict"), [(0, None), (0.1, Verdict.OUT_OF_TIME)])
def test_later_resets_share_an_allowance(monkeypatch, dawdling, verdict):
    monkeypatch.setattr(Limits, "later_resets_seconds", 0.15)
    source = f"""
        import time
        class Controller:
            def reset(self, info):
                until = time.process_time() + ({dawdling} if info["episode"] else 0.2)
                while time.process_time() < until:
                    pass
            def act(self, obs):
                return {{"ax": 1}}
    """
    [result] = race(LINE, SandboxedSeat(entry_of(source)), episodes=5).results
    assert (result.failure and result.failure.verdict) == verdict


@pytest.mark.parametrize("crash", ["stop", "restart"])
@pytest.mark.parametrize("name", [*DISCIPLINE.venue_names(), "generated:4"])
def test_simple_is_competent_and_the_starter_can_be_improved(name, crash):
    entries = DISCIPLINE.sample("simple"), DISCIPLINE.starters()["python"].entry
    match = race(DISCIPLINE.load_venue(name), *map(TrustedSeat, entries), crash=crash, episodes=6)
    simple, starter = (result.outcome for result in match.results)
    assert simple.finished and starter.finished
    assert simple.measures["gap"] < 0.5 * simple.measures["optimum"] < starter.measures["gap"]
