"""Output is stamped with its tick, in every kind of seat."""

import pytest

from simulation.seats import stamps
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from simulation.seats.stamps import Stamps
from simulation.seats.trusted import TrustedSeat
from tests.programs import rig as programs
from tests.sandbox.rig import drive, entry_of, sandboxed

TALKER = """
import sys
print("loaded")
class Controller:
    def act(self, obs):
        tick = int(obs["tick"])
        if tick in (0, 200):
            print("é", tick)
        if tick == 131:
            print("no line end", end="", file=sys.stderr)
        if tick == 300:
            print("last words")
            raise ValueError("lost")
        return {}
"""


@pytest.mark.parametrize("kind", [SandboxedSeat, TrustedSeat])
def test_python_output_has_its_ticks_and_ends_with_the_traceback(kind):
    *said, (tick, ending) = drive(kind(entry_of(TALKER)), 400).report.printed
    assert said == [(-1, "loaded\n"), (0, "é 0\n"), (131, "no line end"), (200, "é 200\n")]
    assert tick == 300
    assert ending.startswith("last words\nTraceback") and "ValueError: lost" in ending


def test_what_bypasses_python_is_stamped_too_and_shows_no_path():
    body = "if obs['tick'] in (3, 5): os.write(2, __file__.encode())"
    assert sandboxed(body, 9).report.printed == ((3, "controller.py"), (5, "controller.py"))


def test_a_long_line_on_each_of_ten_thousand_ticks_is_kept():
    printed = sandboxed("print(f'{obs[\"tick\"]:399.0f}')", 10_000).report.printed
    assert printed == tuple((tick, f"{tick:399}\n") for tick in range(10_000))


def test_a_program_that_is_killed_keeps_its_ticks():
    body = """
        if tick % 3 == 0: print("at", tick, flush=True)
        if tick % 500 == 0: time.sleep(0.05)  # the keeper empties the pipe meanwhile
        if tick == 1500: os._exit(1)
    """
    printed = programs.acting(body, 2000).report.printed
    assert printed == tuple((tick, f"at {tick}\n") for tick in range(0, 1501, 3))


def test_a_silent_controller_has_nothing():
    assert sandboxed("pass", 5).report.printed == programs.acting("pass", 5).report.printed == ()


def cut(lines):
    marks, data = Stamps(), b""
    for tick, line in enumerate(lines):
        data += line
        marks.add(tick, len(data))
    return marks.cut(lambda count, offset: data[offset : offset + count], 8)


def test_past_the_limits_the_middle_is_dropped(monkeypatch):
    assert cut([b"abc", b"def", b"ghi", b"jkl"]) == (
        (0, "abc"),
        (1, "d"),
        (2, "[... 4 bytes dropped ...]\ni"),
        (3, "jkl"),
    )
    monkeypatch.setattr(stamps, "KEPT_TICKS", 2)
    assert cut([b"a", b"b", b"c", b"d"]) == ((0, "a"), (3, "[... 2 bytes dropped ...]\nd"))


def test_a_trusted_flood_is_not_all_held_in_memory(monkeypatch, capsys):
    monkeypatch.setattr(Limits, "output_bytes", 10)
    source = "class Controller:\n def act(self, obs):\n  print('1234')\n  return {}"
    assert len(drive(TrustedSeat(entry_of(source)), 9).report.printed) == 2
    assert capsys.readouterr().err == "1234\n" * 9


def test_a_controller_cannot_empty_the_output_file_that_the_referee_maps():
    body = """
        print("kept")
        for attempt in (lambda: os.ftruncate(1, 0), lambda: open("/proc/self/fd/1", "w")):
            try: attempt()
            except OSError: pass
    """
    assert sandboxed(body, 3).report.printed == tuple((tick, "kept\n") for tick in range(3))
