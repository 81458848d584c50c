"""The controller contract, which holds alike in the sandbox and in a trusted seat."""

import io
import os
import random
import subprocess
import sys
from math import nan

import numpy as np
import pytest

from simulation.entry.model import Entry
from simulation.entry.reading import read_path, read_upload
from simulation.match import play
from simulation.registry import get_discipline
from simulation.results import MatchSpec
from simulation.seats.base import Verdict
from simulation.seats.sandboxed import SandboxedSeat
from simulation.seats.trusted import TrustedSeat
from tests.sandbox.rig import BRIEFING, acting, drive, entry_of, step


@pytest.fixture(params=[SandboxedSeat, TrustedSeat])
def seat(request):
    return request.param


def race(seats, ticks=60):
    circuit = get_discipline("circuit")
    venue = circuit.load_venue(circuit.venue_names()[0])
    names = tuple(f"car {index}" for index in range(len(seats)))
    return play(MatchSpec("circuit", venue, {"ticks": ticks}, 1, names), seats)


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("{}", [nan] * 4),
        ("{'steer': -7, 'accel': True}", [1, -7, nan, nan]),
        ("{'steer': np.float16(0.5), 'accel': np.bool_(True)}", [1, 0.5, nan, nan]),
        ("{'steer': np.array(0.25), 'accel': np.array([[1]])}", [1, 0.25, nan, nan]),
        ("{'steer': 10**400}", [nan, sys.float_info.max, nan, nan]),
        ("{'wheels': (1, np.float32(-0.5))}", [nan, nan, 1, -0.5]),
        ("__import__('collections').OrderedDict(steer=1.0)", [nan, 1, nan, nan]),
    ],
)
def test_numbers_of_any_kind_are_actions(seat, action, values):
    np.testing.assert_array_equal(drive(seat(acting(f"return {action}"))).actions, [values])


def test_a_key_left_out_does_not_keep_its_last_value(seat):
    result = drive(seat(acting("if obs['tick'] == 0: return {'steer': 1}")), ticks=2)
    np.testing.assert_array_equal(result.actions[1], [nan] * 4)


@pytest.mark.parametrize(
    ("action", "explanation"),
    [
        ("{'steer': math.nan}", "steer was NaN at tick 2"),
        ("{'steer': -np.inf}", "steer was infinite at tick 2"),
        ("{'wheels': [0, np.nan]}", "wheels was NaN at tick 2"),
        ("{'steer': '0.5'}", "steer was '0.5' (str) at tick 2; expected a number"),
        ("{'steer': None}", "steer was None at tick 2; expected a number"),
        ("{'steer': 1j}", "steer was 1j (complex) at tick 2; expected a number"),
        (
            "{'steer': np.zeros(2)}",
            "steer was an array of float64 in shape (2,) at tick 2; expected a number",
        ),
        (
            "{'wheels': 1}",
            "wheels had 1 number at tick 2; expected 2, in shape (2,) or in one list",
        ),
        (
            "{'wheels': [1, []]}",
            "wheels was [1, []] (list) at tick 2; expected numbers in shape (2,)",
        ),
        ("{'steering': 0}", "unknown key 'steering' at tick 2; did you mean 'steer'?"),
        ("{'throttle': 0}", "unknown key 'throttle' at tick 2; did you mean 'accel'?"),
        ("{3: 0}", "unknown key 3 at tick 2; the keys are accel, steer, wheels"),
        ("None", "act returned None at tick 2; expected a dict such as {'accel': ...}"),
    ],
)
def test_an_invalid_action_is_named_with_its_tick(seat, action, explanation):
    result = drive(seat(acting(f"if obs['tick'] == 2: return {action}")), ticks=5)
    assert (result.verdict, result.explanation) == (Verdict.INVALID_ACTION, explanation)


def test_observations_can_be_kept_and_changed(seat):
    entry = acting("""
        assert type(obs["tick"]) is float and list(obs) == ["tick", "track", "image"]
        assert obs["image"].tolist() == [[0, 1, 2, 3], [4, 5, 6, 7]]
        self.first = getattr(self, "first", obs)
        obs["track"][1] += 10
        first = self.first
        return {"accel": first["tick"], "steer": obs["tick"], "wheels": first["track"][:2]}
    """)
    assert drive(seat(entry), ticks=3).actions == [[0, tick, 0, 11] for tick in range(3)]


