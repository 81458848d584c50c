import numpy as np
import pytest

from simulation.circuit.discipline import DISCIPLINE
from simulation.entry.model import Entry
from simulation.match import play
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat


def driver(*body):
    source = "class Controller:\n" + "".join(f"    {line}\n" for line in body)
    return Entry({"controller.py": source.encode()})


def run(*entries, seed=0, ticks=200, **options):
    names = tuple(f"car {index}" for index in range(len(entries)))
    spec = MatchSpec("circuit", DISCIPLINE.load_venue("parkland"), {"ticks": ticks}, seed, names)
    return play(spec, [TrustedSeat(entry) for entry in entries], **options)


def test_ten_seeds_are_ten_samples_and_one_seed_is_one():
    scores = [
        run(DISCIPLINE.sample("simple"), seed=s).results[0].outcome.score for s in [*range(10), 0]
    ]
    assert len(set(scores)) == 10
    assert scores[0] == scores[-1]


def test_out_of_range_is_clamped_with_a_warning():
    over = run(driver("def act(self, obs): return {'accel': 7, 'gear': 0.8}"))
    exact = run(driver("def act(self, obs): return {'accel': 1, 'gear': 1}"))
    assert over.digest == exact.digest
    assert over.results[0].detail == "accel clamped on 200 ticks"


def test_a_gear_out_of_range_is_not_taken_for_automatic():
    (result,) = run(driver("def act(self, obs): return {'accel': 1, 'gear': -2}")).results
    assert result.outcome.score < -10


def test_a_failing_car_keeps_its_distance_and_the_others_race_on():
    failing = driver("def act(self, obs): return {'accel': 1 if obs['distRaced'] < 20 else 'x'}")
    match = run(failing, DISCIPLINE.sample("simple"), ticks=500)
    failed, other = match.results
    assert (failed.status, other.status, match.ticks) == ("invalid_action", "ok", 500)
    assert 20 <= failed.outcome.score < 21 < other.outcome.score
    assert not failed.outcome.finished


def test_a_car_that_never_started_is_placed_behind_one_that_stood_still():
    broken, idle = run(driver("import no_such_module"), DISCIPLINE.sample("idle")).results
    assert (broken.verdict, broken.outcome.position, idle.outcome.position) == (
        "Failed to start",
        2,
        1,
    )


@pytest.mark.parametrize(
    ("angles", "message"),
    [("[0] * 18", "at least 19 items"), ("[500] * 19", "angles 1: input should be less")],
)
def test_wrong_angles_fail_the_controller(angles, message):
    (result,) = run(driver(f"angles = {angles}", "def act(self, obs): return {}")).results
    assert result.verdict == "Failed to start"
    assert message in result.detail


def test_a_controller_is_told_the_rules_but_not_the_venue_or_the_match_seed(capsys):
    nosy = driver("def reset(self, info): print(info)", "def act(self, obs): return {}")
    run(nosy, seed=123456789123)
    told = capsys.readouterr().err
    assert "'ticks': 200" in told
    assert "'tick_seconds': 0.02" in told
    assert "123456789123" not in told
    assert "parkland" not in told.lower()


def test_an_observer_sees_the_frames_that_the_replay_keeps(tmp_path):
    class Watcher:
        def begin(self, presentation):
            self.presentation, self.batches = presentation, []

        def frames(self, frames):
            self.batches.append(frames.copy())

        def failed(self, failure):
            raise AssertionError(failure)

    watcher = Watcher()
    with (tmp_path / "r").open("wb") as file:
        run(DISCIPLINE.sample("fast"), ticks=1234, replay=file, observer=watcher)
    with Replay(tmp_path / "r") as replay:
        assert watcher.presentation == replay.presentation
        kept = np.concatenate([replay.frames(0), replay.frames(1)])
    assert np.array_equal(np.concatenate(watcher.batches), kept)


def test_the_engine_version_rises_whenever_the_physics_changes():
    """Replays verify only under the version that made them, on whatever machine. If this fails
    after a change to the kernels, raise `engine_version` and put both new values here."""
    weaver = driver(
        "def act(self, obs):",
        "    weave = 0.9 if obs['curLapTime'] % 8 < 4 else -1.3",
        "    return {'accel': 0.7, 'steer': 2 * obs['angle'] - obs['trackPos'] + weave}",
    )
    match = run(weaver, weaver, weaver, ticks=3000)
    assert all(result.outcome.measures["damage"] for result in match.results)
    assert (DISCIPLINE.engine_version, match.digest[:16]) == (1, "45f72a3b49f58e58")
