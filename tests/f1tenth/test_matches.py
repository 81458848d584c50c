import numpy as np
import pytest

import racecraft
from simulation.entry.model import Entry
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.samples.simple import Controller as GapFollower
from simulation.match import play
from simulation.results import MatchSpec
from simulation.scoring.kinds import KINDS
from simulation.seats.trusted import TrustedSeat
from tests.f1tenth.rig import stadium
from tests.simulation.test_match import driver

OVAL = stadium(straight_m=10)


def run(*entries, venue=OVAL, seed=0, replay=None, **rules):
    names = tuple(f"car {index}" for index in range(len(entries)))
    seats = [TrustedSeat(e if isinstance(e, Entry) else DISCIPLINE.sample(e)) for e in entries]
    return play(MatchSpec("f1tenth", venue, rules, seed, names), seats, replay=replay)


def test_a_race_is_two_laps_and_those_that_do_not_finish_follow_by_distance(tmp_path):
    straight = driver("def act(self, obs): return {'speed': 8}")
    with (tmp_path / "replay").open("wb") as replay:
        match = run("simple", straight, "cautious", "idle", replay=replay)
    results = [result.as_json() for result in match.results]
    assert [result["position"] for result in results] == [1, 3, 2, 4]
    assert [r.verdict for r in match.results] == ["", "Crashed", "", "Made no progress"]
    assert [len(result["lap_times_s"]) for result in results] == [2, 0, 2, 0]
    assert results[2]["finish_time_s"] == pytest.approx(match.sim_seconds, abs=0.01)
    assert racecraft.verify(tmp_path / "replay").digest == match.digest


@pytest.mark.parametrize("pose", [True, False])
def test_a_controller_is_told_the_beams_and_its_pose_where_the_rules_allow(pose):
    checker = driver(
        "def reset(self, info):",
        "    self.angles = info['beam_angles']",
        "def act(self, obs):",
        "    assert len(self.angles) == len(obs['scan']) == 1080",
        "    assert abs(self.angles[0] + 2.35) + abs(self.angles[-1] - 2.35) < 1e-9",
        f"    assert ('pose' in obs) == {pose}",
        "    assert 0 <= obs.get('pose', [0] * 3)[2] < 6.284",
        "    return {'speed': 1, 'steer': -0.05}",
    )
    match = run(checker, checker, ticks=50, pose=pose)
    assert [result.detail for result in match.results] == ["", ""]


def test_each_seat_has_noise_of_its_own_from_the_seed_unless_it_is_off():
    def scans(seed, noise=True):
        return DISCIPLINE.world(OVAL, {"noise": noise}, seed, [{}, {}]).observations[:, :1080]

    noise = scans(0) - scans(0, noise=False)
    assert noise.std(axis=1) == pytest.approx(0.01, rel=0.1)
    assert abs(np.corrcoef(noise)[0, 1]) < 0.1
    assert (scans(0) == scans(0)).all()
    assert (scans(0) != scans(1)).any()
    assert (scans(0, noise=False) == scans(1, noise=False)).all()


def test_the_engine_version_rises_whenever_the_physics_changes():
    """If this fails after a change to the kernels, raise `engine_version` and pin both anew."""
    weaver = driver(
        "tick = 0",
        "def act(self, obs):",
        "    self.tick += 1",
        "    steer = 0.1 * (obs['scan'][700] - obs['scan'][380]) + (self.tick // 70 % 3 - 1) / 5",
        "    return {'speed': -2 if self.tick % 300 > 230 else 7, 'steer': steer}",
    )
    match = run(*[weaver] * 3, ticks=1200, crash="continue")
    assert all(result.outcome.measures["damage"] for result in match.results)
    assert (DISCIPLINE.engine_version, match.digest[:16]) == (1, "217c2fe42a32271e")


@pytest.mark.parametrize("venue", ["slalom", "crossover"])
def test_the_simple_sample_laps_cleanly(venue):
    (result,) = run("simple", venue=DISCIPLINE.load_venue(venue), laps=1).results
    assert result.outcome.finished


def test_the_gap_follower_takes_the_first_of_equally_open_directions():
    follower, scan = GapFollower(), np.full(1080, 9.0)
    follower.MAX_LIDAR_DIST, scan[135 + 5 : 135 + 8] = 3.3, 0.5
    first_whole_window = 6 + 160 + 40
    assert follower.act({"scan": scan})["steer"] == (first_whole_window - 405) * np.pi / 1080


@pytest.mark.parametrize("template", DISCIPLINE.templates().values(), ids=lambda it: it.title)
def test_every_stage_of_a_template_can_be_played_at_either_end_of_its_numbers(template):
    for end in ("low", "high"):
        for number in template.numbers:
            template = template.adjusted(number.name, getattr(number, end))
            assert template.default(number) == getattr(number, end)
        for stage in template.stages:
            KINDS[stage.kind].check(stage, DISCIPLINE, field_size=64)
