"""Time, memory, output and scratch space."""

import os
import re
import subprocess
import sys

import pytest

from simulation.seats.base import Verdict
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from tests.sandbox.rig import drive, entry_of, sandboxed

MB = 2**20


def burn(seconds):
    return f"end = time.process_time() + {seconds}\nwhile time.process_time() < end: pass"


@pytest.mark.parametrize(
    "hang",
    [
        "time.sleep(1000)",
        "while True: pass",
        "os.kill(os.getpid(), signal.SIGSTOP)",
        "os.read(3, 1)",
        "while True: time.sleep(0.001)",
        "while True: os.stat('./../entry/' * 300)",
    ],
)
def test_a_hang_is_not_responding_and_keeps_its_output(hang):
    body = f"if obs['tick'] == 3:\n  print('last words', end='')\n  {hang}"
    result = sandboxed(body, ticks=5, answer_seconds=0.2)
    assert result.verdict == Verdict.NOT_RESPONDING
    assert result.explanation == "No answer for 0.2 s at tick 3"
    assert result.report.output == "last words"


def test_a_hang_on_import_is_not_responding():
    result = drive(SandboxedSeat(entry_of("while True: pass"), Limits(start_seconds=0.2)))
    assert result.explanation == "No answer for 0.2 s while starting"


def test_sleeping_just_under_the_stop_on_every_tick_is_bounded():
    result = sandboxed("time.sleep(0.02)", ticks=1000, bank_seconds=0.3)
    assert result.verdict == Verdict.NOT_RESPONDING
    assert result.explanation.startswith("Asleep or waiting on files for")


def test_waiting_for_a_busy_core_is_not_held_against_a_controller():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    hogs = [subprocess.Popen([sys.executable, "-Sc", "while True: pass"]) for _ in range(5)]
    try:
        result = sandboxed(burn(0.15), answer_seconds=0.3)
    finally:
        os.sched_setaffinity(0, allowed)
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert result.failure is None
    assert result.report.worst_tick_seconds == pytest.approx(0.15, rel=0.2)


def test_a_slow_controller_runs_out_of_time():
    result = sandboxed(burn(0.012), ticks=100, bank_seconds=0.1)
    assert result.verdict == Verdict.OUT_OF_TIME
    assert 5 <= len(result.actions) <= 10
    assert re.search(
        r"0.1 s plus 2 ms a tick, a typical tick took 1\d.* the worst", result.explanation
    )


def test_a_slow_controller_is_warned_first():
    result = sandboxed(burn(0.005), ticks=10)
    assert result.failure is None
    assert result.report.warnings[0].startswith("Slow: the time bank was running down")
    assert 0.004 < result.report.typical_tick_seconds <= result.report.worst_tick_seconds


def test_starting_is_not_paid_from_the_bank():
    source = f"import time\n{burn(0.2)}\nclass Controller:\n  def act(self, obs): return {{}}"
    result = drive(SandboxedSeat(entry_of(source), Limits(bank_seconds=0.1)), ticks=5)
    assert (result.failure, result.report.warnings) == (None, ())


def test_a_small_network_fits_the_budget():
    body = """
        if not obs["tick"]:
            self.layers = [np.random.randn(*shape) for shape in [(3, 256), (256, 256), (256, 2)]]
        signal = obs["track"]
        for layer in self.layers:
            signal = np.tanh(signal @ layer)
        return {"wheels": signal}
    """
    result = sandboxed(body, ticks=2000)
    assert (result.failure, result.report.warnings) == (None, ())


@pytest.mark.parametrize(
    "greed",
    [
        "np.ones(10**9)",
        "self.heap = []\nwhile True: self.heap.append([0.5] * 9)",
        "mmap.mmap(-1, 9)",
    ],
)
def test_too_much_memory(greed):
    result = sandboxed(greed, memory_bytes=32 * MB)
    assert result.verdict == Verdict.OUT_OF_MEMORY
    assert result.explanation.endswith("The limit is 32 MB")


def test_the_memory_limit_is_all_the_controllers_own():
    assert sandboxed("np.ones(28 * 2**20, np.uint8)", memory_bytes=32 * MB).failure is None


def test_a_print_on_every_tick_races_on_and_keeps_both_ends():
    result = sandboxed("print('tick', int(obs['tick']), 'x' * 50)", ticks=10_000)
    printed = sum(len(f"tick {tick} ") + 51 for tick in range(10_000))
    kept = sum(len(line) + 1 for line in result.lines if line.startswith("tick"))
    assert result.lines[0].startswith("tick 0 ") and result.lines[-1].startswith("tick 9999 ")
    assert kept <= Limits().kept_output_bytes
    assert result.report.warnings == (f"Log truncated: {printed - kept:,} bytes dropped",)


@pytest.mark.parametrize(
    "flood", ["print('x' * 999)", "\n  try: os.write(2, bytes(999))\n  except OSError: pass"]
)
def test_an_output_flood_meets_the_hard_cap(flood):
    result = sandboxed(f"while True: {flood}", output_bytes=MB)
    assert result.verdict == Verdict.OUTPUT_LIMIT
    assert len(result.report.output) < 70_000


def test_output_is_safe_to_store_and_show():
    result = sandboxed(r"os.write(1, b'a\0\x1b[2J\xff\n'); raise ValueError('\0\ud800')")
    assert result.report.output.startswith("a\ufffd\ufffd[2J\ufffd\nTraceback")
    assert b"\0" not in (result.report.output + result.explanation).encode()


def test_scratch_files_work_and_give_their_room_back():
    body = """
        import shutil
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as unnamed:
            unnamed.write(bytes(300_000))
            np.save(folder + "/a.npy", np.ones(30_000))
            shutil.copyfile(folder + "/a.npy", folder + "/b.npy")
            os.replace(folder + "/b.npy", folder + "/c.npy")
            assert np.load(folder + "/c.npy").sum() == 30_000
        with open(os.path.expanduser("~/log"), "w") as log:
            log.write("x" * 100_000)
    """
    assert sandboxed(body, ticks=10, scratch_bytes=MB, scratch_files=6).lines == []


@pytest.mark.parametrize(
    "grow",
    [
        "os.write(file, bytes(300_000)); os.close(file)",
        "os.write(file, bytes(300_000)); os.unlink(path)",
        "os.lseek(file, 299_999, 0); os.write(file, b'x')",
        "os.pwrite(file, b'x', 299_999)",
        "os.ftruncate(file, 300_000)",
        "[os.write(os.open(path, os.O_WRONLY | os.O_APPEND), bytes(100_000)) for _ in 'abc']",
        "os.ftruncate(file, 300_000); ctypes.CDLL(None).mmap(None, 1, 1, 1, file, None); "
        "os.close(file); os.unlink(path)",
    ],
)
def test_the_total_size_of_scratch_files_is_capped(grow):
    result = sandboxed(f"file, path = tempfile.mkstemp()\n{grow}", ticks=9, scratch_bytes=MB)
    assert (result.verdict, len(result.actions)) == (Verdict.DISK_LIMIT, 3)
    assert result.explanation.endswith("The scratch allowance is 1 MB in 100 files")


@pytest.mark.parametrize("make", ["mkstemp", "mkdtemp", "TemporaryFile"])
def test_the_number_of_scratch_files_is_capped(make):
    body = f"setattr(self, str(obs['tick']), tempfile.{make}())"
    result = sandboxed(body, ticks=9, scratch_files=5)
    assert (result.verdict, len(result.actions)) == (Verdict.DISK_LIMIT, 5)
