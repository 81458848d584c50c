"""A learning match's replay proves its lessons as well as its exam."""

import zipfile
from io import BytesIO

import pytest

import racecraft
from simulation.packing import pack, unpack
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.schooling.network import Network
from simulation.telemetry.answers import everything
from simulation.telemetry.ghosts import merge
from simulation.telemetry.seat import Telemetry
from simulation.verification import Mismatch, verify
from tests.schooling.rig import SHORT, asker, play
from tests.simulation.test_replays import rewritten, setting


@pytest.mark.parametrize("mode", ["weights", "driving"])
@pytest.mark.parametrize("discipline", ["circuit", "racetrack"])
def test_it_verifies_and_has_telemetry_and_ghosts(discipline, mode):
    starter = get_discipline(discipline).samples_for({"learning": mode})[0]
    arguments = discipline, "generated:2", f"sample:{starter}"
    rules = {"learning": mode, "budget": 2500, **SHORT[discipline]}
    played = racecraft.run(*arguments, **rules)
    assert played.results[0].status == "ok"
    assert racecraft.run(*arguments, trusted=True, **rules).digest == played.digest

    replay = Replay(BytesIO(played.replay))
    verify(replay)
    page = everything(Telemetry(replay, 0))["ticks/0"]
    assert not page["note"] and page["sensed"] and page["did"]
    assert Replay(BytesIO(merge([replay, replay]))).presentation.frame_rows == 2


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learned")
    play(folder, "circuit", asker(), "weights", replay=folder / "one.replay", trusted=True)
    return folder / "one.replay"


def other_first_weight(data):
    with zipfile.ZipFile(data) as file:
        steps = Replay(data).record.lesson_steps + 1
        actions = unpack(file.read("lessons/0"), steps, 1, [False] * 82)
    actions[1, 0, 0] += 1
    return lambda _: pack(actions, [False] * 82)


def test_forged_lessons_do_not_verify(replay):
    curve = setting("result", "results", 0, "outcome", "measures", "learning_curve", 0, to=9999)
    for member, change, words in [
        ("record.json", curve, "is not what its actions give"),
        ("lessons/0", other_first_weight(replay), "digest"),
    ]:
        with pytest.raises(Mismatch, match=words):
            verify(rewritten(replay, member, change))


def test_an_exam_that_its_network_did_not_drive_does_not_verify(tmp_path, monkeypatch):
    def full_throttle(network, observation):
        network.wanted.cast("d")[0] = 1.0

    with monkeypatch.context() as patch:
        patch.setattr(Network, "decide", full_throttle)
        played = play(tmp_path, "circuit", asker(), "weights", trusted=True)
    with pytest.raises(Mismatch, match="is not its network's"):
        verify(Replay(BytesIO(played.replay)))


def test_what_it_printed_is_told_by_the_ticks_of_the_exam(tmp_path):
    source = """\
class Controller:
    def act(self, obs):
        if obs["ticks_left"] == 1 or (not obs["ticks_left"] and obs["curLapTime"] == 0.04):
            print(obs["ticks_left"])
        return {}
"""
    [result] = play(tmp_path, "circuit", source, "driving").results
    assert result.report.printed == ((-1, "1\n"), (2, "0\n"))
