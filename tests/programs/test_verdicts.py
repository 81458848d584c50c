"""Every flood here ends by itself, so it is harmless if its guard fails."""

import time
from textwrap import dedent

import pytest

from simulation.seats.base import Verdict
from tests.programs.rig import acting, after_script, drive, program, seat

MB = 2**20


def test_a_crash_before_the_greeting_is_a_failure_to_start():
    result = drive(seat(program(files={"client.py": b"import torch"})))
    assert result.verdict == Verdict.FAILED_TO_START
    assert "No module named 'torch'" in result.explanation
    assert 'File "client.py", line 1' in result.report.output


def test_a_program_that_never_greets_is_told_where_the_server_is():
    result = drive(seat(program("sleep 30"), start_seconds=0.2))
    assert result.verdict == Verdict.NOT_RESPONDING
    assert "127.0.0.1, UDP port 3001" in result.explanation


@pytest.mark.parametrize(
    ("body", "explanation"),
    [
        ("sys.exit(3)", "the program exited with code 3 at tick 2"),
        ("sys.exit()", "the program exited with code 0 at tick 2"),
        ("ctypes.string_at(0)", "the program was ended by signal SIGSEGV at tick 2"),
        ("1 / 0", "code 1 at tick 2; it printed: ZeroDivisionError: division by zero"),
    ],
)
def test_a_crash_names_its_tick_and_cause(body, explanation):
    result = acting(f"if tick == 2: {body}", 5)
    assert (result.verdict, result.actions) == (Verdict.CRASHED, [0, 1])
    assert explanation in result.explanation


def test_what_c_printed_before_a_crash_is_kept():
    source = b'#include <stdio.h>\nint main() { puts("so far"); __builtin_trap(); }'
    result = drive(seat(program("./a.out", "gcc a.c", files={"a.c": source})))
    assert result.verdict == Verdict.FAILED_TO_START
    assert result.report.output.startswith("so far\n")


@pytest.mark.parametrize("body", ["time.sleep(30)", "burn(30)", "continue"])
def test_a_hang_is_stopped(body):
    result = acting(f"if tick == 1: {body}", 3, answer_seconds=0.2)
    assert result.verdict == Verdict.NOT_RESPONDING
    assert result.explanation == "No answer for 0.2 s at tick 1"


def test_short_sleeps_add_up():
    result = acting("time.sleep(0.01)", 1000, bank_seconds=0.3)
    assert result.verdict == Verdict.NOT_RESPONDING
    assert "Asleep" in result.explanation


def test_a_tick_that_never_ends_brings_no_warning_of_slowness():
    result = acting("burn(30)", answer_seconds=0.3, bank_seconds=0.6)
    assert (result.verdict, result.report.warnings) == (Verdict.NOT_RESPONDING, ())


def test_a_slow_program_is_warned():
    result = acting("burn(0.004)", 10)
    assert result.failure is None
    assert result.report.warnings[0].startswith("Slow")
    assert result.report.cpu_seconds > 0.039


@pytest.mark.parametrize(
    "body",
    [
        "burn(0.01)",
        "worker = threading.Thread(target=burn, args=[0.01]); worker.start(); worker.join()",
        "os.fork() or (burn(0.01), os._exit(0)); os.wait()",
        # The kernel adds these children's time to nobody's.
        """
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        done, doing = os.pipe()
        os.fork() or (burn(0.01), os.kill(os.getpid(), 9))
        os.close(doing); os.read(done, 1); os.close(done)
        """,
    ],
    ids=["itself", "thread", "child", "unreaped child"],
)
def test_the_bank_pays_for_the_whole_tree(body):
    result = acting(body, 100, bank_seconds=0.1, tick_seconds=0.001, answer_seconds=20)
    assert result.verdict == Verdict.OUT_OF_TIME
    assert len(result.actions) <= 11


def test_thinking_while_others_act_is_paid_for():
    body = "if tick == 0: os.fork() or (time.sleep(0.05), burn(0.3), os._exit(0))"
    result = drive(seat(program(body=body), bank_seconds=0.1), 100, lambda _: time.sleep(0.1))
    assert result.verdict == Verdict.OUT_OF_TIME


def test_a_program_that_is_no_longer_asked_cannot_keep_the_core():
    idle = seat(program(body="send(reply); burn(30)"), start_seconds=0.5)
    result = drive(idle, 2, lambda _: idle._tree.await_ending(20))
    assert result.verdict == Verdict.OUT_OF_TIME


