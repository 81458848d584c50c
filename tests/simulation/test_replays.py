import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import racecraft
from simulation.errors import BadInput
from simulation.packing import pack, unpack
from simulation.replay import Replay
from simulation.verification import Mismatch, verify

CRASHER = """
class Controller:
    ticks = 0
    def act(self, obs):
        self.ticks += 1
        print("my secret")
        if self.ticks > 1200:
            raise ValueError("my secret")
        return {"accel": 0.2, "steer": obs["angle"] - obs["trackPos"]}
"""
TWITCHER = """
import random
class Controller:
    def act(self, obs):
        return {
            "accel": random.random(), "brake": random.random() * (obs["speedX"] > 60) / 4,
            "steer": 3 * obs["angle"] - obs["trackPos"] + random.uniform(-0.5, 0.5),
            "clutch": random.random(), "focus": random.randint(-90, 90),
            "gear": random.randint(1, 3),
        }
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay")
    (folder / "crasher.py").write_text(CRASHER)
    drivers = ["sample:fast", folder / "crasher.py", "sample:simple"]
    path = folder / "race.replay"
    result = racecraft.run(
        "circuit", "quarry", *drivers, ticks=2500, noise=True, seed=9, trusted=True, replay=path
    )
    return path, result


def rewritten(path, member, change):
    """The replay with one member changed, and its checksums made good."""
    out = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == member and name.endswith(".json"):
                document = json.loads(data)
                change(document)
                data = json.dumps(document)
            elif name == member:
                data = change(data)
            target.writestr(name, data)
    return Replay(out)


def setting(*path, to):
    def change(document):
        for key in path[:-1]:
            document = document[key]
        document[path[-1]] = to

    return change


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(arrays(np.int32, st.tuples(st.integers(1, 9), st.integers(1, 3), st.just(2))))
def test_any_integers_survive_packing(values):
    ticks, rows, _ = values.shape
    before = values.copy()
    assert (unpack(pack(values, [True, False]), ticks, rows, [True, False]) == before).all()
    assert (values == before).all()


def test_a_replay_verifies_with_no_controller_present(played):
    path, result = played
    assert [r.status for r in result.results] == ["ok", "error", "ok"]
    again = racecraft.verify(path)
    assert again.digest == result.digest
    assert [r.outcome for r in again.results] == [r.outcome for r in result.results]


def test_a_replay_whose_scene_has_no_decor_verifies(played):
    verify(rewritten(played[0], "presentation.json", lambda it: it["scene"].pop("decor")))


def test_frames_can_be_sought_and_end_where_the_results_do(played):
    path, result = played
    with Replay(path) as replay:
        assert (replay.frame_count, replay.chunk_count) == (2501, 3)
        names = [channel.name for channel in replay.presentation.channels]
        last = replay.frames(2)[-1]
    scores = [r.outcome.score for r in result.results]
    assert last[:, names.index("distance")] / 10 == pytest.approx(scores, abs=0.051)
    assert list(last[:, names.index("state")]) == [0, 2, 0]


def test_a_replay_holds_nothing_that_a_controller_wrote(played):
    path, result = played
    assert "my secret" in result.results[1].detail
    with zipfile.ZipFile(path) as archive:
        assert not any(b"my secret" in archive.read(name) for name in archive.namelist())


def change_an_action(column, value):
    def change(data):
        actions = unpack(data, 1000, 3, [False] * 6)
        actions[100, 2, column] = value
        return pack(actions, [False] * 6)

    return change


def move_a_car(data):
    smooth = [True] * 4 + [False] * 10
    frames = unpack(data, 1000, 3, smooth)
    frames[5, 2, 0] += 1
    return pack(frames, smooth)


RESULTS = ("result", "results")


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("actions/1", change_an_action(2, 999), "at tick 110"),
        ("actions/1", change_an_action(0, 5000), "action out of range"),
        ("actions/1", change_an_action(5, 77), "action out of range"),
        ("frames/1", move_a_car, "at tick 1005"),
        ("record.json", setting("spec", "seed", to=10), "at tick 0"),
        (
            "record.json",
            setting("spec", "rules", "ticks", to=2400),
            "not the match that it records",
        ),
        ("record.json", setting("result", "digest", to="0" * 64), "give the digest"),
        ("record.json", setting("result", "sim_seconds", to=1), "length in seconds"),
        ("record.json", setting(*RESULTS, 0, "outcome", "score", to=9000), "result of fast"),
        ("record.json", setting(*RESULTS, 2, "outcome", "position", to=4), "result of simple"),
        ("record.json", setting(*RESULTS, 0, "name", to="other"), "do not name its seats"),
        ("record.json", setting(*RESULTS, 1, "failure", to=None), "at tick 1201"),
        ("record.json", setting(*RESULTS, 1, "failure", "verdict", to="Out of time"), "digest"),
        ("presentation.json", setting("scene", "gates", "x_cm", 3, to=0), "what it shows"),
    ],
)
def test_a_forged_replay_does_not_verify(played, member, change, message):
    with pytest.raises(Mismatch, match=message):
        verify(rewritten(played[0], member, change))


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("format.json", setting("racecraft_replay", to=2), "Upgrade Racecraft"),
        ("record.json", setting("engine_version", to=0), "watched here, but not verified"),
        ("record.json", setting("spec", "seed", to="x"), "damaged: spec.seed"),
        ("record.json", setting("spec", "venue", "document", "sections", to=[]), "sections"),
        ("record.json", setting("result", "ticks", to=10**12), "damaged"),
        ("record.json", setting("result", "ticks", to=-5), "damaged"),
        ("frames/0", lambda data: data[:-40], "wrong length"),
    ],
)
def test_a_damaged_replay_gets_a_message(played, member, change, message):
    with pytest.raises(BadInput, match=message):
        verify(rewritten(played[0], member, change))


def test_no_broken_byte_gives_another_error_or_another_result(played):
    path, result = played
    data = path.read_bytes()
    refused = 0
    for place in np.random.default_rng(2).integers(len(data), size=60):
        broken = data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :]
        try:
            replay = Replay(io.BytesIO(broken))
            verify(replay)
            assert replay.record.result.digest == result.digest
        except (BadInput, Mismatch):
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("ticks", [1, 49, 998, 999, 1000, 1999])
def test_matches_that_end_at_a_chunk_border_verify(tmp_path, ticks):
    path = tmp_path / "r"
    racecraft.run("circuit", "speedway", "sample:simple", ticks=ticks, trusted=True, replay=path)
    assert racecraft.verify(path).ticks == ticks


def test_even_a_driver_that_twitches_every_control_fits_in_100_kb(tmp_path):
    (tmp_path / "twitcher.py").write_text(TWITCHER)
    path = tmp_path / "r"
    result = racecraft.run(
        "circuit", "highlands", tmp_path / "twitcher.py", trusted=True, replay=path
    )
    assert result.ticks == 10_000
    assert result.results[0].outcome.score > 1000
    assert path.stat().st_size <= 100_000