@pytest.mark.parametrize(
    ("source", "explanation"),
    [
        ("x = 1\ndef f(:\n", "SyntaxError: invalid syntax (my driver.py, line 2)"),
        ("\nimport no_such_thing", "No module named 'no_such_thing' (my driver.py, line 2)"),
        ("class Car:\n def act(s, o): ...", "no class named Controller; rename the class Car"),
        ("\nclass Controller: ...", "no method act(self, obs) (my driver.py, line 2)"),
        (
            "class Controller:\n def __init__(self, weights): ...",
            "give those of __init__ default values (my driver.py, line 2)",
        ),
        (
            "class Controller:\n act = id\n def reset(self): ...",
            "no method reset(self, info) (my driver.py, line 3)",
        ),
        (
            "class Controller:\n act = id\n def reset(self, info): info['x']",
            "KeyError: 'x' (my driver.py, line 3)",
        ),
        ("class Controller:\n act = id\n angles = [1e999]", "Controller.angles must be finite"),
        ("exit(3)", "the controller called exit(3) (my driver.py, line 1)"),
    ],
)
def test_a_failure_to_start_names_the_file_and_line(seat, source, explanation):
    result = drive(seat(read_upload("my driver.py", source.encode())))
    assert result.verdict == Verdict.FAILED_TO_START
    assert explanation in result.explanation


def test_a_traceback_shows_the_entrants_source_and_nothing_of_ours(seat):
    helper = b"import json\ndef parse():\n    return json.loads('{')\n"
    entry = acting(
        "import lib.helper\nif obs['tick']: lib.helper.parse()", **{"lib/helper.py": helper}
    )
    result = drive(seat(entry), ticks=3)
    assert result.verdict == Verdict.CRASHED
    assert result.explanation.endswith("(lib/helper.py, line 3) at tick 1")
    assert result.report.output.splitlines()[:3] == [
        "Traceback (most recent call last):",
        '  File "controller.py", line 6, in act',
        "    if obs['tick']: lib.helper.parse()",
    ]
    assert 'File "json/decoder.py"' in result.report.output
    assert 'File "/' not in result.report.output


def test_exit_is_a_crash(seat):
    result = drive(seat(acting("sys.exit()")))
    assert result.verdict == Verdict.CRASHED
    assert result.explanation == "the controller called exit() (controller.py, line 5) at tick 0"


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbfclass Controller:\r\n  def act(s, o):\r\n   return {'steer':ord('\xc3\xa9')}",
        b"# coding: cp1252\nclass Controller:\n\tdef act(s, o): return {'steer': ord('\xe9')}\n",
        b"class Controller:\r  def act(s, o):\r    return {'steer': 233}\r",
    ],
)
@pytest.mark.parametrize("name", ["random.py", "simulation.py", "Driver (1).PY", "driver.txt"])
def test_source_runs_as_editors_save_it(seat, name, source):
    assert drive(seat(read_upload(name, source))).actions[0][1] == 233


def test_modules_weights_and_declarations_load(seat):
    npy, npz = io.BytesIO(), io.BytesIO()
    np.save(npy, np.arange(3.0))
    np.savez_compressed(npz, bias=[4.0])
    entry = entry_of(
        """
        from __future__ import annotations
        import dataclasses, pathlib, pickle
        import numpy as np
        import simulation, racecraft.net, queue

        @dataclasses.dataclass
        class Controller:
            gain: int = 1
            angles = np.arange(2)

            def act(self, obs):
                assert pickle.loads(pickle.dumps(self)) == self
                weights = np.load("data/w.npy", mmap_mode="r")
                bias = np.load(pathlib.Path(__file__).resolve().parent / "b.npz")["bias"]
                own = [simulation.OWN + queue.OWN, racecraft.net.OWN]
                return {"accel": weights @ weights, "steer": bias, "wheels": own}

        if __name__ == "__main__":
            raise SystemExit
        """,
        **{
            "data/w.npy": npy.getvalue(),
            "b.npz": npz.getvalue(),
            "simulation.py": b"OWN = 1",
            "queue.py": b"OWN = 10",
            "racecraft/net.py": b"OWN = 2",
        },
    )
    ours, here = sys.modules["simulation"], os.getcwd()  # noqa: PTH109
    result = drive(seat(entry), ticks=2)
    assert result.actions == [[5, 4, 11, 2]] * 2, result.report.output
    assert result.declared == {"angles": [0, 1]}
    assert (sys.modules["simulation"], os.getcwd()) == (ours, here)  # noqa: PTH109