@pytest.mark.parametrize(
    "body",
    [
        "held = b'x' * 200 * 2**20",
        "os.fork() and os.fork() and os.fork(); held = b'x' * 30 * 2**20",
        "os.fork() and os.fork(); held = [socket.socketpair() for _ in range(55)]",
        # With its first thread gone, a process shows no memory under its own id.
        """
        def hold(): time.sleep(0.1); held = b'x' * 200 * 2**20; time.sleep(5)
        threading.Thread(target=hold).start()
        ctypes.CDLL(None).pthread_exit(0)
        """,
    ],
    ids=["one process", "four processes", "sockets", "a leftover thread"],
)
def test_memory_is_limited_for_the_whole_tree(body):
    result = acting(f"{dedent(body)}\ntime.sleep(5)", memory_bytes=100 * MB)
    assert result.verdict == Verdict.OUT_OF_MEMORY
    assert "The limit is 100 MB" in result.explanation


def test_a_child_that_runs_in_its_parents_memory_does_not_double_it():
    body = """
        held = b'x' * 60 * 2**20
        libc, stack = ctypes.CDLL(None), ctypes.create_string_buffer(2**16)
        libc.clone(libc.pause, ctypes.c_void_p(ctypes.addressof(stack) + 2**16), 0x100 | 17, None)
        time.sleep(0.1)
    """
    assert acting(body, memory_bytes=100 * MB).failure is None


def test_memory_that_is_only_reserved_or_shared_by_forks_counts_once():
    body = """
        reserved = mmap.mmap(-1, 2**30, mmap.MAP_PRIVATE)
        held = b'x' * 50 * 2**20
        for _ in range(3): os.fork() or (time.sleep(1), os._exit(0))
        time.sleep(0.1)
    """
    assert acting(body, memory_bytes=100 * MB).failure is None


@pytest.mark.parametrize(
    "start",
    [
        "os.fork() or (time.sleep(5), os._exit(0))",
        "threading.Thread(target=time.sleep, args=[5], daemon=True).start()",
    ],
    ids=["processes", "threads"],
)
def test_a_flood_of_processes_or_threads_is_denied(start):
    result = acting(f"for count in range(100): {start}; print(count)", tasks=10)
    assert result.verdict == Verdict.PROCESS_LIMIT
    assert "The limit is 10 processes and threads" in result.explanation
    assert "\n7\n" in result.report.output
    assert "\n9\n" not in result.report.output


def test_a_flood_of_busy_processes_is_ended():
    body = """
        for _ in range(100):
            try: os.fork() or (burn(1), os._exit(0))
            except OSError: pass
        os.wait()
    """
    assert acting(body, tasks=5, answer_seconds=0.5).verdict == Verdict.PROCESS_LIMIT


def test_a_program_that_catches_a_denial_races_on():
    body = """
        try:
            for _ in range(100): threading.Thread(target=time.sleep, args=[5], daemon=True).start()
        except RuntimeError: print("denied")
    """
    assert acting(body, 2, tasks=10).lines == ["denied"] * 2


def test_long_output_is_cut_and_endless_output_retires():
    result = acting("print('first'); print('x' * 300_000); print('last')")
    assert (result.lines[0], result.lines[-1]) == ("first", "last")
    assert result.report.warnings[-1].startswith("Log truncated")
    result = acting("for _ in range(100): print('x' * 100_000)", output_bytes=MB)
    assert result.verdict == Verdict.OUTPUT_LIMIT


def test_scripts_can_write_to_standard_error_by_name():
    assert after_script("echo one; echo two > /dev/stderr").lines == ["one", "two"]


@pytest.mark.parametrize(
    "body",
    [
        "for name in range(20): open(f'/tmp/{name}', 'wb').write(bytes(2**20))",
        "for name in range(200): open(f'/dev/shm/{name}', 'w')",
    ],
    ids=["bytes", "files"],
)
def test_scratch_is_capped(body):
    result = acting(body)
    assert result.verdict == Verdict.DISK_LIMIT
    assert "16 MB in 100 files" in result.explanation


def test_another_file_or_its_own_folder_for_writing_is_denied():
    assert acting("open('client.py', 'a')").verdict == Verdict.ACCESS_DENIED
    assert acting("open('weights.txt')").verdict == Verdict.CRASHED
    assert acting("open('/no/such/venue.toml')").verdict == Verdict.ACCESS_DENIED