def dice_driver(number):
    source = """
        import random, sys
        import numpy as np
        sys.path.append("lib")

        class Controller:
            def act(self, obs):
                import helper, extra
                helper.calls += extra.STEP
                steer = random.gauss(0, 0.2) + np.random.normal(0, 0.2) + helper.calls / 1000
                return {"accel": float(open("accel.txt").read()), "steer": steer}
    """
    files = {
        "helper.py": f"calls = {number}",
        "lib/extra.py": f"STEP = {number}",
        "accel.txt": f"0.{number + 5}",
    }
    return entry_of(source, **{name: text.encode() for name, text in files.items()})


def test_the_digest_does_not_depend_on_the_seat():
    simple = get_discipline("circuit").sample("simple")
    entries = [dice_driver(1), simple, dice_driver(2), dice_driver(1)]
    before = random.getstate()
    trusted = race([TrustedSeat(entry) for entry in entries])
    assert random.getstate() == before
    assert [result.detail for result in trusted.results if result.failure] == []
    assert race([SandboxedSeat(entry) for entry in entries]).digest == trusted.digest


def test_one_cars_fault_does_not_end_anothers_race(seat):
    crashing = acting("if obs['curLapTime'] > 0.5: 1 / 0\nreturn {'accel': 1}")
    crashed, clamped = race([seat(crashing), seat(acting("return {'steer': 2}"))]).results
    assert crashed.detail.startswith("Crashed: ZeroDivisionError")
    assert (clamped.status, clamped.detail) == ("ok", "steer clamped on 60 ticks")


def test_a_trusted_controller_never_writes_to_standard_output(capfd):
    drive(TrustedSeat(acting("print('one', flush=True)\nos.write(1, b'two')")))
    os.write(1, b"ours")
    assert capfd.readouterr() == ("ours", "one\ntwo")


def test_a_trusted_controller_runs_from_its_real_path(tmp_path, capfd):
    (tmp_path / "mine.py").write_bytes(
        acting("print(self.act.__code__.co_filename)").files["controller.py"]
    )
    drive(TrustedSeat(read_path(tmp_path / "mine.py")))
    assert capfd.readouterr().err == f"{tmp_path / 'mine.py'}\n"
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_ctrl_c_in_a_trusted_controller_stops_the_match():
    with pytest.raises(KeyboardInterrupt):
        drive(TrustedSeat(acting("raise KeyboardInterrupt")))


def test_seats_import_on_systems_without_the_sandbox():
    code = """
import sys
sys.modules.update(fcntl=None, resource=None)
import simulation.seats.trusted
assert not [name for name in sys.modules if name.startswith("simulation.sandbox")]
del sys.modules["fcntl"]  # for subprocess, which has another way on Windows
from simulation.sandbox.availability import sandbox_problem
sys.platform = "darwin"
print(sandbox_problem())
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output == "The sandbox needs Linux 5.13 or later.\n"


def test_a_seat_plays_several_episodes(seat):
    source = b"""
class Controller:
    def reset(self, info): self.gain = info["gain"]
    def act(self, obs): return {"steer": self.gain}
"""
    chair = seat(Entry({"controller.py": source}))
    try:
        chair.open(BRIEFING)
        for gain in (1, 2):
            chair.reset({"gain": gain})
            assert step(chair, 0)[1] == gain
    finally:
        chair.close()


def test_a_seat_that_was_never_opened_closes(seat):
    assert seat(acting("pass")).close().output == ""
